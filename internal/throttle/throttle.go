// Package throttle limits how often each player may act. It counts in memory,
// per process, so that refusing a flood costs no call to any server.
package throttle

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/slotd/slotd/internal/ids"
)

const forgetEvery = time.Minute

// Throttle allows each player a number of actions a second, all at once if they like.
type Throttle struct {
	perSecond int

	mu        sync.Mutex
	buckets   map[ids.Player]*rate.Limiter
	forgotten time.Time
}

// New returns a Throttle that allows perSecond actions a second.
func New(perSecond int) *Throttle {
	return &Throttle{perSecond: perSecond, buckets: map[ids.Player]*rate.Limiter{}}
}

// Allow counts an action at the given time and reports whether it is within the limit.
func (t *Throttle) Allow(player ids.Player, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Sub(t.forgotten) > forgetEvery {
		t.forgetIdle(now)
	}
	bucket := t.buckets[player]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(t.perSecond), t.perSecond)
		t.buckets[player] = bucket
	}
	return bucket.AllowN(now, 1)
}

// forgetIdle drops the full buckets, which say no more than a new one would.
func (t *Throttle) forgetIdle(now time.Time) {
	for player, bucket := range t.buckets {
		if bucket.TokensAt(now) >= float64(t.perSecond) {
			delete(t.buckets, player)
		}
	}
	t.forgotten = now
}
