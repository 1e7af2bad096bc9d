package stripgen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/slotd/slotd/engine"
)

// draft makes strips by rule of thumb: the more a symbol pays, the rarer it is.
func (s *search) draft() (reels engine.Reels, err error) {
	for col := range s.rules.Cols {
		strip, ok := s.draftStrip(col)
		for tries := 1; !ok; tries++ {
			if tries == 20 {
				return nil, fmt.Errorf("found no order for reel %d that keeps the strips' maxStack and minGap: loosen them, or allow longer strips", col+1)
			}
			strip, ok = s.draftStrip(col)
		}
		reels = append(reels, strip)
	}
	return reels, nil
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
	return strip, s.spreadOut(strip)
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

// spreadOut swaps cells until none is crowded, and reports whether it got there.
func (s *search) spreadOut(strip []engine.Symbol) bool {
	crowded := s.style.frame.crowding(strip)
	for tries := 0; crowded > 0 && tries < 100*len(strip); tries++ {
		i, j := s.random.IntN(len(strip)), s.random.IntN(len(strip))
		strip[i], strip[j] = strip[j], strip[i]
		if now := s.style.frame.crowding(strip); now <= crowded {
			crowded = now
		} else {
			strip[i], strip[j] = strip[j], strip[i]
		}
	}
	return crowded == 0
}
