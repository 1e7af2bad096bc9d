package breaker

import (
	"context"
	"crypto/rand"

	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"
)

// Result is how a call ended.
type Result string

// The results. A rejection is an answer too.
const (
	Unused   Result = "unused"
	Answered Result = "answered"
	Unknown  Result = "unknown"
)

// Permit is leave to call a merchant. It must be given back with Leave.
type Permit struct {
	// Probe says that the breaker is not closed, and that an answer will close it.
	Probe bool

	merchantLane
	breaker *Breaker
	slots   *semaphore.Weighted
	subject string // What the call counts as, or "" if the breaker does not watch it.
	name    string // Set once Redis has been asked.
}

// pass asks Redis whether the call may go, and takes the probe if that is free.
func (p *Permit) pass(ctx context.Context, forced bool) (*Permit, error) {
	p.name = rand.Text()
	state := p.breaker.ask(ctx, p.merchant, p.name)
	if state.Blocks() && !forced {
		p.slots.Release(1)
		return nil, ErrOpen
	}
	p.Probe = state != Closed
	return p, nil
}

// Leave gives the permit back, with what came of it. It reports whether that leaves the breaker open.
func (p *Permit) Leave(ctx context.Context, result Result) (open bool) {
	b := p.breaker
	if p.slots.Release(1); p.subject == "" || (p.name == "" && result != Unknown) {
		return false
	}
	if p.lane == rounds {
		b.noteMood(p, result)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), redisTimeout)
	defer cancel()
	change, _ := reportScript.Run(ctx, b.redis, keys(p.merchant),
		string(result), p.Probe, p.name, p.subject, window.Milliseconds(), minTransfers, b.openFor.Milliseconds(), longestStreak).Text()
	if change == "opened" || change == "closed" {
		b.log.Warn("breaker "+change, zap.Int64("merchant", int64(p.merchant)))
	}
	return change == "opened" || change == "still open"
}
