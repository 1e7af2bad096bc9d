package bet

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
)

// Nothing is paid while a restore holds a merchant, so a chain of corrections that the provider sends
// again comes to one payment. This file sets that against what a bet of the backup had in the lost time.

// sinceBackup is what has happened to a bet since then.
type sinceBackup struct {
	lost []FeedItem // The feed's operations that we lack.
	ours []Record   // Our own, made after the restore began.
	// paid and taken are what the lost ones did to the wallet, as far as the merchant's books include it or it is set off.
	paid, taken money.Amount
}

func (b *bet) sinceBackup(books merchantBooks, records []Record, told []FeedItem) (s sinceBackup) {
	end, setOff := roundEnd(records, told), books.setOff[b.ID]
	s.lost = slices.DeleteFunc(told, func(item FeedItem) bool { return !books.weLack(records, item) })
	s.ours = slices.DeleteFunc(records, func(r Record) bool { return r.At.Before(books.BeganAt()) })
	s.paid, s.taken = max(setOff, 0), -min(setOff, 0)
	for _, item := range s.lost {
		if item.Number != end && books.include(item) {
			s.paid, s.taken = s.paid+max(item.Wallet, 0), s.taken-min(item.Wallet, 0)
		}
	}
	return s
}

func (s sinceBackup) settledAgain() bool {
	return slices.ContainsFunc(s.ours, func(r Record) bool { return r.Kind == Settle })
}

// restoredBet is one that the backup has.
type restoredBet struct {
	*bet
	sinceBackup
	owner   *restore.Player
	hasFeed bool
}

// prepay notes what the bet has had on balance, so that its next payments are that much smaller.
func (b restoredBet) prepay(ctx context.Context) error {
	kept := b.kept()
	if kept < 0 {
		b.owner.Note(restore.MaybeTaken, b.ID.Target(), -kept)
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
	case b.paid > 0 && kept <= 0 && b.awaitsResults():
		unpaid.Amount, unpaid.Evidence = b.paid, restore.WasTakenBack
	case b.paid > 0:
		unpaid.Amount, unpaid.Evidence = max(kept, 0), restore.WasPaid
	case b.hasFeed:
		unpaid.Evidence = restore.WasNotPaid
	default:
		unpaid.Evidence = restore.Correctable
	}
	return b.owner.Decide(ctx, unpaid)
}

// kept returns what the player has of the bet's payments in the lost time.
// What the merchant collected then is off that, unless we have the debt, against which staff record it again.
func (b restoredBet) kept() money.Amount {
	return b.paid - b.taken - max(total(b.lost, Operation.collected)-total(b.ours, Operation.collected)-b.Debt, 0)
}

// awaitsResults reports whether it is open, and as the backup had it.
func (b restoredBet) awaitsResults() bool {
	return b.isOpen() && !b.settledAgain() && (b.owedSince == nil || b.owedSince.Before(b.owner.BeganAt()))
}

// noteLosses lists what the results cannot bring again: an acceptance, and the debt of a win that is now corrected before it is paid.
func (b restoredBet) noteLosses(ctx context.Context) error {
	if !b.hasFeed {
		return b.noteMaybeOwed(ctx)
	}
	tooLate := b.Placement == Rejected || (b.Placement == Pending && b.decider == Local)
	// Its rejection changes nothing for a player who has kept all that it gave, and no less than the stake.
	unchanged := b.kept() >= max(b.Stake, total(b.lost, func(o Operation) money.Amount { return o.Wallet }))
	if tooLate && !unchanged && slices.ContainsFunc(b.lost, func(item FeedItem) bool { return item.Kind == Capture }) {
		b.owner.Note(restore.VoidBet, b.ID.Target(), b.Stake)
	}
	if debt := b.lostDebt(); debt > 0 {
		b.owner.Note(restore.LostDebt, b.ID.Target(), debt)
	}
	return nil
}

// noteMaybeOwed is for a bet that has just been settled for nothing. A cash-out under that settlement's key paid an earlier result, perhaps of other bets too.
func (b restoredBet) noteMaybeOwed(ctx context.Context) error {
	if b.isOpen() || b.Returned > 0 || !b.settledAgain() {
		return nil
	}
	amount, _, err := b.owner.PaidOutUnder(ctx, b.keyAfter(b.settlements-1))
	if amount > 0 {
		b.owner.Note(restore.MaybeOwed, b.ID.Target(), amount)
	}
	return err
}

// lostDebt returns how much more the bet has had than its results allow, beyond the debt that we have.
func (b restoredBet) lostDebt() money.Amount {
	cleared := total(b.lost, Operation.cleared)
	recordedAgain := max(min(cleared, total(b.ours, Operation.cleared)), 0)
	had := b.paid - b.taken - (cleared - recordedAgain)
	if b.owedSince != nil && b.Placement == Accepted { // That payment goes against our debt first.
		return had - max(b.Returned-b.Debt, 0)
	}
	if b.settledAgain() {
		return had
	}
	// We have no new result, so the feed's stand.
	for _, item := range b.lost {
		switch item.Kind {
		case Settle, Release:
			had -= item.Amount
		case Reverse:
			had += item.Amount
		default:
		}
	}
	return had - total(b.ours, func(o Operation) money.Amount { return o.Debt + o.cleared() })
}
