// Package promo is what the promotions in its subpackages share:
// following finished rounds from outside, naming prizes, and telling players.
//
// Play and the cashier know none of them. They read the merchant's feed of
// rounds, which has no gaps, and move their cursor in the transaction that
// counts what they read. So each round counts once, and costs its spin nothing.
package promo

import (
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// MaxPrize is the largest single prize, reward or award.
const MaxPrize money.Amount = 1_000_000_000_000

// prizeKeys is the UUID namespace of PrizeKey. It must never change.
var prizeKeys = uuid.MustParse("b3a5c0de-41f7-4c52-8d1e-9e6a07c4f2b8")

// PrizeKey returns the key of the one payment that a player can get from an occasion. It goes
// by the merchant's name for them, since after a database restore a uid may be somebody else's.
func PrizeKey(occasion, merchantUID string) string {
	return "prize:" + uuid.NewSHA1(prizeKeys, fmt.Appendf(nil, "%s %q", occasion, merchantUID)).String()
}

// The steps of these workflows return how long to wait before they are taken again, or Done.
const (
	Done  time.Duration = 0
	Again               = time.Millisecond // There is more to do at once.
)

// ErrOutOfTurn says that a workflow is further on than its row, as after a database
// restore. It must end, for the sweeper to start it again.
var ErrOutOfTurn = errors.New("an earlier step is not done")

// ErrEndsTooSoon refuses a window that is empty, or over.
var ErrEndsTooSoon = wire.Fault{Field: "endsAt", Problem: "it must be in the future, and after the start"}.
	Errorf("endsAt must be in the future, and after startsAt")

// PollInterval returns the pause before another look at something that has taken this long already.
func PollInterval(soFar time.Duration) time.Duration {
	return min(max(soFar/10, time.Second), time.Minute)
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// AtOnce is a due time that is overdue already, so that the next sweep starts or wakes the workflow.
func AtOnce(now time.Time) time.Time { return now.Add(-2 * time.Second) }
