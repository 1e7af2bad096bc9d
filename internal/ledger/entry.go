// Package ledger is the only code that changes a balance.
//
// It is safe because a Wallet exists only under its row lock, a balance moves
// only together with an entry, and MySQL refuses a second entry for one cause.
package ledger

import (
	"github.com/slotd/slotd/internal/base/money"
)

// Subject says why money moved. Its sign is the sign of the amount.
type Subject int16

// The subjects that slotd posts. The subject table lists them all.
const (
	Deposit Subject = 101  // Caused by a session.
	Cashout Subject = -101 // Caused by a session.
	Bet     Subject = -201 // Caused by a round.
	Win     Subject = 201  // Caused by a step of a round.
	Jackpot Subject = 202  // Caused by a step of a round.

	// A payment causes each of these.
	Gift            Subject = 301
	Compensation    Subject = 302
	AdjustmentIn    Subject = 303
	AdjustmentOut   Subject = -303
	TournamentPrize Subject = 401
	BoardReward     Subject = 402
	DrawAward       Subject = 403
)

// IsPlay reports whether the subject is a bet or a win.
func (s Subject) IsPlay() bool { return max(s, -s)/100 == 2 }

// Entry is one change to a balance. Subject, Cause and Step can occur together only once.
type Entry struct {
	Subject Subject
	Cause   int64
	Step    int
	Amount  money.Amount
}
