package bet

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// offset holds a new return against what the player still has of the same bet's
// earlier one, and returns how much that took. It does so under either policy, or the bet would pay twice.
func (w *batch) offset(b *bet) (taken money.Amount) {
	if kept := min(b.writtenOff, b.Returned-b.Debt); kept > 0 {
		b.writtenOff -= kept
		w.record(b, Operation{Kind: Reinstate, Amount: kept, Debt: kept}, Basis{})
	}
	return w.recover(b, b.Returned)
}

// reinstatement returns the operation by which the settlement that stands undid a write-off, or else the zero one.
func (w *batch) reinstatement(ctx context.Context, b *bet) (Operation, error) {
	if b.Settlement != Applied || b.settlements < 2 {
		return Operation{}, nil
	}
	records, err := readRecords(ctx, w.tx, []ID{b.ID})
	for _, r := range records[b.ID] {
		if r.Kind == Reinstate && r.Number == b.settledBy+1 {
			return r.Operation, nil
		}
	}
	return Operation{}, err
}

// recover takes up to so much of a bet's debt from the wallet, and returns how much it took.
func (w *batch) recover(b *bet, upTo money.Amount) money.Amount {
	taken := min(b.Debt, upTo, w.wallets[b.player].Balance())
	if taken > 0 {
		w.record(b, Operation{Kind: Recover, Amount: taken, Wallet: -taken, Debt: -taken}, Basis{})
	}
	return taken
}

// debtsAtOnce bounds the debts that one payout or deposit goes towards. The rest wait for the next.
const debtsAtOnce = 500

// recoverFrom takes players' debts, oldest first, from what they have just received, where their merchant's policy is to.
func (w *batch) recoverFrom(ctx context.Context, received map[ids.Player]money.Amount) error {
	var debtors []ids.Player
	for player, amount := range received {
		if amount > 0 && w.wallets[player].Debt() > 0 {
			debtors = append(debtors, player)
		}
	}
	if len(debtors) == 0 {
		return nil
	}
	list, args := db.List(debtors)
	recovering, err := db.All(ctx, w.tx, db.Value[ids.Player], `
		SELECT p.uid FROM player p FORCE INDEX (PRIMARY) STRAIGHT_JOIN sport_merchant t ON t.merchant_id = p.merchant_id
		WHERE p.uid IN `+list+` AND t.debt_policy = ?`, append(args, RecoverDebts)...)
	if err != nil {
		return fmt.Errorf("read the policies on debts: %w", err)
	}
	for _, player := range recovering {
		bets, err := w.readDebts(ctx, player)
		if err != nil {
			return err
		}
		for _, b := range bets {
			received[player] -= w.recover(b, received[player])
		}
	}
	return nil
}

// readDebts returns a player's bets that have a debt, those that got it in this batch too.
func (w *batch) readDebts(ctx context.Context, player ids.Player) ([]*bet, error) {
	which, err := db.All(ctx, w.tx, db.Value[ID],
		`SELECT id FROM bet FORCE INDEX (bet_player_debts) WHERE uid = ? AND in_debt = TRUE ORDER BY id LIMIT ?`, player, debtsAtOnce)
	if err != nil {
		return nil, fmt.Errorf("find the debts of player %d: %w", player, err)
	}
	for _, r := range w.records {
		if r.Debt > 0 && w.bets[r.bet].player == player {
			which = append(which, r.bet)
		}
	}
	return w.read(ctx, which...)
}

// recoverFromDeposit is a cashier.DebtCollector.
func recoverFromDeposit(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, brought money.Amount) error {
	w, err := newBatch(ctx, tx, map[ids.Player]*ledger.Wallet{wallet.Player: wallet})
	if err != nil {
		return err
	}
	if err := w.recoverFrom(ctx, map[ids.Player]money.Amount{wallet.Player: brought}); err != nil {
		return err
	}
	_, err = w.write(ctx)
	return err
}

const clearingKind = "debt"

// Clearing is staff's request to end some of a bet's debt without the wallet.
type Clearing struct {
	Ref
	// Kind is collect, if the merchant has the money, or write_off, which always needs a second person.
	Kind   Kind         `json:"kind"`
	Amount money.Amount `json:"amount"`
}

// About implements feature.Change.
func (c *Clearing) About() (string, ids.Merchant) { return clearingKind, c.Merchant }

// Validate implements feature.Change. It goes by the whole debt, so that a large one cannot be cleared alone in slices.
func (c *Clearing) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	if c.Kind != Collect && c.Kind != WriteOff {
		return nil, refusal.Invalid.Errorf("kind must be %s or %s", Collect, WriteOff)
	}
	b, err := readBet(ctx, tx, c.Bet)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(refusal.Invalid.Wrap(wire.CheckRange("amount", c.Amount, 1, money.Max)), c.fits(b)); c.Kind == Collect || err != nil {
		return feature.Gains{b.Currency: b.Debt}, err
	}
	return feature.Gains{b.Currency: feature.AboveAnyLimit}, nil
}

func (c *Clearing) fits(b *bet) error {
	if c.Amount > b.Debt {
		return refusal.Conflict.Errorf("the debt of bet %d is now %d minor units, which is less than this", b.ID, b.Debt)
	}
	return nil
}

// Execute implements feature.Change.
func (c *Clearing) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	return c.bets.withBet(ctx, tx, c.Bet, func(w *batch, b *bet) error {
		if err := c.fits(b); err != nil {
			return err
		}
		before := b.Summary
		if c.Kind == WriteOff {
			b.writtenOff += c.Amount
		}
		w.record(b, Operation{Kind: c.Kind, Amount: c.Amount, Debt: -c.Amount}, Basis{By: by.By, Reason: by.Reason})
		return auditlog.Append(tx, by, ActionDebtCleared, b.ID.Target(), before, b.Summary)
	})
}

// Obsolete implements feature.Change.
func (c *Clearing) Obsolete(ctx context.Context, r db.Reader, _ feature.Waiting) (string, error) {
	b, err := readBet(ctx, r, c.Bet)
	if err != nil || c.fits(b) == nil {
		return "", err
	}
	return c.fits(b).Error(), nil
}
