// Package throttle limits how often each player, or merchant, may act. It counts in memory,
// per process, so that refusing a flood costs no call to any server.
package throttle

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const forgetEvery = time.Minute

// Throttle allows each caller a number of actions a second, all at once if they like.
type Throttle[K comparable] struct {
	perSecond int

	mu        sync.Mutex
	buckets   map[K]*rate.Limiter
	forgotten time.Time
}

// New returns a Throttle that allows perSecond actions a second.
func New[K comparable](perSecond int) *Throttle[K] {
	return &Throttle[K]{perSecond: perSecond, buckets: map[K]*rate.Limiter{}}
}

// Allow counts an action at the given time and reports whether it is within the limit.
func (t *Throttle[K]) Allow(caller K, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Sub(t.forgotten) > forgetEvery {
		t.forgetIdle(now)
	}
	bucket := t.buckets[caller]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(t.perSecond), t.perSecond)
		t.buckets[caller] = bucket
	}
	return bucket.AllowN(now, 1)
}

// forgetIdle drops the full buckets, which say no more than a new one would.
func (t *Throttle[K]) forgetIdle(now time.Time) {
	for caller, bucket := range t.buckets {
		if bucket.TokensAt(now) >= float64(t.perSecond) {
			delete(t.buckets, caller)
		}
	}
	t.forgotten = now
}
