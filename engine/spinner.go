package engine

import "slices"

// A Start is all the chance in one spin's screens: after it, the cascade is determined.
// With refill "strip" the cursors are unused.
type Start struct{ Stops, Cursors Positions }

// Spin is what one spin comes to, with its cascades.
type Spin struct {
	// Screens is at least 1. More than [MaxSteps] means that the cascade was still going on.
	Screens int
	// Award is the free spins won, before the round's limit on them, and apart from numbers that are drawn.
	Award int
}

// A Spinner plays single spins from chosen starts, for those who count them all. What a spin
// would go on to draw, such as a multiplier or a bonus, it takes at its mean. It applies no cap,
// keeps nothing from spin to spin, and is not safe for concurrent use. See [Table.WhyNotEnumerable].
type Spinner struct {
	// Sources has the wins of all of its spins.
	Sources Sources
	// Awards has how many of them award each number of free spins above 0.
	Awards map[int]float64

	rules *rules
	set   *reelSet
	free  bool
	// mostCounts has, by reel, the most that it and the reels after it can show.
	mostCounts         [maxCols + 1]lanes
	factor, symbolMean float64

	screen  screen
	verdict verdict
	drawn   []*Weights
}

// Spinner returns a spinner of the table's main spins, or of its free spins.
func (t *Table) Spinner(free bool) *Spinner {
	set := t.reelSet(free)
	r := set.rules
	s := &Spinner{Awards: map[int]float64{}, rules: r, set: set, free: free, factor: r.MeanSpinFactor(free), symbolMean: r.MultiplierSymbol.Values.Mean()}
	for col := r.Cols - 1; col >= 0; col-- {
		for lane := lanes(0xff); lane != 0; lane <<= 8 {
			var most lanes
			for _, w := range set.windows[col] {
				most = max(most, w.counts&lane)
			}
			s.mostCounts[col] += s.mostCounts[col+1]&lane + most
		}
	}
	return s
}

// MeanSpinFactor returns what the multipliers of a spin and of the free spins come to on average.
func (r *Rules) MeanSpinFactor(free bool) float64 {
	if free {
		return r.In(free).SpinMultiplier.Mean() * r.FreeMultiplier.Mean()
	}
	return r.SpinMultiplier.Mean()
}

// WhyNotEnumerable says what a [Spinner] would get wrong about one kind of spin, or nothing.
func (t *Table) WhyNotEnumerable(free bool) string {
	r := t.reelSet(free).rules
	switch {
	case r.HeightsDrawn():
		return "the reels' heights are drawn"
	case slices.ContainsFunc(r.carriers[:], func(set SymbolSet) bool { return set&r.wilds != 0 }):
		return "the wilds' multipliers are drawn"
	}
	return ""
}

// Stops returns how many of a reel's stops make a difference.
func (s *Spinner) Stops(col int) int {
	if s.rules.Large.follows(col) || slices.Contains(s.rules.WildReels, col) {
		return 1
	}
	return len(s.set.landing[col])
}

// Barren reports whether the first reels, at these stops, rule out any win or
// award whatever the others show. It may miss such a case, but never invents one.
func (s *Spinner) Barren(stops *Positions, reels int) bool {
	if !s.rules.lossesShow || s.chooses() {
		return false
	}
	sum := s.set.summaryAt(stops, reels)
	return sum.contenders == 0 && s.rules.reached(sum.counts+s.mostCounts[reels])&^jackpotLane == 0
}

func (s *Spinner) chooses() bool { return s.free && !s.rules.Chosen.Symbols.IsZero() }

// Spin plays a spin, and adds to Sources and Awards.
func (s *Spinner) Spin(from *Start) (spin Spin) {
	if !s.chooses() {
		return s.spin(from, 1)
	}
	r := s.rules
	for value, chance := range r.Chosen.Symbols.All() {
		sym := Symbol(value)
		if !r.Chosen.LineWins {
			s.screen.barred = setOf(sym)
		}
		spin = s.spin(from, chance)
		pay := r.PaysByCount[sym][r.landed(&s.screen, setOf(sym)).reelCount()] * int64(len(r.Paylines))
		s.Sources.count(Expansion, sym, chance*s.multiplier(0)*float64(pay))
	}
	return spin
}

func (s *Spinner) spin(from *Start, chance float64) (spin Spin) {
	r, v, stops, cursors := s.rules, &s.verdict, from.Stops, from.Cursors
	if r.Large.link(&stops); r.Cascade.RefillFromStop {
		cursors = stops
	}
	s.screen.land(s.set, &stops)
	s.screen.spots.clear()
	s.drawn = s.drawn[:0]
	var won float64
	for spin.Screens < MaxSteps {
		screenNo := spin.Screens
		r.judge(v, &s.screen, screenNo, s.free)
		if spin.Screens, spin.Award = screenNo+1, spin.Award+v.award; len(v.hits)+len(v.drawn)+len(v.bonuses) > 0 {
			won += s.value(screenNo, chance)
		}
		if v.gone == 0 {
			s.finish(spin, won, chance)
			return spin
		}
		r.cascade(&s.screen, v.gone, s.set.refill, &cursors)
		s.screen.spots.mark(r.MultiplierCells.Multipliers)
	}
	spin.Screens++
	return spin
}

// value counts what a screen brings, and returns its wins.
func (s *Spinner) value(screenNo int, chance float64) float64 {
	v, weight := &s.verdict, chance*s.multiplier(screenNo)
	for i := range v.hits {
		s.Sources.count(phaseOf(screenNo, s.free), v.hits[i].symbol, weight*float64(v.hits[i].pay))
	}
	for _, b := range v.bonuses {
		s.Sources.count(Bonus, b.scatter.Symbol, chance*b.mean())
	}
	s.drawn = append(s.drawn, v.drawn...)
	return weight * float64(v.pay)
}

func (s *Spinner) multiplier(screenNo int) float64 {
	factor := float64(s.rules.Cascade.rung(screenNo)) * s.factor
	if !s.rules.MultiplierSymbol.WholeSpin {
		factor *= s.symbolsFactor()
	}
	return factor
}

func (s *Spinner) symbolsFactor() float64 {
	if s.symbolMean == 0 {
		return 1
	}
	return max(1, s.symbolMean*float64(s.rules.landed(&s.screen, setOf(s.rules.MultiplierSymbol.Symbol)).count()))
}

func (s *Spinner) finish(spin Spin, won, chance float64) {
	r := s.rules
	if r.MultiplierSymbol.WholeSpin && won > 0 {
		s.Sources.count(multipliedIn(s.free), r.MultiplierSymbol.Symbol, won*(s.symbolsFactor()-1))
	}
	if r.reached(s.screen.counts)&cashLane != 0 {
		s.Sources.count(Respin, r.HoldAndWin.Symbol, chance*r.meanRespins(&s.screen))
	}
	if spin.Award+len(s.drawn) > 0 {
		addAwards(s.Awards, spin.Award, s.drawn, chance)
	}
}

func (s *Sources) count(phase Phase, sym Symbol, won float64) {
	s.ByPhase[phase] += won
	s.BySymbol[sym%maxSymbols] += won
}
