package suite

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
)

// trial is one scenario on its platform.
type trial struct {
	Options
	cluster  *cluster.Cluster
	slotd    *cluster.Node
	merchant *cluster.Merchant
	began    time.Time
	result   *Result
}

func (t *trial) start(ctx context.Context) error {
	t.say("starting the servers")
	// The cluster's load balancer runs in this process, and would add to the cost of every command.
	proxyAddr, err := freeAddress()
	if err != nil {
		return err
	}
	t.cluster, err = cluster.Start(ctx, cluster.Options{
		Dir: t.Dir, Binary: t.Binary, Progress: t.Progress, ProxyAddr: proxyAddr,
		Nodes: [][]string{{"lobby", "game", "admin", "worker"}},
		Settings: map[string]string{
			"SLOTD_COMMANDS_PER_SECOND": "100000", "SLOTD_LAUNCHES_PER_SECOND": "100000", "SLOTD_PPROF": strconv.FormatBool(t.Profile != ""),
			"SLOTD_SPORTS_FEED_SECRET": string(feedSecret),
		},
	})
	if err != nil {
		return err
	}
	t.slotd = t.cluster.Nodes[0]
	if t.merchant, err = t.cluster.AddMerchant(ctx, "casino"); err != nil {
		return errors.Join(err, t.cluster.Stop())
	}
	return nil
}

func freeAddress() (string, error) {
	listener, err := devstack.Listen(0)
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func (t *trial) gather(ctx context.Context, m *cluster.Merchant, names []string) *bench.Crowd {
	return bench.Gather(ctx, m.Client, game, names, t.OldClients)
}

// visit connects the named players, lets act use them, and sees their money home.
func (t *trial) visit(ctx context.Context, names []string, act func(*bench.Crowd) error) error {
	t.say("connecting %d players", len(names))
	crowd := t.gather(ctx, t.merchant, names)
	crowd.Join(ctx, bench.JoinRate)
	err := act(crowd)
	t.leave(ctx, crowd)
	return err
}

func (t *trial) leave(ctx context.Context, crowd *bench.Crowd) bench.Visit {
	t.say("leaving, and waiting for the money")
	visit := crowd.Leave(ctx, 0)
	t.result.addVisit(visit)
	return visit
}

func (t *trial) warmUp(ctx context.Context, crowd *bench.Crowd, pace time.Duration) {
	t.say("warming up")
	crowd.Play(ctx, bench.Schedule{For: t.WarmUp, Pace: pace})
}

// repeat warms the platform up, and then calls run for each run.
func (t *trial) repeat(ctx context.Context, crowd *bench.Crowd, pace time.Duration, run func() error) error {
	t.warmUp(ctx, crowd, pace)
	for range t.Runs {
		if err := run(); err != nil {
			return err
		}
	}
	return nil
}

// compare makes a figure of the speed that burdened play keeps of plain play's. The two run back
// to back, and which comes first alternates, so that a machine whose speed drifts favours neither.
func (t *trial) compare(figure string, plain, burdened func() (bench.Play, error)) (err error) {
	kinds := [2]func() (bench.Play, error){plain, burdened}
	for run := range t.Runs {
		var plays [2]bench.Play
		for _, kind := range []int{run % 2, 1 - run%2} {
			if plays[kind], err = kinds[kind](); err != nil {
				return err
			}
		}
		t.result.lead(figure, "%", 100*plays[1].RoundsPerSecond/max(plays[0].RoundsPerSecond, 1))
	}
	return nil
}

// play is one measured run. It adds its speed and its cost to the figures, with a prefix before each name.
func (t *trial) play(ctx context.Context, crowd *bench.Crowd, pace time.Duration, prefix string) (bench.Play, error) {
	stopProfiles, err := t.startProfiles(ctx)
	if err != nil {
		return bench.Play{}, fmt.Errorf("start the profiles: %w", err)
	}
	var play bench.Play
	used, err := t.meter(ctx, func() error {
		play = crowd.Play(ctx, bench.Schedule{For: t.For, Pace: pace})
		return nil
	})
	if err := errors.Join(err, stopProfiles()); err != nil {
		return play, err
	}
	t.say("%.0f rounds a second, spin p50 %.1f ms, p99 %.1f ms", play.RoundsPerSecond, play.SpinP50Ms, play.SpinP99Ms)
	t.result.Plays = append(t.result.Plays, play)

	add := func(name, unit string, value float64) { t.result.add(prefix+name, unit, value) }
	add(figureSpeed, "rounds/s", play.RoundsPerSecond)
	add(figureSpinP50, "ms", play.SpinP50Ms)
	add(figureSpinP99, "ms", play.SpinP99Ms)
	add("ack p50", "ms", play.AckP50Ms)
	add("ack p99", "ms", play.AckP99Ms)
	used.perRound(play.Rounds, add)
	return play, nil
}

func (t *trial) say(format string, args ...any) {
	fmt.Fprintf(t.Progress, "%6.1f s  %s: %s\n", time.Since(t.began).Seconds(), t.result.Scenario, fmt.Sprintf(format, args...))
}
