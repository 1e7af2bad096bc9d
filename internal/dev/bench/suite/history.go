package suite

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/bench/backfill"
)

const (
	// copiesInFew makes the sample a twentieth of the smaller history, which a fill overshoots by no more.
	copiesInFew = 20
	closeLimit  = time.Minute
)

const figureManyKept = "speed with many, against few"

// history has two platforms play in turn: this one on a long history, and a second on a short one.
func (t *trial) history(ctx context.Context) (err error) {
	short := &trial{Options: t.Options, result: t.result, began: t.began}
	short.Dir += "-few"
	if err := short.start(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, short.cluster.Stop()) }()

	names := bench.NewNames(t.Players)
	if err := short.storeHistory(ctx, names, t.FewRounds, "few: "); err != nil {
		return err
	}
	if err := t.storeHistory(ctx, names, t.ManyRounds, "many: "); err != nil {
		return err
	}
	err = short.visit(ctx, names, func(few *bench.Crowd) error {
		return t.visit(ctx, names, func(many *bench.Crowd) error {
			short.warmUp(ctx, few, 0)
			t.warmUp(ctx, many, 0)
			return t.compare(figureManyKept,
				func() (bench.Play, error) { return short.play(ctx, few, 0, "few: ") },
				func() (bench.Play, error) { return t.play(ctx, many, 0, "many: ") })
		})
	})
	if err != nil {
		return err
	}
	if _, _, err := short.audit(ctx); err != nil {
		return fmt.Errorf("audit the short history: %w", err)
	}
	if err := t.inspect(ctx); err != nil {
		return err
	}
	t.result.goal(fmt.Sprintf("with %d rounds stored, within 20%% of the speed with %d", t.ManyRounds, t.FewRounds),
		t.result.median(figureManyKept) >= 80 && t.result.Clean())
	return nil
}

// storeHistory has the players play a little, and copies that until there are so many rounds.
func (t *trial) storeHistory(ctx context.Context, names []string, rounds int, prefix string) error {
	err := t.visit(ctx, names, func(crowd *bench.Crowd) error {
		t.say("playing the rounds that will be copied")
		crowd.Play(ctx, bench.Schedule{For: time.Hour, Rounds: max(t.FewRounds/copiesInFew/len(names), 1)})
		return nil
	})
	if err != nil {
		return err
	}
	if err := t.awaitClosed(ctx); err != nil {
		return err
	}
	filler, err := backfill.Open(ctx, t.cluster.Settings["SLOTD_MYSQL_DSN"])
	if err != nil {
		return err
	}
	defer filler.Close()

	t.say("filling up to %d rounds", rounds)
	stored, err := filler.Fill(ctx, rounds)
	if err != nil {
		return err
	}
	t.result.add(prefix+"stored at the start", "rounds", float64(stored))
	return t.analyse(ctx)
}

// awaitClosed waits out the moment between the merchant's credit and the end of its session.
func (t *trial) awaitClosed(ctx context.Context) error {
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		open, err := db.One(ctx, t.cluster.DB, db.Value[int], `SELECT (SELECT COUNT(open_uid) FROM session) + (SELECT COUNT(*) FROM open_round)`)
		switch {
		case err != nil:
			return fmt.Errorf("count what is open: %w", err)
		case open == 0:
			return nil
		case time.Since(start) > closeLimit:
			return fmt.Errorf("%d sessions and rounds are still open, after these errors: %q", open, t.result.FirstErrors)
		}
	}
}
