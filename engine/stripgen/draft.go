package stripgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

const draftTries = 10

// draft makes strips by rule of thumb: the more a symbol pays, the rarer it is. It keeps those of like that fit.
func (s *search) draft(like engine.Reels) (engine.Reels, error) {
	for range draftTries {
		reels := make(engine.Reels, len(s.style.frames)*s.rules.Cols)
		for i := range reels {
			f, col := s.frameOf(i)
			ok := like != nil && f.fits(like[i], col)
			if ok {
				reels[i] = like[i]
			}
			for tries := 0; !ok; tries++ {
				if tries == draftTries {
					return nil, cmp.Or(context.Cause(s.ctx),
						fmt.Errorf("found no order for reel %d that keeps the strips' maxStack and minGap: loosen them, or the symbols' counts", col+1))
				}
				reels[i], ok = s.draftStrip(f, col)
			}
		}
		reels, like = s.sortedOut(reels), nil
		// Rounds that run to the step limit would make every reading take minutes.
		if probe := s.play(engine.Mid, reels, sim.Options{Rounds: 200}); probe.run.Endless+probe.run.Cut == 0 {
			return reels, s.err
		}
	}
	return nil, errors.New("in every draft, cascades or free spins go on without end: the paytable wins or retriggers too easily")
}

func (s *search) draftStrip(f *frame, col int) (strip []engine.Symbol, ok bool) {
	shortest, longest := f.lengths(col)
	length, quota := shortest+s.random.IntN(longest-shortest+1), f.trigger.on(col)
	if quota.cells > 0 && length-length%quota.every >= shortest {
		length -= length % quota.every
	}
	strip = make([]engine.Symbol, length)
	var open []int
	for cell := range strip {
		if strip[cell] = f.trigger.symbol; !quota.needs(cell) {
			open = append(open, cell)
		}
	}
	for i, sym := range s.draftCells(f, col, len(open))[:len(open)] {
		strip[open[i]] = sym
	}
	return strip, s.spreadOut(f, strip, col) && f.fitsCounts(strip, col)
}

// draftCells returns at least so many for a reel, in any order, apart from a trigger's.
func (s *search) draftCells(f *frame, col, count int) (cells []engine.Symbol) {
	room, weights := make([]int, len(f.symbols)), make([]float64, len(f.symbols))
	for sym := range engine.Symbol(len(f.symbols)) {
		if sym == f.trigger.symbol && f.trigger.on(col).cells > 0 {
			continue
		}
		fewest, most := f.symbols[sym].counts(col)
		cells = append(cells, slices.Repeat([]engine.Symbol{sym}, fewest)...)
		// Reels that favour different symbols win less often, which is usually what is needed.
		room[sym], weights[sym] = most-fewest, commonness(f.rules, sym)*math.Exp(0.5*s.random.NormFloat64())
	}
	for len(cells) < count {
		sym := pick(s.random, weights, room)
		room[sym]--
		cells = append(cells, engine.Symbol(sym))
	}
	s.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

func commonness(r *engine.Rules, sym engine.Symbol) float64 {
	if r.WildOf(sym) != nil || r.ScatterOf(sym) != nil || sym == r.Scatter || sym == r.MultiplierSymbol.Symbol {
		return 0.02
	}
	topPay := float64(slices.Max(r.PaysByCount[sym][:])) / float64(r.BetStep)
	return math.Pow(1+topPay, -0.3)
}

// sortingTries bounds the hunt for an order of rarity, which the constraints may not allow.
const sortingTries = 5000

// sortedOut changes cells until dearer symbols are the rarer. No later edit undoes that.
func (s *search) sortedOut(reels engine.Reels) engine.Reels {
	disorder := func(reels engine.Reels) (sum float64) {
		for i := range s.style.frames {
			sum += s.style.frames[i].disorder(s.set(reels, i))
		}
		return sum
	}
	for tries, left := 0, disorder(reels); left > 0 && tries < sortingTries && s.ctx.Err() == nil; tries++ {
		next := s.edited(reels, reach{}, func(strip []engine.Symbol) []engine.Symbol {
			// It copies a cell that is there, so that the rare roles stay rare.
			strip[s.random.IntN(len(strip))] = strip[s.random.IntN(len(strip))]
			return strip
		})
		if now := disorder(next); now < left {
			reels, left = next, now
		}
	}
	return reels
}

// pick chooses by weight among those that have room left, of which there must be one.
func pick(random *rand.Rand, weights []float64, room []int) (chosen int) {
	var sum float64
	for i, weight := range weights {
		if room[i] > 0 {
			if sum += weight; random.Float64()*sum < weight {
				chosen = i
			}
		}
	}
	return chosen
}

// spreadOut swaps and replaces cells until none is crowded, and reports whether it got there.
func (s *search) spreadOut(f *frame, strip []engine.Symbol, col int) bool {
	crowded := f.misplaced(strip, col)
	for tries := 0; crowded > 0 && tries < 40*len(strip) && s.ctx.Err() == nil; tries++ {
		i, j := s.random.IntN(len(strip)), s.random.IntN(len(strip))
		a, b, mustHelp := strip[i], strip[j], 0
		// Replacing spoils the draft's proportions, so it waits until swapping has had its chance.
		if strip[i], strip[j] = b, a; tries > 10*len(strip) && tries%2 == 0 {
			strip[j], strip[i], mustHelp = b, s.anySymbol(), 1
			if f.trigger.reels != nil && strip[i] == f.trigger.symbol {
				strip[i] = a // More of it would change what is bought.
			}
		}
		if now := f.misplaced(strip, col); now <= crowded-mustHelp && f.fitsCounts(strip, col) {
			crowded = now
		} else {
			strip[i], strip[j] = a, b
		}
	}
	return crowded == 0
}
