package ledger

import (
	"time"

	"github.com/slotd/slotd/internal/base/money"
)

// tally is what a wallet's row keeps beside the balance. Limits and the rebate go by
// it, across sessions and games, and it comes and goes with the lock at no further cost.
type tally struct {
	playNet     money.Amount // Paid wins less bets.
	midnightNet money.Amount // playNet as the UTC day began. Locking.Read moves it on when the stored day is over.
	lastBet     time.Time
	rebate      money.SubUnits
	debt        money.Amount
}

func (t *tally) count(e Entry, now time.Time) {
	if e.Subject.IsPlay() || e.AsPlay {
		t.playNet += e.Amount
	}
	if e.Subject == Bet {
		t.lastBet = now
	}
}

// PlayNet returns all the wins that the player has been paid, less all their bets.
func (w *Wallet) PlayNet() money.Amount { return w.playNet }

// LostToday returns the bets of this UTC day less its paid wins. It is negative for a winner.
func (w *Wallet) LostToday() money.Amount { return w.midnightNet - w.playNet }

// SinceLastBet returns how long ago the player last bet, in any game.
func (w *Wallet) SinceLastBet() time.Duration { return w.Now.Sub(w.lastBet) }

// NoteFreeRound has a round that makes no entry count for SinceLastBet.
func (w *Wallet) NoteFreeRound() { w.lastBet, w.changed = w.Now, true }

// EarnRebate adds to what the merchant will be sent for this player. It is never part of the balance.
func (w *Wallet) EarnRebate(share money.SubUnits) {
	w.rebate += share
	w.changed = w.changed || share != 0
}

// TakeRebate removes the whole units of the rebate and returns them. The fraction stays for next time.
func (w *Wallet) TakeRebate() money.Amount {
	whole := w.rebate.Amount()
	w.EarnRebate(-whole.SubUnits())
	return whole
}

// Debt returns what corrections could not take back from the player. It is never part of the balance.
func (w *Wallet) Debt() money.Amount { return w.debt }

// AddDebt raises that, or with a negative amount lowers it.
func (w *Wallet) AddDebt(amount money.Amount) {
	w.debt += amount
	w.debtChanged = w.debtChanged || amount != 0
}
