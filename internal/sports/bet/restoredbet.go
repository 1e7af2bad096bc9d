package bet

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
)

// Nothing is paid while a restore holds a merchant, so a chain of corrections that the provider sends
// again comes to one payment. This file sets that against what a bet of the backup had in the lost time.

// lostTime is what has happened to a bet since the backup.
type lostTime struct {
	// lost has the feed's operations that we lack, and since ours from after the restore began.
	lost  []FeedItem
	since []Record
	// paid and taken are what those that are lost did to the wallet, as far as the merchant's books include it.
	paid, taken money.Amount
}

func (b *bet) lostTime(p *restore.Player, records []Record, told []FeedItem) (t lostTime) {
	byID := 0
	if b.betCall != "" {
		byID = roundEnd(records, told)
	}
	t.lost = slices.DeleteFunc(told, func(item FeedItem) bool {
		return !p.IsLost(item.At) || slices.ContainsFunc(records, func(r Record) bool { return r.Number == item.Number && r.At.Equal(item.At) })
	})
	t.since = slices.DeleteFunc(records, func(r Record) bool { return r.At.Before(p.BeganAt()) })
	for _, item := range t.lost {
		if item.Number != byID && p.PaidOut(item.At) {
			t.paid, t.taken = t.paid+max(item.Wallet, 0), t.taken-min(item.Wallet, 0)
		}
	}
	return t
}

// restoredBet is one that the backup has.
type restoredBet struct {
	*bet
	lostTime
	owner   *restore.Player
	hasFeed bool
}

// prepay notes what the bet has had on balance, so that its next payments are that much smaller.
func (b restoredBet) prepay(ctx context.Context) error {
	if b.taken > 0 && b.taken >= b.paid {
		b.owner.Note(restore.MaybeTaken, b.ID.Target(), b.taken)
	}
	// Even one that the backup has settled may have been corrected and paid.
	inRound := b.betCall != "" && b.settlements == 0
	if b.paid == 0 && (!b.isOpen() || inRound) {
		return nil
	}
	unpaid := restore.Unpaid{Name: b.ID.Target(), Payee: b.payeeAfter(b.settlements), Amount: b.mostToPay()}
	if inRound {
		unpaid.Payee = b.payeeAfter(1)
	}
	switch {
	case b.paid > b.taken:
		unpaid.Amount, unpaid.Evidence = b.paid-b.taken, restore.WasPaid
	case b.paid > 0: // All of it was taken back, and both may happen again.
		unpaid.Amount = b.paid
	case b.hasFeed:
		unpaid.Evidence = restore.WasNotPaid
	}
	return b.owner.Decide(ctx, unpaid)
}

// noteLosses lists what the results cannot bring again: an acceptance, and the debt of a win that is now corrected before it is paid.
func (b restoredBet) noteLosses(ctx context.Context) error {
	tooLate := b.Placement == Rejected || (b.Placement == Pending && b.decider == Local)
	if tooLate && slices.ContainsFunc(b.lost, func(item FeedItem) bool { return item.Kind == Capture }) {
		b.owner.Note(restore.VoidBet, b.ID.Target(), b.Stake)
	}
	debt, err := b.lostDebt(ctx)
	if debt > 0 {
		b.owner.Note(restore.LostDebt, b.ID.Target(), debt)
	}
	return err
}

// lostDebt returns how much more the bet has had than its results allow, beyond the debt that we have.
func (b restoredBet) lostDebt(ctx context.Context) (money.Amount, error) {
	if !b.hasFeed {
		if b.isOpen() || b.Returned > 0 || !b.wasSettledSince() {
			return 0, nil
		}
		// It has just been settled for nothing, so a cash-out under that settlement's key paid an earlier result.
		out, err := b.owner.PaidOutUnder(ctx, b.keyAfter(b.settlements-1))
		if out == nil {
			return 0, err
		}
		return min(out.Amount, b.PossibleReturn), nil
	}
	had := b.paid - b.taken + cleared(b.lost)
	if b.owedSince != nil { // That payment goes against our debt first.
		return had - max(b.owed()-b.Debt, 0), nil
	}
	if b.wasSettledSince() {
		return had, nil
	}
	// No result has come again, so the feed's stand.
	for _, item := range b.lost {
		had -= map[Kind]money.Amount{Settle: item.Amount, Release: item.Amount, Reverse: -item.Amount}[item.Kind]
	}
	for _, r := range b.since {
		had -= r.Debt
	}
	return had, nil
}

func (t lostTime) wasSettledSince() bool {
	return slices.ContainsFunc(t.since, func(r Record) bool { return r.Kind == Settle })
}
