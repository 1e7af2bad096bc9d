package suite

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench"
)

const (
	// A storm finds one player inside for every insidePart that arrive, each with a round every insidePace.
	insidePart = 5
	insidePace = 2 * time.Second

	figureSessions = "sessions for each player"
	figureSlowdown = "spin p99 inside, against quiet"
)

func (t *trial) storm(ctx context.Context) error {
	admitted, balanced, turnedAway := 0, 0, 0
	err := t.visit(ctx, bench.NewNames(max(t.Players/insidePart, 1)), func(inside *bench.Crowd) error {
		return t.repeat(ctx, inside, insidePace, func() error {
			v, err := t.stormOnce(ctx, inside)
			admitted, balanced, turnedAway = admitted+v.Admitted, balanced+v.Balanced, turnedAway+v.TurnedAway
			return err
		})
	})
	if err != nil {
		return err
	}
	t.result.goal("all get in", admitted == t.Runs*t.Players)
	t.result.goal("all get their money back", balanced == t.Runs*t.Players)
	t.result.goal("the page would have turned nobody away", turnedAway == 0)
	t.result.goal("at most 1.1 sessions a player", t.result.median(figureSessions) <= 1.1)
	t.result.goal("players inside keep a spin p99 within 3 times their quiet one", t.result.median(figureSlowdown) <= 3)
	return t.inspect(ctx)
}

func (t *trial) stormOnce(ctx context.Context, inside *bench.Crowd) (bench.Visit, error) {
	crowd := t.gather(ctx, t.merchant, bench.NewNames(t.Players))
	before, err := t.countSessions(ctx)
	if err != nil {
		return bench.Visit{}, err
	}
	var quiet bench.Play
	usedQuietly, err := t.meter(ctx, func() error {
		quiet = inside.Play(ctx, bench.Schedule{For: t.For, Pace: insidePace})
		return nil
	})
	if err != nil {
		return bench.Visit{}, err
	}
	stopProfiles, err := t.startProfiles(ctx)
	if err != nil {
		return bench.Visit{}, fmt.Errorf("start the profiles: %w", err)
	}

	t.say("connecting %d new players at once", t.Players)
	over, played := make(chan struct{}), make(chan bench.Play)
	go func() { played <- inside.Play(ctx, bench.Schedule{For: time.Hour, Pace: insidePace, Until: over}) }()
	var v bench.Visit
	used, err := t.meter(ctx, func() error {
		crowd.Storm(ctx)
		v = t.leave(ctx, crowd)
		return nil
	})
	close(over)
	disturbed := <-played
	if err := errors.Join(err, stopProfiles()); err != nil {
		return v, err
	}
	after, err := t.countSessions(ctx)

	t.result.add("admission p50", "s", v.Connect.P50Ms/1000)
	t.result.add("admission p99", "s", v.Connect.P99Ms/1000)
	t.result.add("last admission", "s", v.Connect.MaxMs/1000)
	t.result.add("most tries", "tries", float64(v.MostTries))
	t.result.add("more than five tries", "players", float64(v.OverFiveTries))
	t.result.add("turned away by the page", "players", float64(v.TurnedAway))
	t.result.add(figureSessions, "sessions", float64(after-before)/float64(t.Players))
	t.result.add("cash-out p50", "s", v.Cashout.P50Ms/1000)
	t.result.add("cash-out p99", "s", v.Cashout.P99Ms/1000)
	t.result.add("last cash-out", "s", v.Cashout.MaxMs/1000)
	t.result.add("spin p99 inside, quiet", "ms", quiet.SpinP99Ms)
	t.result.add("spin p99 inside", "ms", disturbed.SpinP99Ms)
	t.result.add(figureSlowdown, "times", disturbed.SpinP99Ms/max(quiet.SpinP99Ms, 0.001))
	for _, name := range processes {
		beyondQuiet := used[name] - usedQuietly[name]*disturbed.Seconds/quiet.Seconds
		t.result.add("CPU: "+name, "ms/player", beyondQuiet*1000/float64(t.Players))
	}
	return v, err
}

func (t *trial) countSessions(ctx context.Context) (int, error) {
	n, err := db.One(ctx, t.cluster.DB, db.Value[int], `SELECT COUNT(*) FROM session`)
	if err != nil {
		return 0, fmt.Errorf("count the sessions: %w", err)
	}
	return n, nil
}
