package workers

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/lease"
)

const (
	// leaseTerm is how long a loop stands still after its server dies.
	leaseTerm   = 3 * time.Second
	turnTimeout = 30 * time.Second
)

// loop is work that one server repeats while it holds the lease.
type loop struct {
	name string
	// rest is the pause after each turn, so two turns are never closer than this.
	rest time.Duration
	work func(context.Context) error
}

func (l loop) run(ctx context.Context, cache *redis.Client, log *zap.Logger) {
	bid := lease.New(cache, l.name, leaseTerm)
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
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	if held, err := bid.Hold(ctx); err != nil || !held {
		return err
	}
	return l.work(ctx)
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
