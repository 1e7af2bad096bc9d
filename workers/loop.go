package workers

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/lease"
	"github.com/slotd/slotd/internal/metrics"
)

const (
	// leaseSlack is how much longer than its rest a loop stands still after its server dies.
	leaseSlack  = 2 * time.Second
	turnTimeout = 30 * time.Second
)

// loop is work that one server repeats while it holds the lease.
type loop struct {
	name string
	// rest is the pause after each turn, so two turns are never closer than this.
	rest time.Duration
	work func(context.Context) error
	// timeout bounds a turn. Zero means turnTimeout.
	timeout time.Duration
}

func (l loop) run(ctx context.Context, cache *redis.Client, log *zap.Logger) {
	bid := lease.New(cache, l.name, l.rest+leaseSlack)
	metrics.LoopHeartbeat.WithLabelValues(l.name) // So that a loop which never turns shows as 0.
	for ctx.Err() == nil {
		if err := l.turn(ctx, bid); err != nil && ctx.Err() == nil {
			log.Warn("loop failed a turn", zap.String("loop", l.name), zap.Error(err))
		}
		pause(ctx, l.rest)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = bid.Release(ctx) // Otherwise it lapses.
}

func (l loop) turn(ctx context.Context, bid *lease.Lease) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(l.timeout, turnTimeout))
	defer cancel()
	if held, err := bid.Hold(ctx); err != nil || !held {
		return err
	}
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
