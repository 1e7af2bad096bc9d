package stripgen

import (
	"fmt"
	"math"

	"github.com/slotd/slotd/engine"
)

// An upset is a win that falls more often than the same win of a symbol that pays less for it.
type upset struct {
	dear, cheap engine.Symbol
	count       int
	times       float64
}

func (u upset) describe(r *engine.Rules) string {
	return fmt.Sprintf("%d of %s fall %.3g times as often as %d of %s", u.count, r.Symbols[u.dear], u.times, u.count, r.Symbols[u.cheap])
}

// upsets lists those of a set of reels, among the symbols that have no role but to pay.
func (f *frame) upsets(reels engine.Reels) (found []upset) {
	if !f.dearerRarer {
		return nil
	}
	r := f.rules
	chances := make([][]float64, len(r.Symbols))
	for sym := range engine.Symbol(len(r.Symbols)) {
		if r.WildOf(sym) == nil && r.ScatterOf(sym) == nil && r.ShortestRun(sym) > 0 {
			chances[sym] = winChances(r, reels, sym)
		}
	}
	for dear, ofDear := range chances {
		for cheap, ofCheap := range chances {
			for count := range min(len(ofDear), len(ofCheap)) {
				pay := r.PaysByCount[cheap][count]
				if pay > 0 && pay < r.PaysByCount[dear][count] && ofCheap[count] > 0 && ofDear[count] > ofCheap[count]*(1+1e-9) {
					found = append(found, upset{engine.Symbol(dear), engine.Symbol(cheap), count, ofDear[count] / ofCheap[count]})
				}
			}
		}
	}
	return found
}

// disorder is 0 without upsets, and grows with them.
func (f *frame) disorder(reels engine.Reels) (sum float64) {
	for _, u := range f.upsets(reels) {
		sum += math.Log(u.times)
	}
	return sum
}

// winChances says, by count, how often a first screen has at least so many of a symbol, with the wilds as they land.
func winChances(r *engine.Rules, reels engine.Reels, sym engine.Symbol) []float64 {
	serving := engine.SymbolSet(1) << sym
	for _, w := range r.Wilds {
		if !w.Except.Has(sym) {
			serving |= 1 << w.Symbol
		}
	}
	if r.Evaluator == engine.Lines || r.Evaluator == engine.Ways {
		return runChances(r, reels, serving)
	}
	return cellChances(r, reels, serving, r.ShortestRun(sym))
}

// runChances goes by one line or way, from each reel on which a run may start.
func runChances(r *engine.Rules, reels engine.Reels, serving engine.SymbolSet) []float64 {
	shares, chances := make([]float64, r.Cols), make([]float64, r.Cols+1)
	for col, strip := range reels {
		shares[col] = float64(cellsOf(strip, serving)) / float64(len(strip))
	}
	for start := range shares {
		chance := 1.0
		for i, share := range shares[start:] {
			chance *= share
			if start == 0 || r.Direction == engine.FromAnyReel || r.Direction == engine.FromBothSides && start+i == r.Cols-1 {
				chances[i+1] += chance
			}
		}
	}
	return chances
}

// cellChances goes by the whole screen, and up to one count: a win anywhere is mostly of its least.
func cellChances(r *engine.Rules, reels engine.Reels, serving engine.SymbolSet, most int) []float64 {
	atLeast := make([]float64, most+1)
	atLeast[0] = 1
	for col, strip := range reels {
		height := r.Height(col)
		stops, shown := make([]float64, height+1), 0
		for cell := range len(strip) + height - 1 {
			if serving.Has(strip[cell%len(strip)]) {
				shown++
			}
			if stop := cell + 1 - height; stop >= 0 {
				if stops[shown]++; serving.Has(strip[stop]) {
					shown--
				}
			}
		}
		for count := most; count > 0; count-- {
			var sum float64
			for here, ways := range stops {
				sum += ways * atLeast[max(count-here, 0)]
			}
			atLeast[count] = sum / float64(len(strip))
		}
	}
	return atLeast
}

func cellsOf(strip []engine.Symbol, set engine.SymbolSet) (cells int) {
	for _, sym := range strip {
		if set.Has(sym) {
			cells++
		}
	}
	return cells
}
