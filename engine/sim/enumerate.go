package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/slotd/slotd/engine"
)

// MaxCombinations is the most that [Exact] enumerates for one kind of spin.
const MaxCombinations = 2e10

// An enumerator plays every spin that a table has.
type enumerator struct {
	table   *engine.Table
	rules   *engine.Rules
	options ExactOptions

	mu          sync.Mutex
	done, total float64
}

// plan takes on a kind of spin, if something keeps it from having a closed form.
func (c *enumerator) plan(free bool, open string) error {
	if open == "" {
		return nil
	}
	if why := c.table.WhyNotEnumerable(free); why != "" {
		return fmt.Errorf("%w: %s, and its spins cannot be listed by their stops, since %s", ErrNotExact, open, why)
	}
	count, limit := combinations(c.table, c.rules, free), min(cmp.Or(c.options.Limit, MaxCombinations), MaxCombinations)
	if count > limit {
		chance := "stops"
		if c.rules.In(free).Cascade.DrawsCursors() {
			chance = "stops and drawn refills"
		}
		return fmt.Errorf("%w: %s, and its %s make %s combinations, and the limit is %s", ErrNotExact, open, chance, inPowers(count), inPowers(limit))
	}
	c.total += count
	return nil
}

// inPowers writes a large number as 1.1 × 10^17.
func inPowers(n float64) string {
	digits, power, _ := strings.Cut(fmt.Sprintf("%.1e", n), "e+")
	return strings.TrimPrefix(strings.TrimSuffix(digits, ".0")+" × 10^"+strings.TrimPrefix(power, "0"), "1 × ")
}

// choices returns how many stops, and how many cursors if they are drawn, each reel has.
func choices(table *engine.Table, rules *engine.Rules, free bool) (stops, cursors []int) {
	spinner := table.Spinner(free)
	_, refill := table.ReelsOf(free)
	for col, strip := range refill {
		if stops = append(stops, spinner.Stops(col)); rules.In(free).Cascade.DrawsCursors() {
			cursors = append(cursors, len(strip))
		}
	}
	return stops, cursors
}

func combinations(table *engine.Table, rules *engine.Rules, free bool) float64 {
	count := 1.0
	for _, n := range slices.Concat(choices(table, rules, free)) {
		count *= float64(n)
	}
	return count
}

// spins values the main spin or a free spin, in a part for each stop of the first reel.
func (c *enumerator) spins(ctx context.Context, free bool) (spinValue, error) {
	stops, cursors := choices(c.table, c.rules, free)
	all := combinations(c.table, c.rules, free)
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)

	parts := make([]*walk, stops[0])
	err := inParallel(ctx, c.options.Workers, len(parts), func(_ *struct{}, stop int) {
		w := &walk{ctx: ctx, abandon: abandon, spinner: c.table.Spinner(free), stops: stops, cursors: cursors}
		w.at.Stops[0] = stop
		w.stopReel(1)
		parts[stop] = w
		c.advance(all / float64(len(parts)))
	})
	if err != nil {
		return spinValue{}, err
	}
	value := spinValue{awards: map[int]float64{0: 1}}
	for _, w := range parts {
		addSources(&value.won, &w.spinner.Sources, 1/all)
		for _, a := range sorted(w.spinner.Awards) {
			value.awards[a.spins] += a.chance / all
			value.awards[0] -= a.chance / all
		}
	}
	return value, nil
}

func (c *enumerator) advance(by float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done += by
	c.options.Progress.report(int64(c.done), int64(c.total))
}

// A walk visits the starts that share the first reel's stop.
type walk struct {
	ctx            context.Context
	abandon        context.CancelCauseFunc
	spinner        *engine.Spinner
	stops, cursors []int // by reel

	at      engine.Start
	screens int // since ctx was looked at
	stopped bool
}

// stopReel tries every stop of the reels from col on, unless those before it rule out a win.
func (w *walk) stopReel(col int) {
	switch {
	case w.spinner.Barren(&w.at.Stops, col):
	case col == len(w.stops):
		w.drawCursor(0)
	default:
		for stop := 0; stop < w.stops[col] && !w.stopped; stop++ {
			w.at.Stops[col] = stop
			w.stopReel(col + 1)
		}
	}
}

func (w *walk) drawCursor(col int) {
	if col == len(w.cursors) {
		w.spin()
		return
	}
	for cursor := 0; cursor < w.cursors[col] && !w.stopped; cursor++ {
		w.at.Cursors[col] = cursor
		w.drawCursor(col + 1)
	}
}

func (w *walk) spin() {
	spin := w.spinner.Spin(&w.at)
	if spin.Screens > engine.MaxSteps {
		w.abandon(fmt.Errorf("%w: %w", ErrNotExact, w.spinner.Endless(w.at)))
		w.stopped = true
	}
	if w.screens += spin.Screens; w.screens > 1<<20 {
		w.screens, w.stopped = 0, w.ctx.Err() != nil
	}
}
