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
	// leaseSlack is how much longer than its interval a loop stands still after its server dies.
	leaseSlack = 2 * time.Second
	runTimeout = 30 * time.Second
	// leaseTimeout is all that a Redis which hangs adds to a run.
	leaseTimeout = 500 * time.Millisecond
)

// loop is work that one server repeats while it holds the lease, and that all do while Redis cannot say who does.
type loop struct {
	name string
	// interval is the pause after each run, so two runs are never closer than this.
	interval time.Duration
	work     func(context.Context) error
	// timeout bounds a run. Zero means runTimeout.
	timeout time.Duration

	unleased bool // Redis did not answer at the last run.
}

func (l *loop) run(ctx context.Context, redisClient *redis.Client, log *zap.Logger) {
	leader := lease.New(redisClient, l.name, l.interval+leaseSlack)
	metrics.LoopHeartbeat.WithLabelValues(l.name) // So that a loop which never runs shows as 0.
	for ctx.Err() == nil {
		if err := l.runOnce(ctx, leader, log); err != nil && ctx.Err() == nil {
			log.Warn("loop failed a turn", zap.String("loop", l.name), zap.Error(err))
		}
		pause(ctx, l.interval)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = leader.Release(ctx) // Otherwise it lapses.
}

// mayRun says yes in doubt: two runs at once only waste work, and none would keep money waiting.
func (l *loop) mayRun(ctx context.Context, leader *lease.Lease, log *zap.Logger) bool {
	bounded, cancel := context.WithTimeout(ctx, leaseTimeout)
	defer cancel()
	held, err := leader.Hold(bounded)
	if ctx.Err() != nil {
		return false
	}
	if err != nil && !l.unleased {
		log.Warn("loop goes on without its lease", zap.String("loop", l.name), zap.Error(err))
	}
	l.unleased = err != nil
	return held || l.unleased
}

func (l *loop) runOnce(ctx context.Context, leader *lease.Lease, log *zap.Logger) error {
	if !l.mayRun(ctx, leader, log) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(l.timeout, runTimeout))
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
