package sim

import (
	"cmp"
	"context"
	"fmt"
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

func newEnumerator(table *engine.Table, rules *engine.Rules, o ExactOptions) (*enumerator, error) {
	c := &enumerator{table: table, rules: rules, options: o}
	limit := min(cmp.Or(o.Limit, MaxCombinations), MaxCombinations)
	for _, free := range []bool{false, true} {
		if free && !rules.FreeSpins.Enabled {
			break
		}
		count := combinations(table, rules, free)
		if count > limit {
			return nil, fmt.Errorf("%w: %s make %s combinations, and the limit is %s",
				ErrNotExact, chanceIn(rules), inPowers(count), inPowers(limit))
		}
		c.total += count
	}
	return c, nil
}

// inPowers writes a large number as 1.1 × 10^17.
func inPowers(n float64) string {
	digits, power, _ := strings.Cut(fmt.Sprintf("%.1e", n), "e+")
	return strings.TrimPrefix(strings.TrimSuffix(digits, ".0")+" × 10^"+strings.TrimPrefix(power, "0"), "1 × ")
}

func chanceIn(rules *engine.Rules) string {
	if drawsCursors(rules) {
		return "a cascade has no closed form, and its stops and drawn refills"
	}
	return "a cascade has no closed form, and its stops"
}

func drawsCursors(rules *engine.Rules) bool {
	return rules.Cascade.Enabled && !rules.Cascade.RefillFromStop
}

func combinations(table *engine.Table, rules *engine.Rules, free bool) float64 {
	landing, refill := table.ReelsOf(free)
	if drawsCursors(rules) {
		return ways(landing) * ways(refill)
	}
	return ways(landing)
}

// ways returns the number of ways in which reels can stop.
func ways(reels engine.Reels) float64 {
	count := 1.0
	for _, strip := range reels {
		count *= float64(len(strip))
	}
	return count
}

// spins values the main spin or a free spin, in a part for each stop of the first reel.
func (c *enumerator) spins(ctx context.Context, free bool) (spinValue, error) {
	landing, refill := c.table.ReelsOf(free)
	if !drawsCursors(c.rules) {
		refill = nil
	}
	all := combinations(c.table, c.rules, free)
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)

	parts := make([]*walk, len(landing[0]))
	err := inParallel(ctx, c.options.Workers, len(parts), func(_ *struct{}, stop int) {
		w := &walk{
			ctx: ctx, spinner: c.table.Spinner(free), landing: landing, refill: refill,
			awards:  map[int]float64{},
			endless: func(from engine.Start) { abandon(fmt.Errorf("%w: %w", ErrNotExact, c.table.Endless(from))) },
		}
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
		for _, a := range sorted(w.awards) {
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
	ctx             context.Context
	spinner         *engine.Spinner
	landing, refill engine.Reels // no refill unless cursors are drawn
	endless         func(engine.Start)

	at      engine.Start
	awards  map[int]float64 // how many starts award each number of spins above 0
	screens int             // since ctx was looked at
	stopped bool
}

// stopReel tries every stop of the reels from col on, unless those before it rule out a win.
func (w *walk) stopReel(col int) {
	switch {
	case w.spinner.Barren(&w.at.Stops, col):
	case col == len(w.landing):
		w.drawCursor(0)
	default:
		for stop := 0; stop < len(w.landing[col]) && !w.stopped; stop++ {
			w.at.Stops[col] = stop
			w.stopReel(col + 1)
		}
	}
}

func (w *walk) drawCursor(col int) {
	if col == len(w.refill) {
		w.spin()
		return
	}
	for cursor := 0; cursor < len(w.refill[col]) && !w.stopped; cursor++ {
		w.at.Cursors[col] = cursor
		w.drawCursor(col + 1)
	}
}

func (w *walk) spin() {
	spin := w.spinner.Spin(&w.at)
	if spin.Award > 0 {
		w.awards[spin.Award]++
	}
	if spin.Screens > engine.MaxSteps {
		w.endless(w.at)
		w.stopped = true
	}
	if w.screens += spin.Screens; w.screens > 1<<20 {
		w.screens, w.stopped = 0, w.ctx.Err() != nil
	}
}
