package stripgen

import (
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A trigger is what every first screen of a bought feature must show. Other reels have the zero value.
type trigger struct {
	symbol engine.Symbol
	reels  []quota
}

// A quota is so many cells in every so many of a strip.
type quota struct{ cells, every int }

// alwaysStart shares the cells that start a feature out among the reels, from the left, and makes room for them.
func (f *frame) alwaysStart(feature engine.Feature) error {
	r := f.rules
	sym, need, counting := starter(r, feature)
	own := &f.symbols[sym]
	f.trigger = trigger{sym, make([]quota, r.Cols)}
	for layer := 1; need > 0 && layer <= r.Rows && (layer == 1 || counting == engine.ByCells); layer++ {
		for col := 0; col < r.Cols && need > 0; col++ {
			if height := leastHeight(r, col); own.reels[col] && layer <= height && !r.Large.Has(col) && !slices.Contains(r.WildReels, col) {
				f.trigger.reels[col], need = quota{layer, height}, need-1
			} else if counting == engine.ByRun {
				break
			}
		}
	}
	if need > 0 {
		return fmt.Errorf("the reels that may hold %s cannot show enough of it on every screen", r.Symbols[sym])
	}
	for col := range f.trigger.reels {
		q := &f.trigger.reels[col]
		if q.cells > 0 && counting == engine.ByRun && r.Evaluator == engine.Lines {
			q.cells = q.every // In any one row, it could miss every line.
		}
		f.makeRoom(col, *q)
	}
	if feature == engine.FreeSpinFeature && r.Cascade.Enabled && r.Evaluator == engine.Anywhere {
		f.neverWin()
	}
	return nil
}

// neverWin has no reel show a symbol twice, if that is possible and too little to win.
// A cascade on such reels would bring in more scatters, which look as if they should count.
func (f *frame) neverWin() {
	var paying []*symbolFrame
	for sym := range engine.Symbol(len(f.symbols)) {
		switch least := f.rules.ShortestRun(sym); {
		case least > f.rules.Cols:
			paying = append(paying, &f.symbols[sym])
		case least > 0:
			return
		}
	}
	for i := 0; i < len(paying) && len(paying) >= f.rules.Rows+2; i++ {
		paying[i].stack, paying[i].gap = 1, max(paying[i].gap, f.rules.Rows-1)
	}
}

// starter returns the symbol that starts a feature, with how many are needed and how they are counted.
func starter(r *engine.Rules, feature engine.Feature) (engine.Symbol, int, engine.Counting) {
	if feature == engine.HoldAndWinFeature {
		return r.HoldAndWin.Symbol, r.HoldAndWin.Count, engine.ByCells
	}
	s := &r.Scatters[slices.IndexFunc(r.Scatters, func(s engine.Scatter) bool { return s.AwardsSpins() })]
	return s.Symbol, slices.IndexFunc(s.Spins[:], func(spins engine.Weights) bool { return !spins.IsZero() }), s.Count
}

func leastHeight(r *engine.Rules, col int) int {
	if r.Heights == nil {
		return r.Rows
	}
	return int(r.Heights[col].Least())
}

// makeRoom lifts whatever constraints a reel's quota would break.
func (f *frame) makeRoom(col int, q quota) {
	if q.cells == 0 {
		return
	}
	own := &f.symbols[f.trigger.symbol]
	own.most, own.stack, own.gap = engine.MaxStripLength, max(own.stack, q.cells), min(own.gap, max(1, q.every-q.cells))
	if q.cells == q.every {
		for sym := range f.symbols {
			f.symbols[sym].reels[col] = false
		}
		own.reels[col], own.stack = true, engine.MaxStripLength
	}
}

func (t *trigger) on(col int) quota {
	if t.reels == nil {
		return quota{}
	}
	return t.reels[col]
}

// missedStops counts those at which a strip shows less than its quota.
func (t *trigger) missedStops(strip []engine.Symbol, col int) (stops int) {
	q := t.on(col)
	for stop := 0; q.cells > 0 && stop < len(strip); stop++ {
		short := q.cells
		for row := range q.every {
			if strip[(stop+row)%len(strip)] == t.symbol {
				short--
			}
		}
		if short > 0 {
			stops++
		}
	}
	return stops
}

// needs reports whether a draft of a reel has the trigger's symbol in a cell.
func (q quota) needs(cell int) bool { return q.cells > 0 && cell%q.every < q.cells }
