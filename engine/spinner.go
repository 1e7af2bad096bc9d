package engine

// A Start is all the chance in one spin: after it, the cascade is determined.
// With refill "strip" the cursors are unused.
type Start struct{ Stops, Cursors Positions }

// Spin is what one spin comes to, with its cascades.
type Spin struct {
	// Screens is at least 1. More than [MaxSteps] means that the cascade was still going on.
	Screens int
	// Award is the free spins won, before the round's limit on them.
	Award int
}

// A Spinner plays single spins from chosen starts, for those who count them
// all. It applies no cap, and is not safe for concurrent use.
type Spinner struct {
	// Sources has the wins of all of its spins.
	Sources Sources

	rules *rules
	set   *reelSet
	free  bool
	// mostScatters has, by reel, the most that it and the reels after it can show.
	mostScatters [maxCols + 1]int

	screen  screen
	verdict verdict
}

// Spinner returns a spinner of the table's main spins, or of its free spins.
func (t *Table) Spinner(free bool) *Spinner {
	s := &Spinner{rules: t.rules, set: t.reelSet(free), free: free}
	for col := t.rules.Cols - 1; col >= 0; col-- {
		for _, w := range s.set.windows[col] {
			s.mostScatters[col] = max(s.mostScatters[col], s.mostScatters[col+1]+int(w.scatters))
		}
	}
	return s
}

// Barren reports whether the first reels, at these stops, rule out any win or
// award whatever the others show. It may miss such a case, but never invents one.
func (s *Spinner) Barren(stops *Positions, reels int) bool {
	sum := s.set.summaryAt(stops, reels)
	return sum.contenders == 0 && int(sum.scatters)+s.mostScatters[reels] < s.rules.fewestScatters
}

// Spin plays a spin, and adds its wins to Sources.
func (s *Spinner) Spin(from *Start) (spin Spin) {
	r, cursors := s.rules, from.Cursors
	if r.Cascade.RefillFromStop {
		cursors = from.Stops
	}
	s.screen.land(s.set, &from.Stops)
	for screenNo := range MaxSteps {
		r.judge(&s.verdict, &s.screen, screenNo, s.free)
		spin.Award += s.verdict.award
		weight := float64(r.Multiplier(screenNo, s.free))
		s.Sources.ByPhase[phaseOf(screenNo, s.free)] += weight * float64(s.verdict.pay)
		for i := range s.verdict.hits {
			h := &s.verdict.hits[i]
			s.Sources.BySymbol[h.symbol%maxSymbols] += weight * float64(h.pay)
		}
		if s.verdict.gone == 0 {
			spin.Screens = screenNo + 1
			return spin
		}
		r.cascade(&s.screen, s.verdict.gone, s.set.refill, &cursors)
	}
	spin.Screens = MaxSteps + 1
	return spin
}
