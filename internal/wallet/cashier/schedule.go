package cashier

import (
	"math/rand/v2"
	"time"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

// attemptOverdue is how long after its time an attempt should have been recorded.
const attemptOverdue = merchant.Timeout + overdueAfter

// waits is the pause after each attempt. The last repeats for ever.
var waits = []time.Duration{time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 30 * time.Second, time.Minute, 5 * time.Minute}

// nextTry returns when to try again. The wait goes by the transfer's age, not its
// attempts, so that a player who keeps asking does not push their own money away.
func (t Transfer) nextTry(now time.Time) time.Time {
	step, age := 0, now.Sub(t.CreatedAt)
	for ; step < len(waits)-1 && age >= waits[step]; step++ {
		age -= waits[step]
	}
	step = min(step, max(t.Attempts-1, 0)) // Slow answers make it old early.
	return now.Add(jittered(waits[step]))
}

// RetryWait is the same schedule for anything else that is owed, by how many attempts it has had.
func RetryWait(attempts int) time.Duration { return jittered(waits[min(attempts, len(waits))-1]) }

// jittered adds up to a tenth, so that a merchant who comes back does not get its whole backlog at once.
func jittered(wait time.Duration) time.Duration { return wait + rand.N(wait/10) }

// soonestTry is how early a waiting player can have it tried.
func (t Transfer) soonestTry(now time.Time) time.Time {
	if t.TriedAt != nil && now.Sub(*t.TriedAt) < waits[0] {
		return t.TriedAt.Add(waits[0])
	}
	return now
}

// IsNewDeposit reports whether this is a deposit that has never been sent.
func (t Transfer) IsNewDeposit() bool { return t.Kind == Deposit && t.Status == TransferNew }
