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

// draft makes strips by rule of thumb: the more a symbol pays, the rarer it is.
func (s *search) draft() (engine.Reels, error) {
	for range draftTries {
		reels := make(engine.Reels, s.rules.Cols)
		for col := range reels {
			for tries, ok := 0, false; !ok; tries++ {
				if tries == draftTries {
					return nil, cmp.Or(context.Cause(s.ctx),
						fmt.Errorf("found no order for reel %d that keeps the strips' maxStack and minGap: loosen them, or the symbols' counts", col+1))
				}
				reels[col], ok = s.draftStrip(col)
			}
		}
		// Rounds that run to the step limit would make every reading take minutes.
		if probe := s.play(s.table(engine.Mid, reels), sim.Options{Rounds: 200}); probe.run.Endless+probe.run.Cut == 0 {
			return reels, s.err
		}
	}
	return nil, errors.New("in every draft, cascades or free spins go on without end: the paytable wins or retriggers too easily")
}

func (s *search) draftStrip(col int) (strip []engine.Symbol, ok bool) {
	f := &s.style.frame
	room, weights := make([]int, len(f.symbols)), make([]float64, len(f.symbols))
	for sym := range engine.Symbol(len(f.symbols)) {
		fewest, most := f.symbols[sym].counts(col)
		strip = append(strip, slices.Repeat([]engine.Symbol{sym}, fewest)...)
		// Reels that favour different symbols win less often, which is usually what is needed.
		room[sym], weights[sym] = most-fewest, s.commonness(sym)*math.Exp(0.5*s.random.NormFloat64())
	}
	shortest, longest := f.lengths(col)
	for length := shortest + s.random.IntN(longest-shortest+1); len(strip) < length; {
		sym := pick(s.random, weights, room)
		room[sym]--
		strip = append(strip, engine.Symbol(sym))
	}
	s.random.Shuffle(len(strip), func(i, j int) { strip[i], strip[j] = strip[j], strip[i] })
	return strip, s.spreadOut(strip, col)
}

func (s *search) commonness(sym engine.Symbol) float64 {
	if sym == s.rules.Wild || sym == s.rules.Scatter {
		return 0.02
	}
	topPay := float64(s.rules.Pays[sym][s.rules.Cols]) / float64(s.rules.BetStep)
	return math.Pow(1+topPay, -0.3)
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
func (s *search) spreadOut(strip []engine.Symbol, col int) bool {
	f := &s.style.frame
	crowded := f.crowding(strip)
	for tries := 0; crowded > 0 && tries < 40*len(strip) && s.ctx.Err() == nil; tries++ {
		i, j := s.random.IntN(len(strip)), s.random.IntN(len(strip))
		a, b, mustHelp := strip[i], strip[j], 0
		// Replacing spoils the draft's proportions, so it waits until swapping has had its chance.
		if strip[i], strip[j] = b, a; tries > 10*len(strip) && tries%2 == 0 {
			strip[j], strip[i], mustHelp = b, s.anySymbol(), 1
		}
		if now := f.crowding(strip); now <= crowded-mustHelp && f.fitsCounts(strip, col) {
			crowded = now
		} else {
			strip[i], strip[j] = a, b
		}
	}
	return crowded == 0
}
