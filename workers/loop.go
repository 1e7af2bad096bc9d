package workers

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/lease"
	"github.com/slotd/slotd/internal/base/metrics"
)

const (
	// leaseSlack is how much longer than its rest a loop stands still after its server dies.
	leaseSlack  = 2 * time.Second
	turnTimeout = 30 * time.Second
	// leasePatience is all that a Redis which hangs adds to a turn.
	leasePatience = 500 * time.Millisecond
)

// loop is work that one server repeats while it holds the lease, and that all do while Redis cannot say who does.
type loop struct {
	name string
	// rest is the pause after each turn, so two turns are never closer than this.
	rest time.Duration
	work func(context.Context) error
	// timeout bounds a turn. Zero means turnTimeout.
	timeout time.Duration

	unleased bool // Redis did not answer at the last turn.
}

func (l *loop) run(ctx context.Context, cache *redis.Client, log *zap.Logger) {
	bid := lease.New(cache, l.name, l.rest+leaseSlack)
	metrics.LoopHeartbeat.WithLabelValues(l.name) // So that a loop which never turns shows as 0.
	for ctx.Err() == nil {
		if err := l.turn(ctx, bid, log); err != nil && ctx.Err() == nil {
			log.Warn("loop failed a turn", zap.String("loop", l.name), zap.Error(err))
		}
		pause(ctx, l.rest)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = bid.Release(ctx) // Otherwise it lapses.
}

// mayTurn says yes in doubt: two turns at once only waste work, and none would keep money waiting.
func (l *loop) mayTurn(ctx context.Context, bid *lease.Lease, log *zap.Logger) bool {
	bounded, cancel := context.WithTimeout(ctx, leasePatience)
	defer cancel()
	held, err := bid.Hold(bounded)
	if ctx.Err() != nil {
		return false
	}
	if err != nil && !l.unleased {
		log.Warn("loop goes on without its lease", zap.String("loop", l.name), zap.Error(err))
	}
	l.unleased = err != nil
	return held || l.unleased
}

func (l *loop) turn(ctx context.Context, bid *lease.Lease, log *zap.Logger) error {
	if !l.mayTurn(ctx, bid, log) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(l.timeout, turnTimeout))
	defer cancel()
	if err := l.work(ctx); err != nil {
		return err
	}
	metrics.LoopHeartbeat.WithLabelValues(l.name).SetToCurrentTime()
	return nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
