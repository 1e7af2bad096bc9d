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

// The core's subjects. A feature declares its own, and the subject table lists them all.
const (
	Deposit Subject = 101  // Caused by a session. The step is the number of a top-up.
	Cashout Subject = -101 // Caused by a session. The step is the number of one that a seamless session forwards.
	Bet     Subject = -201 // Caused by a round.
	Win     Subject = 201  // Caused by a step of a round.
	Jackpot Subject = 202  // Caused by a step of a round.

	FreeRoundWin Subject = 203 // Caused by a step of a free round.

	// A seamless wallet's money only passes through: each of these stands beside a bet or a win, and cancels it. The round is their cause.
	BetCall    Subject = 103
	WinCall    Subject = -103 // One for each step that wins, though the merchant gets them as one.
	RefundCall Subject = -104

	// Play that a restore lost. A session is their cause, and the step is the number of its correction.
	CorrectionIn  Subject = 601
	CorrectionOut Subject = -601

	// A payment causes each of these.
	StrandedRefund Subject = 104 // A deposit or a seamless bet whose outcome a restore lost.
	LostBetRefund  Subject = 602 // What a bet still owed when a restore lost it.
	DelayedTopUp   Subject = 102 // One for which the wallet had no room when it came.
	Gift           Subject = 301
	Compensation   Subject = 302
	AdjustmentIn   Subject = 303
	AdjustmentOut  Subject = -303
)

// Category says what kind of movement a subject is. The subject table has each one's.
type Category string

// The categories.
const (
	Transfer   Category = "transfer"
	Play       Category = "play"
	Stake      Category = "stake"  // Of a bet that is no round, and its release.
	Return     Category = "return" // On such a bet, and its correction.
	Prize      Category = "prize"
	Adjustment Category = "adjustment"
	Restore    Category = "restore" // Play that a restore lost, of which only the net result is known.
)

// IsPlay reports whether the subject is of a round that was paid for. A spin asks, so this does not read the table.
func (s Subject) IsPlay() bool { return s == Bet || s == Win || s == Jackpot }

// Entry is one change to a balance. Subject, Cause and Step can occur together only once.
type Entry struct {
	Subject Subject
	Cause   int64
	Step    int
	Amount  money.Amount
	// AsPlay is for corrections, and the categories Stake and Return, which count in the net result and the loss limit as Play does.
	AsPlay bool
}
