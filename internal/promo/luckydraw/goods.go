package luckydraw

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Action is the route of a merchant that offers goods.
const Action merchant.Action = "award"

// MaxCalls is how many calls for goods one process makes to one merchant at a time.
const MaxCalls = 8

var goodsLane = breaker.Lane{Name: "goods", Slots: MaxCalls}

// goodsRequest asks the merchant to deliver an award, once for its ReqID.
type goodsRequest struct {
	Action      merchant.Action `json:"action"`
	ReqID       string          `json:"req_id"`
	MerchantUID string          `json:"merchant_uid"`
	Campaign    CampaignID      `json:"campaignId"`
	Code        string          `json:"code"`
	Name        string          `json:"name"`
	Quantity    int64           `json:"quantity"`
}

// sendGoods makes one attempt, and returns the award as it then stands.
func (cs *Campaigns) sendGoods(ctx context.Context, d *Delivery) (*Delivery, error) {
	call := &goodsCall{cs, d}
	err := cs.Calls.Attempt(ctx, walletcall.Target{Merchant: d.Merchant, ID: d.ReqID, SentTo: d.SentTo, Lane: &goodsLane}, call)
	return call.award, err
}

// goodsCall is one attempt at goods, as a walletcall.Call.
type goodsCall struct {
	campaigns *Campaigns
	award     *Delivery
}

func (g *goodsCall) Commit(ctx context.Context, present merchant.Wallet, obstacle error) (sentTo string, err error) {
	d, database := g.award, g.campaigns.DB
	switch {
	case errors.Is(obstacle, walletcall.ErrHeld):
		return "", g.Record(ctx, walletcall.Reply{Doubt: obstacle})
	case obstacle != nil: // Waiting for a slot is not an attempt, so nothing is stored.
		d.NextTryAt = new(d.now.Add(walletcall.WaitAfter(1)))
		return "", nil
	case d.SentTo != "":
		return d.SentTo, nil
	}
	err = database.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		tx.Write(`UPDATE draw_award SET wallet_url = ? WHERE id = ? AND wallet_url = ''`, present.URL, d.ID)
		sentTo, err = db.One(ctx, tx, db.Value[string], `SELECT wallet_url FROM draw_award WHERE id = ?`, d.ID)
		return err
	})
	return sentTo, err
}

func (g *goodsCall) Send(ctx context.Context, client *merchant.Client, to merchant.Wallet, _ bool) (r walletcall.Reply) {
	d := g.award
	r.Answer, r.Doubt = merchant.Order(ctx, client, to, Action, d.ReqID, goodsRequest{Action, d.ReqID, d.MerchantUID, d.Campaign, d.Code, d.Name, d.Amount})
	return r
}

// Record keeps goods owed that the merchant has rejected, as a credit would be.
func (g *goodsCall) Record(ctx context.Context, reply walletcall.Reply) (err error) {
	obstacle := ""
	if reply.Status != merchant.Done {
		obstacle = reply.Cause()
	}
	g.award, err = g.campaigns.recordAttempt(ctx, g.award, obstacle)
	return err
}

// undelivered begins a query over the awards that are still owed, with their players.
const undelivered = ` FROM draw_award a FORCE INDEX (draw_award_due)` + joinPlayer + `STRAIGHT_JOIN merchant m ON m.id = p.merchant_id WHERE a.due_at IS NOT NULL `

// goodsAtEarlierAddresses returns the goods that wait for an address which their merchant no longer has.
func goodsAtEarlierAddresses(ctx context.Context, r db.Reader) ([]walletcall.Unfinished, error) {
	all, err := db.All(ctx, r, func(u *walletcall.Unfinished) []any { return []any{&u.Merchant, &u.URL, &u.FeatureCalls} },
		`SELECT m.id, a.wallet_url, COUNT(*)`+undelivered+`AND a.wallet_url NOT IN ('', m.wallet_url) GROUP BY 1, 2`)
	if err != nil {
		return nil, fmt.Errorf("count the goods at earlier addresses: %w", err)
	}
	return all, nil
}

// moveGoods has the oldest undelivered goods of an address go on at another, within seconds, and returns how many.
func moveGoods(ctx context.Context, tx *db.Tx, m walletcall.Move) (moved int64, err error) {
	awards, err := db.All(ctx, tx, db.Value[AwardID],
		`SELECT a.id`+undelivered+`AND m.id = ? AND a.wallet_url = ? ORDER BY a.id LIMIT ?`, m.From.Merchant, m.From.URL, walletcall.MaxMoved)
	if err != nil || len(awards) == 0 {
		return 0, err
	}
	now, err := db.Now(ctx, tx)
	if err != nil {
		return 0, err
	}
	list, args := db.List(awards)
	return tx.Change(ctx, `UPDATE draw_award FORCE INDEX (PRIMARY) SET wallet_url = ?, moved_by = ?, due_at = ? WHERE due_at IS NOT NULL AND id IN `+list,
		append([]any{m.To, m.Request, promo.AtOnce(now)}, args...)...)
}
