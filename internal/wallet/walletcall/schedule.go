package walletcall

import (
	"math/rand/v2"
	"time"
)

// FirstWait is the pause after a first attempt, and the shortest between any two.
const FirstWait = time.Second

// waits is the pause after each attempt. The last repeats for ever.
var waits = []time.Duration{FirstWait, 2 * time.Second, 5 * time.Second, 10 * time.Second, 30 * time.Second, time.Minute, 5 * time.Minute}

// WaitAfter returns the pause that follows so many attempts.
func WaitAfter(attempts int) time.Duration {
	return Jittered(waits[min(max(attempts, 1), len(waits))-1])
}

// AttemptsWithin returns how many attempts the schedule makes in the given time, counting up to the one that has the longest pause.
func AttemptsWithin(age time.Duration) int {
	step := 0
	for ; step < len(waits)-1 && age >= waits[step]; step++ {
		age -= waits[step]
	}
	return step + 1
}

// Jittered adds up to a tenth, so that a merchant who comes back does not get its whole backlog at once.
func Jittered(wait time.Duration) time.Duration { return wait + rand.N(wait/10) }
