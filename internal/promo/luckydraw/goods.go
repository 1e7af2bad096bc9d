package luckydraw

import (
	"context"
	"fmt"
	"sync"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// MaxCalls is how many calls for goods one process makes to one merchant at a time.
// They are apart from its transfers and its breaker, so that goods never hold money up.
const MaxCalls = 8

// calls counts those that are under way.
type calls struct {
	sync.Mutex
	byMerchant map[ids.Merchant]int
}

func (c *calls) enter(m ids.Merchant) bool {
	c.Lock()
	defer c.Unlock()
	if c.byMerchant == nil {
		c.byMerchant = map[ids.Merchant]int{}
	}
	if c.byMerchant[m] == MaxCalls {
		return false
	}
	c.byMerchant[m]++
	return true
}

func (c *calls) leave(m ids.Merchant) {
	c.Lock()
	defer c.Unlock()
	c.byMerchant[m]--
}

// send asks the merchant to deliver goods. As with a credit, what it rejects is still owed.
func (cs *Campaigns) send(ctx context.Context, d *Delivery) (obstacle string, err error) {
	if held, err := cashier.TransfersHeld(ctx, cs.DB); err != nil || held {
		return "an operator is holding all transfers", err
	}
	owner, err := cs.Catalog.Merchant(ctx, d.Merchant)
	if err != nil {
		return "", err
	}
	if d.SentTo, err = cs.address(ctx, d, owner.Wallet); err != nil {
		return "", err
	}
	goods := merchant.Goods{ReqID: d.ReqID, MerchantUID: d.MerchantUID, Campaign: d.Campaign, Code: d.Code, Name: d.Name, Quantity: d.Amount}
	if doubt := cs.Cashier.Merchants.Deliver(ctx, owner.Wallet.At(d.SentTo), goods); doubt != nil {
		obstacle = doubt.Error()
	}
	return obstacle, nil
}

// address commits where goods go before they first do, and returns that. Only that address knows whether it has delivered them.
func (cs *Campaigns) address(ctx context.Context, d *Delivery, first merchant.Wallet) (sentTo string, err error) {
	if d.SentTo != "" {
		return d.SentTo, nil
	}
	err = cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		tx.Write(`UPDATE draw_award SET wallet_url = ? WHERE id = ? AND wallet_url = ''`, first.URL, d.ID)
		sentTo, err = db.One(ctx, tx, db.Value[string], `SELECT wallet_url FROM draw_award WHERE id = ?`, d.ID)
		return err
	})
	return sentTo, err
}

// undelivered begins a query over the awards that are still owed, with their players.
const undelivered = ` FROM draw_award a FORCE INDEX (draw_award_due)` + joinPlayer + `STRAIGHT_JOIN merchant m ON m.id = p.merchant_id WHERE a.due_at IS NOT NULL `

// AtEarlierAddresses returns the goods that wait for an address which their merchant no longer has.
func AtEarlierAddresses(ctx context.Context, r db.Reader) ([]cashier.Unfinished, error) {
	all, err := db.All(ctx, r, func(u *cashier.Unfinished) []any { return []any{&u.Merchant, &u.URL, &u.Goods} },
		`SELECT m.id, a.wallet_url, COUNT(*)`+undelivered+`AND a.wallet_url NOT IN ('', m.wallet_url) GROUP BY 1, 2`)
	if err != nil {
		return nil, fmt.Errorf("count the goods at earlier addresses: %w", err)
	}
	return all, nil
}

// MoveGoods has the oldest undelivered goods of an address go on at another, within seconds, and returns how many.
func MoveGoods(ctx context.Context, tx *db.Tx, m cashier.Move) (moved int64, err error) {
	awards, err := db.All(ctx, tx, db.Value[ids.Award],
		`SELECT a.id`+undelivered+`AND m.id = ? AND a.wallet_url = ? ORDER BY a.id LIMIT ?`, m.From.Merchant, m.From.URL, cashier.MaxMoved)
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
