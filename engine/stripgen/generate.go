package stripgen

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Options have no effect on the result.
type Options struct {
	// Workers is the number of goroutines for each style's runs. 0 means one to a core.
	Workers int
	// Progress, if set, gets a line for each step, from one goroutine at a time.
	Progress func(line string)
}

// Result is the strips that came nearest to the targets, and how near that is.
type Result struct {
	// Strips is a strips.json that loads with the paytable.
	Strips []byte
	// Runs has each table's acceptance run, by its id.
	Runs   map[string]sim.Result
	Checks []Check
}

// Failed returns the checks that were not met. The strips are fit to ship if there are none.
func (r *Result) Failed() []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Met })
}

// Generate makes every table of every style. Targets that it cannot meet are no error: see [Result.Failed].
func Generate(ctx context.Context, t *Targets, o Options) (*Result, error) {
	o.Progress = inTurn(o.Progress)
	made := make([][]family, len(t.styles))
	group, ctx := errgroup.WithContext(ctx)
	for i := range t.styles {
		group.Go(func() (err error) {
			made[i], err = t.makeStyle(ctx, &t.styles[i], o)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	r := &Result{Runs: map[string]sim.Result{}, Strips: t.stripsFile(made)}
	for _, f := range slices.Concat(made...) {
		r.Checks = append(r.Checks, f.style.check(&t.rules, f.tiers)...)
		for _, table := range f.tiers {
			r.Runs[table.run.Table] = table.run
		}
	}
	game, err := engine.Load(t.paytableText, r.Strips)
	if err != nil {
		return nil, fmt.Errorf("the strips that were found do not load, so try another seed: %w", err)
	}
	for _, table := range game.AllTables() {
		if err := table.CheckRoundSize(); err != nil {
			r.Checks = append(r.Checks, Check{table.ID(), "round size", fmt.Sprintf("at most %d MiB", engine.MaxRoundBytes>>20), err.Error(), false})
		}
	}
	return r, nil
}

// A family is the tables that were made for a style, or for one of its bet modes.
type family struct {
	style *style
	tiers map[engine.Tier]trial
}

// makeStyle returns the style's own family, and then that of each bet mode.
func (t *Targets) makeStyle(ctx context.Context, s *style, o Options) ([]family, error) {
	own, err := newSearch(ctx, t, s, o).tables(nil)
	if err != nil {
		return nil, err
	}
	made := []family{own}
	for _, mode := range s.modes {
		mode.expectOfAnte(own.tiers[engine.Mid].figures)
		theirs, err := newSearch(ctx, t, &mode, o).tables(own.tiers)
		if err != nil {
			return nil, err
		}
		made = append(made, theirs)
	}
	return made, nil
}

// expectOfAnte gives an ante without a target for it the least that its player expects: more features, in proportion to the price.
func (s *style) expectOfAnte(base figures) {
	if s.mode.Buys != "" || s.goals[freeRate] != (span{}) || s.goals[holdRate] != (span{}) {
		return
	}
	feature := freeRate
	if base[freeRate] == 0 {
		feature = holdRate
	}
	s.goals[feature] = span{least: base[feature] * float64(s.mode.Cost) / 100}
}

// tables makes the mid table, and then the others from it. A bet mode's are counterparts of some bases.
func (s *search) tables(bases map[engine.Tier]trial) (family, error) {
	var like engine.Reels
	if s.base = bases[engine.Mid].table; s.base != nil {
		main, _ := s.base.ReelsOf(false)
		free, _ := s.base.ReelsOf(true)
		like = slices.Concat(main, free)
	}
	made, from := family{s.style, map[engine.Tier]trial{}}, s.shape(like)
	for _, tier := range []engine.Tier{engine.Mid, engine.Low, engine.High} {
		if _, wanted := s.style.rtp[tier]; !wanted || s.err != nil {
			continue
		}
		if s.base = bases[tier].table; tier != engine.Mid && s.borrowsFreeReels() {
			from = s.measure(tier, from.reels, 2*maxMargin)
		}
		made.tiers[tier] = s.tier(tier, from)
		from = made.tiers[engine.Mid]
	}
	if s.err != nil {
		return family{}, fmt.Errorf("style %s: %w", s.style, s.err)
	}
	return made, nil
}

// borrowsFreeReels reports whether the same strips have another RTP with each base.
func (s *search) borrowsFreeReels() bool {
	return s.base != nil && s.rules.FreeSpins.Enabled && len(s.style.frames) == 1
}

func inTurn(report func(string)) func(string) {
	if report == nil {
		return nil
	}
	var mu sync.Mutex
	return func(line string) {
		mu.Lock()
		defer mu.Unlock()
		report(line)
	}
}
