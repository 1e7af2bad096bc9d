package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// maxDisputes is the most that a list of them has.
const maxDisputes = 100

// Dispute is a finished transfer that its merchant has contradicted. It moves no
// money, and stays open until staff record how the difference was made good.
type Dispute struct {
	Transfer    ids.Transfer `json:"transferId"`
	Kind        Kind         `json:"kind"`
	Player      ids.Player   `json:"uid"`
	Merchant    ids.Merchant `json:"merchantId"`
	MerchantUID string       `json:"merchantUid"`
	Currency    string       `json:"currency"`
	At          time.Time    `json:"at"`

	OurStatus   TransferStatus  `json:"ourStatus"`
	OurAmount   money.Amount    `json:"ourAmount"`
	TheirStatus merchant.Status `json:"theirStatus"`
	TheirAmount money.Amount    `json:"theirAmount"`

	// Settled is who recorded its end and how they described it. It is empty while the dispute is open.
	Settled   auditlog.Author `json:"settled,omitzero"`
	SettledAt *time.Time      `json:"settledAt,omitzero"`
}

func findDisputes(ctx context.Context, r db.Reader, index, condition string, args ...any) ([]Dispute, error) {
	all, err := db.All(ctx, r, func(d *Dispute) []any {
		return []any{
			&d.Transfer, &d.Kind, &d.Player, &d.Merchant, &d.MerchantUID, &d.Currency, &d.At,
			&d.OurStatus, &d.OurAmount, &d.TheirStatus, &d.TheirAmount, &d.Settled.By, &d.Settled.Reason, &d.SettledAt,
		}
	}, `
		SELECT t.id, t.kind, t.uid, t.merchant_id, t.merchant_uid, t.currency, d.created_at,
			t.status, t.amount, d.their_status, d.their_amount, d.settled_by, d.settlement, d.settled_at
		FROM dispute d FORCE INDEX (`+index+`) STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = d.transfer_id
		WHERE `+condition+` ORDER BY d.created_at LIMIT ?`, append(args, maxDisputes)...)
	if err != nil {
		return nil, fmt.Errorf("read disputes: %w", err)
	}
	return all, nil
}

// OpenDisputes returns the oldest of those that nobody has settled.
func (c *Cashier) OpenDisputes(ctx context.Context) ([]Dispute, error) {
	return findDisputes(ctx, c.DB, "dispute_open", `d.settled_at IS NULL`)
}

// OpenDisputesOf is OpenDisputes for one player.
func (c *Cashier) OpenDisputesOf(ctx context.Context, player ids.Player) ([]Dispute, error) {
	return findDisputes(ctx, c.DB, "dispute_open", `d.settled_at IS NULL AND t.uid = ?`, player)
}

// DisputeOver returns a transfer's dispute, open or settled, or nil.
func (c *Cashier) DisputeOver(ctx context.Context, id ids.Transfer) (*Dispute, error) {
	return disputeOver(ctx, c.DB, id)
}

func disputeOver(ctx context.Context, r db.Reader, id ids.Transfer) (*Dispute, error) {
	found, err := findDisputes(ctx, r, "PRIMARY", `d.transfer_id = ?`, id)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// SettleDispute ends a transfer's dispute. The author's reason says how the difference was made good.
func (c *Cashier) SettleDispute(ctx context.Context, by auditlog.Author, t Transfer) error {
	if err := by.Check(); err != nil {
		return err
	}
	return c.withWallet(ctx, t.Player, func(ctx context.Context, l locked) error {
		before, err := disputeOver(ctx, l.tx, t.ID)
		switch {
		case err != nil:
			return err
		case before == nil:
			return refusal.Conflict.Errorf("the merchant has not disputed this transfer")
		case before.SettledAt != nil:
			return refusal.Conflict.Errorf("%s has already settled this dispute", before.Settled.By)
		}
		after := *before
		after.Settled, after.SettledAt = by, &l.Now
		l.tx.Write(`UPDATE dispute SET settled_at = ?, settled_by = ?, settlement = ? WHERE transfer_id = ?`, l.Now, by.By, by.Reason, t.ID)
		return auditlog.Append(l.tx, by, auditlog.DisputeSettled, string(t.ID), before, after)
	})
}
