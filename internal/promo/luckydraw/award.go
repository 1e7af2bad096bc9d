package luckydraw

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
)

// maxStuck is the most that Stuck returns.
const maxStuck = 200

// Progress is how far an award has come.
type Progress string

// The states of an award. It cannot fail.
const (
	Pending   Progress = "pending"
	Delayed   Progress = "delayed" // An attempt has not delivered it. There will be more.
	Delivered Progress = "delivered"
)

// Award is what one draw gave, as its player sees it.
type Award struct {
	ID AwardID `json:"awardId"`
	Label
	Status Progress  `json:"status"`
	At     time.Time `json:"at"`
	// GameName says where free rounds are played.
	GameName string `json:"gameName,omitzero"`
}

// Delivery is an Award as staff see it.
type Delivery struct {
	Award
	// ReqID is the merchant's name for goods.
	ReqID       string       `json:"reqId"`
	Campaign    CampaignID   `json:"campaignId"`
	Merchant    ids.Merchant `json:"merchantId"`
	Currency    string       `json:"currency"`
	Player      ids.Player   `json:"uid"`
	MerchantUID string       `json:"merchant_uid"`
	// Wheel is the rule that chose the odds, and Picked the award on which the pick fell, before its tree.
	Wheel     string     `json:"wheel"`
	Picked    string     `json:"picked"`
	Attempts  int        `json:"attempts"`
	LastError string     `json:"lastError"`
	NextTryAt *time.Time `json:"nextTryAt,omitzero"`
	// SentTo is the wallet URL that goods were sent to, and stay with.
	SentTo string `json:"sentTo,omitzero"`

	now time.Time
}

// selectDelivery is followed by an index, and then by joinPlayer.
const (
	selectDelivery = `
		SELECT a.id, code, name, kind, amount, IF(due_at IS NULL, 'delivered', IF(attempts > 0, 'delayed', 'pending')), a.created_at,
			uuid, campaign_id, merchant_id, p.currency, a.uid, merchant_uid, wheel, picked, attempts, last_error, due_at, wallet_url, NOW(6),
			free_rounds, IFNULL((SELECT g.name FROM game g FORCE INDEX (PRIMARY) WHERE g.id = a.free_rounds->>'$.gameId' COLLATE utf8mb4_0900_bin), '')
		FROM draw_award a FORCE INDEX `
	joinPlayer = ` STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = a.uid `
)

func deliveryFields(d *Delivery) []any {
	return []any{
		&d.ID, &d.Code, &d.Name, &d.Kind, &d.Amount, &d.Status, &d.At,
		&d.ReqID, &d.Campaign, &d.Merchant, &d.Currency, &d.Player, &d.MerchantUID, &d.Wheel, &d.Picked, &d.Attempts, &d.LastError, &d.NextTryAt, &d.SentTo, &d.now,
		db.JSON(&d.FreeRounds), &d.GameName,
	}
}

func findDelivery(ctx context.Context, r db.Reader, id AwardID) (*Delivery, error) {
	d, err := db.One(ctx, r, deliveryFields, selectDelivery+`(PRIMARY)`+joinPlayer+`WHERE a.id = ?`, id)
	if db.IsMissing(err) {
		return nil, refusal.NotFound.Errorf("award %d was %w", id, db.ErrMissing)
	}
	if err != nil {
		return nil, fmt.Errorf("read award %d: %w", id, err)
	}
	return &d, nil
}

// Deliveries is a page of awards.
type Deliveries = db.Page[Delivery]

// Awards returns a page of a campaign's awards, newest first.
func (cs *Campaigns) Awards(ctx context.Context, id CampaignID, before int64) (page Deliveries, err error) {
	if _, err := cs.plans.find(ctx, cs.DB, id, anyMerchant); err != nil {
		return page, err
	}
	page, err = db.PageBefore(ctx, cs.DB, before, func(d Delivery) int64 { return int64(d.ID) }, deliveryFields,
		selectDelivery+`(draw_award_campaign)`+joinPlayer+`WHERE campaign_id = ? AND a.id < ? ORDER BY a.id DESC LIMIT ?`, id)
	if err != nil {
		return page, fmt.Errorf("list the awards of campaign %d: %w", id, err)
	}
	return page, nil
}

// Stuck returns the awards that a first attempt should have delivered, oldest first.
func (cs *Campaigns) Stuck(ctx context.Context) ([]Delivery, error) {
	stuck, err := db.All(ctx, cs.DB, deliveryFields, selectDelivery+`(draw_award_due)`+joinPlayer+`
		WHERE due_at IS NOT NULL AND (attempts > 0 OR a.created_at < NOW(6) - INTERVAL 10 SECOND) ORDER BY a.id LIMIT ?`, maxStuck)
	if err != nil {
		return nil, fmt.Errorf("find stuck awards: %w", err)
	}
	return stuck, nil
}

func (cs *Campaigns) countStuck(ctx context.Context) (int, error) {
	stuck, err := cs.Stuck(ctx)
	return len(stuck), err
}

func (cs *Campaigns) oldestStuck(ctx context.Context) (seconds float64, _ error) {
	stuck, err := cs.Stuck(ctx)
	if len(stuck) == 0 {
		return 0, err
	}
	return stuck[0].now.Sub(stuck[0].At).Seconds(), nil
}
