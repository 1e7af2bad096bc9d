package cashier

import (
	"time"

	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// attemptOverdue is how long after its time an attempt should have been recorded.
const attemptOverdue = merchant.Timeout + overdueAfter

// forSweeper returns a time of the next try that is overdue already, for a transfer whose workflow nobody else will start.
func forSweeper(now time.Time) *time.Time { return new(now.Add(-attemptOverdue)) }

// nextTry returns when to try again. The wait goes by the transfer's age, not its
// attempts, so that a player who keeps asking does not push their own money away.
func (t Transfer) nextTry(now time.Time) time.Time {
	// Slow answers make it old early, so its attempts are a bound too.
	return now.Add(walletcall.WaitAfter(min(walletcall.AttemptsWithin(now.Sub(t.CreatedAt)), t.Attempts)))
}

// soonestTry is how early a waiting player can have it tried.
func (t Transfer) soonestTry(now time.Time) time.Time {
	if t.TriedAt != nil && now.Sub(*t.TriedAt) < walletcall.FirstWait {
		return t.TriedAt.Add(walletcall.FirstWait)
	}
	return now
}

// IsNewDeposit reports whether this is a deposit that has never been sent.
func (t Transfer) IsNewDeposit() bool { return t.Kind == Deposit && t.Status == TransferNew }
