package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench"
)

const (
	firstRate = 10.0
	// keepingUp is the share of the arrivals that must get in. The last few have no time to.
	keepingUp = 0.85
	// drainLimit bounds a wait for the platform to catch up.
	drainLimit = 10 * time.Minute
)

// overload doubles the arrivals until the platform falls behind, and then offers twice and ten times the most that it admitted.
func (t *trial) overload(ctx context.Context) error {
	factors := []float64{2, 10}
	figure := func(factor float64) string { return fmt.Sprintf("at %.0f times that, against the best", factor) }
	for range t.Runs {
		var best float64
		for rate := firstRate; best >= rate/2*keepingUp || rate == firstRate; rate *= 2 {
			admitted, _, err := t.offer(ctx, rate)
			if err != nil {
				return err
			}
			best = max(best, admitted)
		}
		var (
			admitted [2]float64
			used     usage
			err      error
		)
		for i, factor := range factors {
			if admitted[i], used, err = t.offer(ctx, factor*max(best, 1)); err != nil {
				return err
			}
			best = max(best, admitted[i]) // A longer line makes larger groups, so more may get in.
		}
		t.result.add("best", "admissions/s", best)
		for i, factor := range factors {
			t.result.add(figure(factor), "%", 100*admitted[i]/max(best, 1))
		}
		for _, name := range processes {
			t.result.add("at the most arrivals: "+name, "% of the CPU", used.percent(used[name]))
		}
	}
	for _, factor := range factors {
		t.result.goal(fmt.Sprintf("at %.0f times the arrivals, admissions stay within 20%% of the best", factor), t.result.median(figure(factor)) >= 80)
	}
	return t.inspect(ctx)
}

// offer has new players arrive for half of a run's length, or until it has sent Players of them. It returns when all money is home.
func (t *trial) offer(ctx context.Context, rate float64) (admitted float64, used usage, err error) {
	crowd := t.gather(ctx, t.merchant, bench.NewNames(min(max(int(rate*t.For.Seconds()/2), 1), t.Players)))
	used, err = t.meter(ctx, func() error { admitted = crowd.Arrive(ctx, rate); return nil })
	v := t.leave(ctx, crowd)
	t.say("of %.0f arrivals a second, %.1f got in, with a p50 of %.0f ms", rate, admitted, v.Connect.P50Ms)
	return admitted, used, errors.Join(err, t.awaitAllHome(ctx))
}

func (t *trial) awaitAllHome(ctx context.Context) error {
	return await(ctx, "the last sessions to close", func() (bool, error) {
		return db.One(ctx, t.cluster.DB, db.Value[bool], `SELECT COUNT(*) = 0 FROM session WHERE open_uid IS NOT NULL`)
	})
}

func await(ctx context.Context, what string, happened func() (bool, error)) error {
	for deadline := time.Now().Add(drainLimit); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		done, err := happened()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("wait for %s: %w", what, err)
		}
		if done {
			return nil
		}
	}
	return fmt.Errorf("wait for %s: not within %s", what, drainLimit)
}
