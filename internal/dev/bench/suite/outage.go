package suite

import (
	"context"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/breaker"
)

const (
	healthyPlayers = 100
	// A backlog has begun to drain once the wallet has had this many calls, which is more than a probe.
	drainingAfter = 10

	figureHealthyP99 = "healthy merchant's cash-out p99"
	figureDrainStart = "from closing to draining"
)

// outage drops all players of a merchant that is down, while those of a healthy one leave over a run's length.
func (t *trial) outage(ctx context.Context) error {
	down, err := t.cluster.AddMerchant(ctx, "down")
	if err != nil {
		return err
	}
	for range t.Runs {
		if err := t.outageOnce(ctx, down); err != nil {
			return err
		}
	}
	t.result.goal("the healthy merchant's cash-outs have a p99 under 10 s", t.result.median(figureHealthyP99) < 10)
	t.result.goal("the backlog starts to drain within 5 s of the breaker closing", t.result.median(figureDrainStart) < 5)
	return t.inspect(ctx)
}

func (t *trial) outageOnce(ctx context.Context, down *cluster.Merchant) error {
	t.say("connecting %d players, and %d of a healthy merchant", t.Players, healthyPlayers)
	dropped, healthy := t.gather(ctx, down, bench.NewNames(t.Players)), t.gather(ctx, t.merchant, bench.NewNames(healthyPlayers))
	dropped.Join(ctx, bench.JoinRate)
	healthy.Join(ctx, bench.JoinRate)

	t.say("the merchant is down, and its players drop")
	down.SetFault(cluster.Down)
	paid := make(chan bench.Visit, 1)
	go func() { paid <- dropped.Leave(ctx, 0) }()
	v := healthy.Leave(ctx, t.For)
	t.result.addVisit(v)
	t.result.add("healthy merchant's cash-out p50", "s", v.Cashout.P50Ms/1000)
	t.result.add(figureHealthyP99, "s", v.Cashout.P99Ms/1000)

	t.say("the merchant is back")
	var calls atomic.Int64
	down.SetFault(func(c cluster.Call) {
		calls.Add(1)
		cluster.Honest(c)
	})
	breakers := breaker.New(t.cluster.Cache, 0, zap.NewNop())
	if err := await(ctx, "the breaker to close", func() (bool, error) { return breakers.State(ctx, down.ID) == breaker.Closed, nil }); err != nil {
		return err
	}
	closed := time.Now()
	if err := await(ctx, "the backlog", func() (bool, error) { return calls.Load() >= min(drainingAfter, int64(t.Players)), nil }); err != nil {
		return err
	}
	t.result.add(figureDrainStart, "s", time.Since(closed).Seconds())
	err := t.awaitAllHome(ctx)
	t.result.add("from closing to the last credit", "s", time.Since(closed).Seconds())
	t.result.addVisit(<-paid)
	return err
}
