package office

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const maxAdjustment money.Amount = 1_000_000_000_000

// Adjustment gives a player money, or with a negative amount takes it from their wallet.
type Adjustment struct {
	Player ids.Player `json:"uid"`
	// Subject is gift, compensation or adjustment. Only the last may be negative.
	Subject string       `json:"subject"`
	Amount  money.Amount `json:"amount"`
}

var subjects = map[string]ledger.Subject{"gift": ledger.Gift, "compensation": ledger.Compensation, "adjustment": ledger.AdjustmentIn}

// Adjust asks for an Adjustment.
func (o *Office) Adjust(ctx context.Context, by auditlog.Author, key string, a Adjustment) (Request, error) {
	switch {
	case subjects[a.Subject] == 0:
		return Request{}, refusal.Invalid.Errorf("subject must be gift, compensation or adjustment")
	case a.Amount == 0 || a.Amount < -maxAdjustment || a.Amount > maxAdjustment:
		return Request{}, refusal.Invalid.Wrap(wire.Fault{Field: "amount", Least: new(int64(1)), Most: new(int64(maxAdjustment))}.
			Errorf("amount must be 1 to %d, or as much below zero", maxAdjustment))
	case a.Amount < 0 && subjects[a.Subject] != ledger.AdjustmentIn:
		return Request{}, refusal.Invalid.Errorf("a %s cannot be negative; make it an adjustment", a.Subject)
	}
	return o.submit(ctx, by, key, KindAdjustment, &a)
}

// validate counts the player's other adjustments of the last day, so that a large one cannot go through in slices.
// One that a colleague has asked for too may answer the same complaint, so it waits whatever its size.
func (a *Adjustment) validate(ctx context.Context, o *Office, tx *db.Tx, r Request) (bool, error) {
	duplicates, err := a.duplicates(ctx, tx, r)
	if err != nil || slices.ContainsFunc(duplicates, func(duplicate Request) bool { return duplicate.Asked.By != r.Asked.By }) {
		return true, err
	}
	earlier, err := db.One(ctx, tx, db.Value[money.Amount], `
		SELECT COALESCE(SUM(ABS(amount)), 0) FROM payment FORCE INDEX (payment_player) STRAIGHT_JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code
		WHERE uid = ? AND created_at > NOW(6) - INTERVAL 1 DAY AND category = ?`, a.Player, ledger.Adjustment)
	if err != nil {
		return false, fmt.Errorf("sum the player's adjustments: %w", err)
	}
	currency, err := db.One(ctx, tx, db.Value[string], `SELECT currency FROM player WHERE uid = ?`, a.Player)
	if err != nil {
		return false, fmt.Errorf("read the player's currency: %w", err)
	}
	return o.aboveLimit(ctx, tx, earlier+max(a.Amount, -a.Amount), currency)
}

// duplicates locks the wallet of a player who has not been erased, and returns their other adjustments of this amount that wait or were paid in the last 24 hours.
func (a *Adjustment) duplicates(ctx context.Context, tx *db.Tx, r Request) ([]Request, error) {
	if _, err := ledger.Lock(ctx, tx, a.Player); err != nil {
		return nil, err
	}
	if err := catalog.CheckNotErased(ctx, tx, a.Player); err != nil {
		return nil, err
	}
	return recentRequests(ctx, tx, r.Concerns, `AND r.id <> ? AND r.kind = ? AND r.details->'$.amount' = ?`, r.ID, KindAdjustment, a.Amount)
}

// checkRepeat refuses an amount that the player has had already, or else logs that the approver meant it.
func (a *Adjustment) checkRepeat(ctx context.Context, tx *db.Tx, r Request, meant bool) error {
	duplicates, err := a.duplicates(ctx, tx, r)
	paid := slices.IndexFunc(duplicates, func(duplicate Request) bool { return duplicate.Status == Done })
	if paid < 0 {
		return err
	}
	if !meant {
		return refusal.Conflict.Errorf("request %d, by %s, booked the same amount for this player in the last 24 hours; reject this one, or approve it as a repeat",
			duplicates[paid].ID, duplicates[paid].Asked.By)
	}
	return auditlog.Append(tx, r.Decided, auditlog.RepeatMeant, r.target(), auditlog.Nothing, map[string]int64{"repeatsRequest": duplicates[paid].ID})
}

func (a *Adjustment) execute(ctx context.Context, o *Office, tx *db.Tx, r Request) error {
	wallet, err := ledger.Lock(ctx, tx, a.Player)
	if err != nil {
		return err
	}
	grant := cashier.Grant{Key: "adjustment:" + r.Key, Subject: subjects[a.Subject], Amount: a.Amount}
	if a.Amount < 0 {
		grant.Subject = ledger.AdjustmentOut
	}
	type state struct {
		Balance money.Amount `json:"balance"`
		Subject string       `json:"subject,omitzero"`
		Amount  money.Amount `json:"amount,omitzero"`
		Waiting bool         `json:"waiting,omitzero"`
		Request int64        `json:"request,omitzero"`
	}
	before := state{Balance: wallet.Balance()}
	granted, err := cashier.Give(ctx, tx, wallet, grant)
	if err != nil {
		return err
	}
	ledger.Write(tx, wallet)
	if granted.CashOut != nil {
		tx.AfterCommit(func() { go o.Cashier.StartCashout(ctx, o.Workflows, *granted.CashOut) })
	}
	return auditlog.Append(tx, r.Asked, auditlog.Adjusted, catalog.PlayerTarget(a.Player), before,
		state{wallet.Balance(), a.Subject, a.Amount, granted.Waiting, r.ID})
}
