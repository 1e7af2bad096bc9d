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
	made := make([]map[engine.Tier]trial, len(t.styles))
	group, ctx := errgroup.WithContext(ctx)
	for i := range t.styles {
		group.Go(func() (err error) {
			made[i], err = newSearch(ctx, t, &t.styles[i], o).tables()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	r := &Result{Runs: map[string]sim.Result{}}
	var tables []trial
	for i, tiers := range made {
		r.Checks = append(r.Checks, t.styles[i].check(&t.rules, tiers)...)
		for _, tier := range engine.Tiers() {
			if table, ok := tiers[tier]; ok {
				tables, r.Runs[table.run.Table] = append(tables, table), table.run
			}
		}
	}
	r.Strips = t.stripsFile(tables)
	game, err := engine.Load(t.paytableText, r.Strips)
	if err != nil {
		return nil, fmt.Errorf("the strips that were found do not load, so try another seed: %w", err)
	}
	for _, table := range game.Tables() {
		if err := table.CheckRoundSize(); err != nil {
			r.Checks = append(r.Checks, Check{table.ID(), "round size", fmt.Sprintf("at most %d MiB", engine.MaxRoundBytes>>20), err.Error(), false})
		}
	}
	return r, nil
}

// tables makes the style's mid table, and then the others from it.
func (s *search) tables() (map[engine.Tier]trial, error) {
	tiers := map[engine.Tier]trial{}
	from := s.shape()
	for _, tier := range []engine.Tier{engine.Mid, engine.Low, engine.High} {
		if _, wanted := s.style.rtp[tier]; wanted && s.err == nil {
			tiers[tier] = s.tier(tier, from)
			from = tiers[engine.Mid]
		}
	}
	if s.err != nil {
		return nil, fmt.Errorf("style %s: %w", s.style.name, s.err)
	}
	return tiers, nil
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
