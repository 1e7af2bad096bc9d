package engine

import "math"

// This file has what the draws after a screen are worth on average, for those who count instead of playing.

// addAwards spreads a chance over the totals that so many spins and some draws can make.
func addAwards(chances map[int]float64, spins int, drawn []*Weights, chance float64) {
	if len(drawn) == 0 {
		chances[spins] += chance
		return
	}
	totals := []float64{chance}
	for _, w := range drawn {
		next := make([]float64, min(len(totals)+int(w.Most()), maxFreeSpins+1))
		for more, p := range w.All() {
			for before, q := range totals {
				next[min(before+int(more), maxFreeSpins)] += p * q
			}
		}
		totals = next
	}
	for more, p := range totals {
		if p > 0 {
			chances[spins+more] += p
		}
	}
}

// mean needs only the chance of reaching each pick, since any box is as likely as another to be opened at it.
func (b bonus) mean() float64 {
	boxes := b.scatter.Boxes
	if boxes == nil {
		return float64(b.picks) * b.scatter.Wheel.Mean()
	}
	var sum float64
	for _, prize := range boxes {
		sum += float64(prize)
	}
	opened, goesOn := 1.0, 1.0
	for closed := len(boxes) - 1; closed > len(boxes)-b.picks; closed-- {
		goesOn *= float64(closed) / float64(closed+b.scatter.Stops)
		opened += goesOn
	}
	return opened * sum / float64(len(boxes))
}

func (r *rules) meanRespins(s *screen) float64 {
	return r.respinMeans[r.landed(s, setOf(r.HoldAndWin.Symbol)).count()]
}

// countRespins returns what hold and win pays on average, by the cash that it starts with.
func (r *rules) countRespins() []float64 {
	hold, cells := &r.HoldAndWin, r.cellCount()
	lands, value := float64(hold.Chance)/certain, hold.Values.Mean()
	means := make([]float64, cells+1)
	means[cells] = float64(cells)*value + float64(hold.FullScreen)
	for held := cells - 1; held >= 0; held-- {
		// Whichever respin first lands cash, the feature starts afresh from there.
		empty := cells - held
		misses, afterLanding, ways := math.Pow(1-lands, float64(empty)), 0.0, 1.0
		for landed := 1; landed <= empty; landed++ {
			ways *= float64(empty-landed+1) / float64(landed)
			afterLanding += ways * math.Pow(lands, float64(landed)) * math.Pow(1-lands, float64(empty-landed)) * means[held+landed]
		}
		ends := math.Pow(misses, float64(hold.Respins))
		means[held] = ends*float64(held)*value + (1-ends)/(1-misses)*afterLanding
	}
	return means
}
