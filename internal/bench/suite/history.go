package suite

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/bench"
	"github.com/slotd/slotd/internal/bench/backfill"
	"github.com/slotd/slotd/internal/db"
)

const (
	// copiesInFew makes the sample a twentieth of the smaller history, which a fill overshoots by no more.
	copiesInFew = 20
	closeLimit  = time.Minute
)

// history has the same players play on a short history of their own, and then on a long one.
func (t *trial) history(ctx context.Context) error {
	names := bench.NewNames(t.Players)
	filler, err := t.playSample(ctx, names)
	if err != nil {
		return err
	}
	defer filler.Close()

	if err := t.playOnHistory(ctx, filler, names, t.FewRounds, "few: "); err != nil {
		return err
	}
	if err := t.playOnHistory(ctx, filler, names, t.ManyRounds, "many: "); err != nil {
		return err
	}
	if err := t.inspect(ctx); err != nil {
		return err
	}
	kept := 100 * t.result.median("many: "+figureSpeed) / max(t.result.median("few: "+figureSpeed), 1)
	t.result.lead("speed with many, against few", "%", kept)
	t.result.goal(fmt.Sprintf("with %d rounds stored, within 20%% of the speed with %d", t.ManyRounds, t.FewRounds), kept >= 80 && t.result.Clean())
	return nil
}

func (t *trial) playSample(ctx context.Context, names []string) (*backfill.Filler, error) {
	err := t.visit(ctx, names, func(crowd *bench.Crowd) error {
		t.say("playing the rounds that will be copied")
		crowd.Play(ctx, bench.Schedule{For: time.Hour, Rounds: max(t.FewRounds/copiesInFew/len(names), 1)})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := t.awaitClosed(ctx); err != nil {
		return nil, err
	}
	return backfill.Open(ctx, t.rig.Settings["SLOTD_MYSQL_DSN"])
}

func (t *trial) playOnHistory(ctx context.Context, filler *backfill.Filler, names []string, rounds int, prefix string) error {
	if err := t.awaitClosed(ctx); err != nil {
		return err
	}
	t.say("filling up to %d rounds", rounds)
	stored, err := filler.Fill(ctx, rounds)
	if err != nil {
		return err
	}
	if err := t.analyse(ctx); err != nil {
		return err
	}
	t.result.add(prefix+"stored at the start", "rounds", float64(stored))
	return t.playRuns(ctx, names, 0, prefix)
}

// awaitClosed waits out the moment between the merchant's credit and the end of its session.
func (t *trial) awaitClosed(ctx context.Context) error {
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		open, err := db.One(ctx, t.rig.DB, db.Value[int], `SELECT (SELECT COUNT(open_uid) FROM session) + (SELECT COUNT(*) FROM open_round)`)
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
