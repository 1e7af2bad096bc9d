package engine

import "slices"

// A reelSet is what one kind of spin runs on, with every default resolved.
type reelSet struct {
	rules   *rules
	landing Reels      // gives the first screen
	windows [][]window // of landing, by reel and stop, at the reel's greatest height
	refill  Reels      // fills the gaps of a cascade
}

func (r *rules) newReelSet(landing, cascadeReels Reels) reelSet {
	set := reelSet{rules: r, landing: r.withWildReels(landing)}
	if set.refill = set.landing; cascadeReels != nil && !r.Cascade.RefillFromStop {
		set.refill = r.withWildReels(cascadeReels)
	}
	for col, strip := range set.landing {
		tall := 1
		if r.Large.Has(col) {
			strip, tall = set.landing[r.Large.First], r.Large.Rows
		}
		windows := make([]window, len(strip))
		for stop := range strip {
			cells := blankColumn
			for row := r.Height(col) - 1; row >= 0; row-- {
				cells = cells<<8 | column(strip[(stop+row/tall)%len(strip)])
			}
			r.fill(&windows[stop], col, cells)
			r.narrow(&windows[stop], col)
		}
		set.windows = append(set.windows, windows)
	}
	return set
}

func (r *rules) withWildReels(reels Reels) Reels {
	reels = slices.Clone(reels)
	for _, col := range r.WildReels {
		reels[col] = slices.Repeat([]Symbol{r.Wild}, len(reels[col]))
	}
	return reels
}

// narrow keeps the cells that no line passes through out of a window's summary, so that more screens are known to lose.
func (r *rules) narrow(w *window, col int) {
	if r.offLines[col] == 0 || r.spreaders != 0 {
		return
	}
	var onLines window
	r.fill(&onLines, col, w.shown.with(r.offLines[col], blank))
	w.contenders, w.counts = onLines.contenders, w.counts&^wakeLane|onLines.counts&wakeLane
}

// summaryAt returns the summary of the first reels at these stops.
func (set *reelSet) summaryAt(stops *Positions, reels int) summary {
	sum := emptySummary
	for col, windows := range set.windows[:reels] {
		sum = sum.and(windows[stops[col]].summary)
	}
	return sum
}
