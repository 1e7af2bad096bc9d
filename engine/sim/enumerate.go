package sim

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/slotd/slotd/engine"
)

// MaxCombinations is the most that [Exact] enumerates for one kind of spin.
const MaxCombinations = 2e10

// A Counter works out one table's figures without chance. It remembers each enumeration, so that
// its methods share them. It is not safe for concurrent use.
type Counter struct {
	table *engine.Table
	rules *engine.Rules
	// meansOnly saves the time that keeping the spins' endings takes.
	meansOnly bool
	known     map[pass]*census
	// anywhere has the results of [countAnywhere], by whether the spins are free.
	anywhere map[bool]*census
}

// NewCounter returns a counter that has counted nothing yet.
func NewCounter(table *engine.Table) *Counter {
	return &Counter{table: table, rules: new(table.Rules()), known: map[pass]*census{}, anywhere: map[bool]*census{}}
}

// A pass is one enumeration: of whole spins from every stop and cursor, or of the first screens that differ.
type pass struct {
	free, firstOnly bool
	// withWins also counts each prize, for first screens that have no closed form.
	withWins bool
	chosen   engine.Symbol // or NoSymbol
}

// An enumerator plays every spin that a table has, for one call of a [Counter].
type enumerator struct {
	*Counter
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
		return refuse(open + ", and its spins cannot be listed by their stops, since " + why)
	}
	count, limit := combinations(c.table, c.rules, free), c.options.limit()
	if count > limit {
		chance := "stops"
		if c.rules.In(free).Cascade.DrawsCursors() {
			chance = "stops and drawn refills"
		}
		return refuse(fmt.Sprintf("%s, and its %s make %s combinations, and the limit is %s", open, chance, inPowers(count), inPowers(limit)))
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

// value enumerates a kind of spin that has been planned.
func (c *enumerator) value(ctx context.Context, free bool) (spinValue, error) {
	stops, cursors := choices(c.table, c.rules, free)
	all, err := c.run(ctx, pass{free: free, chosen: engine.NoSymbol}, everyStop(stops), cursors)
	if err != nil {
		return spinValue{}, err
	}
	return all.value, nil
}

// wholeSpins returns the census of a kind of spin with its cascades.
func (c *enumerator) wholeSpins(ctx context.Context, free bool, chosen engine.Symbol) (*census, error) {
	r, p := c.rules.In(free), pass{free: free, chosen: engine.NoSymbol}
	switch {
	case !r.Cascade.Enabled:
		return c.firstScreens(ctx, free, chosen)
	case r.MultiplierSymbol.Symbol != engine.NoSymbol && !r.MultiplierSymbol.WholeSpin:
		return nil, refuse("the values of multiplier symbols are drawn for each screen of a cascade")
	case c.known[p] != nil:
		return c.known[p], nil
	}
	if err := c.plan(free, openCascade); err != nil {
		return nil, err
	}
	_, err := c.value(ctx, free)
	return c.known[p], err
}

// firstScreens returns the census of a kind of spin's first screens.
func (c *enumerator) firstScreens(ctx context.Context, free bool, chosen engine.Symbol) (*census, error) {
	p := pass{free: free && !c.freeSpinsLandAlike(), firstOnly: true, withWins: FirstScreen(c.table, free).Uncounted != "", chosen: chosen}
	if all := c.known[p]; all != nil {
		return all, nil
	}
	first, err := differentScreens(c.table, c.rules.In(free), free, chosen)
	if err != nil {
		return nil, err
	}
	count := first.screens
	if chosen != engine.NoSymbol {
		count *= float64(len(drawnFrom(c.rules.Chosen.Symbols))) // Each takes a pass of about this size.
	}
	if limit := c.options.limit(); count > limit {
		return nil, refuse(fmt.Sprintf("%s first screens would have to be judged, and the limit is %s", inPowers(count), inPowers(limit)))
	}
	c.total += first.screens
	return c.run(ctx, p, first, nil)
}

func (c *Counter) freeSpinsLandAlike() bool {
	main, _ := c.table.ReelsOf(false)
	free, _ := c.table.ReelsOf(true)
	return c.rules.InFreeSpins == nil && c.rules.FreeSpins.Retrigger && c.rules.Chosen.Symbols.IsZero() && slices.EqualFunc(main, free, slices.Equal)
}

// run makes a pass, in a part for each landing of the first reel.
func (c *enumerator) run(ctx context.Context, p pass, first *reel, cursors []int) (*census, error) {
	refills := 1.0
	for _, n := range cursors {
		refills *= float64(n)
	}
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)

	parts := make([]*partCensus, len(first.landings))
	err := inParallel(ctx, c.options.Workers, len(parts), func(_ *struct{}, i int) {
		w := &walk{ctx: ctx, abandon: abandon, spinner: c.table.Spinner(p.free), cursors: cursors, refills: refills}
		w.spinner.FirstOnly, w.spinner.Chosen = p.firstOnly, p.chosen
		if p.firstOnly && c.table.WhyNotEnumerable(p.free) != "" {
			w.spinner.Draws = make([]engine.ReelDraw, c.rules.Cols)
		}
		if w.found = new(partCensus); !c.meansOnly && (p.firstOnly || c.rules.In(p.free).Cascade.Enabled) {
			w.found = newPartCensus(maxEndings/len(parts), p.withWins)
		}
		w.land(0, &first.landings[i], 1)
		w.found.sources, w.found.awards, parts[i] = w.spinner.Sources, w.spinner.Awards, w.found
		c.advance(first.landings[i].next.screens * refills)
	})
	if err != nil {
		return nil, err
	}
	c.known[p] = newCensus(parts, first.weight*refills)
	return c.known[p], nil
}

func (c *enumerator) advance(by float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done += by
	c.options.Progress.report(int64(c.done), int64(c.total))
}

// A walk visits the starts that share the first reel's landing.
type walk struct {
	ctx     context.Context
	abandon context.CancelCauseFunc
	spinner *engine.Spinner
	cursors []int   // by reel
	refills float64 // their combinations
	found   *partCensus

	at      engine.Start
	screens int // since ctx was looked at
	stopped bool
}

// land sets a reel, and tries every landing of those after it, unless the reels so far rule out a win.
func (w *walk) land(col int, here *landing, weight float64) {
	if w.at.Stops[col], weight = here.stop, weight*here.weight; w.spinner.Draws != nil {
		w.spinner.Draws[col] = *here.draw
	}
	switch next := here.next; {
	case w.spinner.Barren(&w.at.Stops, col+1):
		w.found.empty += weight * next.weight * w.refills
	case next.landings == nil:
		w.drawCursor(0, weight)
	default:
		for i := 0; i < len(next.landings) && !w.stopped; i++ {
			w.land(col+1, &next.landings[i], weight)
		}
	}
}

func (w *walk) drawCursor(col int, weight float64) {
	if col == len(w.cursors) {
		w.spin(weight)
		return
	}
	for cursor := 0; cursor < w.cursors[col] && !w.stopped; cursor++ {
		w.at.Cursors[col] = cursor
		w.drawCursor(col+1, weight)
	}
}

func (w *walk) spin(weight float64) {
	spin := w.spinner.Spin(&w.at)
	if spin.Screens > engine.MaxSteps {
		w.abandon(refusal{w.spinner.Endless(w.at)})
		w.stopped = true
	}
	if w.found.endings != nil {
		w.found.count(w.spinner, spin, weight)
	}
	if w.screens += spin.Screens; w.screens > 1<<20 {
		w.screens, w.stopped = 0, w.ctx.Err() != nil
	}
}
