package sim

import (
	"context"
	"slices"

	"github.com/slotd/slotd/engine"
)

// hitRate returns a census of first screens that has at least its weight and its hits.
func (c *enumerator) hitRate(ctx context.Context, free bool) (*census, error) {
	screens, err := c.firstScreens(ctx, free, engine.NoSymbol)
	if WhyNotExact(err) != "" {
		if _, tried := c.anywhere[free]; !tried {
			c.anywhere[free] = countAnywhere(&budget{ctx, anywhereBudget}, c.table, c.rules.In(free), free)
		}
		if counted := c.anywhere[free]; counted != nil {
			return counted, nil
		}
	}
	return screens, err
}

// anywhereBudget is a second or so.
const anywhereBudget = 1 << 24

// A goal is one way for a screen to win: so many of some symbols, anywhere.
type goal struct {
	counted engine.SymbolSet
	least   int
	byReels bool
	// anchors, if set, are the symbols of which the win needs one.
	anchors engine.SymbolSet
}

// A progress has a byte for each of some goals: twice its count so far, up to what it needs, and 1 once it has an anchor.
type progress [12]uint8

// countAnywhere counts the winning screens of a game whose wins lie anywhere, or returns nil. Few symbols can win
// at once, so it adds the screens that meet one goal, takes off those that meet two, adds those that meet three, and so on.
func countAnywhere(b *budget, table *engine.Table, r *engine.Rules, free bool) *census {
	goals := goalsOf(r)
	strips, _ := table.ReelsOf(free)
	all, reels := &census{weight: 1}, make([][]view, len(strips))
	for col, strip := range strips {
		views, err := viewsOf(r, col, strip, table.Spinner(free).Stops(col))
		if err != nil {
			return nil
		}
		var weight float64
		for _, v := range views {
			weight += v.weight
		}
		reels[col], all.weight = views, all.weight*weight
	}
	if goals == nil || all.weight >= 1<<53 {
		return nil
	}
	var alternate func(met, left []goal) int64
	alternate = func(met, left []goal) (screens int64) {
		var possible []goal
		for _, g := range left {
			if both := meetAll(b, reels, append(slices.Clip(met), g)); both > 0 {
				screens, possible = screens+both, append(possible, g)
			}
		}
		for i, g := range possible {
			screens -= alternate(append(slices.Clip(met), g), possible[i+1:])
		}
		return screens
	}
	if all.hits = float64(alternate(nil, goals)); b.check() != nil {
		return nil
	}
	return all
}

// goalsOf is nil unless a win depends on counts alone.
func goalsOf(r *engine.Rules) (goals []goal) {
	if r.Evaluator != engine.Anywhere || r.Large.Rows > 0 || drawsFactors(r) ||
		slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return w.Expands != engine.NoSpread }) {
		return nil
	}
	for sym := range engine.Symbol(len(r.Symbols)) {
		g := goal{counted: 1 << sym, least: r.ShortestRun(sym), anchors: 1 << sym}
		for _, w := range r.Wilds {
			if w.Except.Has(sym) {
				continue
			}
			if g.counted |= 1 << w.Symbol; w.Alone {
				g.anchors |= 1 << w.Symbol
			}
		}
		if g.least > 0 {
			goals = append(goals, g)
		}
	}
	for i := range r.Scatters {
		s := &r.Scatters[i]
		switch least := slices.IndexFunc(s.Pays[:], func(pay int64) bool { return pay > 0 }); {
		case least < 0:
		case s.Count == engine.ByRun || s.Unless != engine.NoSymbol:
			return nil
		default:
			goals = append(goals, goal{counted: 1<<s.Symbol | s.With, least: least, byReels: s.Count == engine.ByReels})
		}
	}
	return goals
}

// meetAll counts the screens that meet all of some goals.
func meetAll(b *budget, reels [][]view, goals []goal) int64 {
	var done progress
	if len(goals) > len(done) {
		b.left = -1
		return 0
	}
	// toCome has, by reel, the most that it and those after it add to all the counts together.
	onReels, toCome := make([]map[progress]int64, len(reels)), make([]int, len(reels)+1)
	for col, views := range slices.Backward(reels) {
		onReels[col] = map[progress]int64{}
		for i := range views {
			here, adds := progressOf(&views[i], goals)
			onReels[col][here] += int64(views[i].weight)
			toCome[col] = max(toCome[col], toCome[col+1]+adds)
		}
	}
	screens := map[progress]int64{{}: 1}
	for col, onReel := range onReels {
		if !b.spend(float64(len(reels[col]) + len(screens)*len(onReel))) {
			return 0
		}
		next := map[progress]int64{}
		for before, ways := range screens {
			for here, more := range onReel {
				lacks := 0
				for i, g := range goals {
					here[i] = 2*min(before[i]/2+here[i]/2, uint8(g.least)) | (before[i]|here[i])&1
					lacks += g.least - int(here[i]/2)
				}
				if lacks <= toCome[col+1] {
					next[here] += ways * more
				}
			}
		}
		screens = next
	}
	for i, g := range goals {
		done[i] = uint8(2*g.least) | uint8(oneIf(g.anchors != 0))
	}
	return screens[done]
}

func progressOf(v *view, goals []goal) (p progress, adds int) {
	for i, g := range goals {
		var count int64
		for _, cell := range v.cells[:v.draw.Height] {
			count += oneIf(g.counted.Has(cell.symbol - 1))
		}
		if g.byReels {
			count = min(count, 1)
		}
		p[i], adds = uint8(2*count+oneIf(v.shows&g.anchors != 0)), adds+int(count)
	}
	return p, adds
}
