package breaker

import (
	"context"

	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/internal/base/ids"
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
	breaker  *Breaker
	slots    *semaphore.Weighted
	transfer ids.Transfer
	name     string
}

// Leave gives the permit back, with what came of it. It reports whether that leaves the breaker open.
func (p *Permit) Leave(ctx context.Context, result Result) (open bool) {
	b := p.breaker
	if p.slots.Release(1); p.lane != transfers {
		return false
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), redisTimeout)
	defer cancel()
	change, _ := reportScript.Run(ctx, b.redis, keys(p.merchant),
		string(result), p.Probe, p.name, string(p.transfer), window.Milliseconds(), minTransfers, b.openFor.Milliseconds(), longestStreak).Text()
	if change == "opened" || change == "closed" {
		b.log.Warn("breaker "+change, zap.Int64("merchant", int64(p.merchant)))
	}
	return change == "opened" || change == "still open"
}
