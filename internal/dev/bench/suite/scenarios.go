package suite

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/bench/baseline"
)

// The figures that goals are set on.
const (
	figureSpeed   = "slotd"
	figureRatio   = "ratio"
	figureSpinP50 = "spin p50"
	figureSpinP99 = "spin p99"
	figureMemory  = "slotd's peak memory"
)

func (t *trial) throughput(ctx context.Context) error {
	err := t.visit(ctx, bench.NewNames(t.Players), func(crowd *bench.Crowd) error {
		return t.repeat(ctx, crowd, 0, func() error { return t.besideBaseline(ctx, crowd) })
	})
	if err != nil {
		return err
	}
	if err := t.inspect(ctx); err != nil {
		return err
	}
	ratio := t.result.median(figureRatio)
	t.result.goal("at least 4.5 times the baseline", ratio >= 4.5)
	t.result.goal("the aim beyond that, 6 times", ratio >= 6)
	t.result.goal("no errors and a clean audit", t.result.Clean())
	return nil
}

// besideBaseline takes the two figures back to back, so that a machine whose speed drifts moves both.
func (t *trial) besideBaseline(ctx context.Context, crowd *bench.Crowd) error {
	var baselineRate float64
	used, err := t.meter(ctx, func() (err error) {
		baselineRate, err = baseline.Run(ctx, t.cluster.MySQL, t.BaselineConnections, t.For)
		return err
	})
	if err != nil {
		return err
	}
	t.say("the baseline plays %.0f rounds a second", baselineRate)
	play, err := t.play(ctx, crowd, 0, "")
	if err != nil {
		return err
	}
	t.result.lead("baseline", "rounds/s", baselineRate)
	t.result.lead(figureRatio, "times", play.RoundsPerSecond/baselineRate)
	t.result.add("waiting platform during the baseline", "% of the CPU", used.percent(used.cpuOf("slotd", "Centrifugo", "Redis", "Temporal")))
	return nil
}

func (t *trial) single(ctx context.Context) error {
	if err := t.playOnly(ctx, 0); err != nil {
		return err
	}
	t.result.goal("spin p50 under 5 ms", t.result.median(figureSpinP50) < 5 && t.result.Clean())
	return nil
}

func (t *trial) paced(ctx context.Context) error {
	if err := t.playOnly(ctx, t.Pace); err != nil {
		return err
	}
	visit := t.result.Visits[0]
	t.result.add("wrongly cashed out", "players", float64(visit.WronglyCashedOut))
	t.result.add("wrongly disconnected", "players", float64(visit.WronglyDisconnected))
	t.result.goal(fmt.Sprintf("spin p99 under 100 ms, at one round per %s", t.Pace), t.result.median(figureSpinP99) < 100 && t.result.Clean())
	t.result.goal("nobody wrongly cashed out or disconnected", visit.WronglyCashedOut+visit.WronglyDisconnected == 0)
	t.result.goal("slotd under 300 MB", t.result.median(figureMemory) < 300)
	return nil
}

// playOnly is a scenario with nothing between its runs.
func (t *trial) playOnly(ctx context.Context, pace time.Duration) error {
	err := t.visit(ctx, bench.NewNames(t.Players), func(crowd *bench.Crowd) error {
		return t.repeat(ctx, crowd, pace, func() error {
			_, err := t.play(ctx, crowd, pace, "")
			return err
		})
	})
	if err != nil {
		return err
	}
	return t.inspect(ctx)
}
