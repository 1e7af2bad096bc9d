package engine

import (
	"iter"
	"slices"
)

// A Start is all the chance in one spin's screens: after it, the cascade is determined.
// With refill "strip" the cursors are unused.
type Start struct{ Stops, Cursors Positions }

// Spin is what one spin comes to, with its cascades.
type Spin struct {
	// Screens is at least 1. More than [MaxSteps] means that the cascade was still going on.
	Screens int
	// Award is the free spins won, before the round's limit on them, and apart from numbers that are drawn.
	Award int
	// Hit is whether its first screen wins.
	Hit bool
}

// An Ending is what a spin's screens have won, and all that decides what it goes on to draw. Amounts are at the smallest bet.
type Ending struct {
	// Pay is the screens' wins and Expansion the chosen symbol's, with no multiplier of the spin, of the free spins or of multiplier symbols.
	Pay, Expansion int64
	// Award is as in [Spin], and Cash the cells that start hold and win, if they do.
	Award, Cash int
	// Multipliers counts the multiplier symbols on each reel of the last screen, if there is a win to multiply.
	// Where each cell has its own value, all are counted on the first reel.
	Multipliers [maxCols]uint8
	// Awards has two bytes for each number of free spins that is drawn: a place in [Rules.Scatters], and one in its Spins.
	// Bonuses has that place and the picks. They are strings so that endings can be compared.
	Awards, Bonuses string
}

// A ReelDraw is what is drawn for a reel beside its stop.
type ReelDraw struct {
	Height int
	// Factors has, by row, the multiplier of a wild that draws one.
	Factors [maxRows]int64
}

// ScreenWin is the wins of one symbol and count on a screen: so many lines, ways or clusters, and what they pay with the factors of wilds.
type ScreenWin struct {
	Symbol     Symbol
	Count      int
	Times, Pay int64
}

// A Spinner plays single spins from chosen starts, for those who count them all. What a spin
// would go on to draw, such as a multiplier or a bonus, it takes at its mean. It applies no cap,
// keeps nothing from spin to spin, and is not safe for concurrent use. See [Table.WhyNotEnumerable].
type Spinner struct {
	// Sources has the wins of all of its spins.
	Sources Sources
	// Awards has how many of them award each number of free spins above 0.
	Awards map[int]float64

	// FirstOnly ends each spin at its first screen, even if it would cascade.
	FirstOnly bool
	// Chosen is the symbol that expands in free spins. With [NoSymbol], each is taken by its chance.
	Chosen Symbol
	// Draws, if set, is laid over each reel of the first screen. That screen then needs nothing of [Table.WhyNotEnumerable].
	Draws []ReelDraw

	rules *rules
	set   *reelSet
	free  bool
	// mostCounts has, by reel, the most that it and the reels after it can show.
	mostCounts         [maxCols + 1]lanes
	factor, symbolMean float64

	screen  screen
	verdict verdict
	drawn   []*Weights
	bonuses []bonus
	ending  Ending
}

// Spinner returns a spinner of the table's main spins, or of its free spins.
func (t *Table) Spinner(free bool) *Spinner {
	set := t.reelSet(free)
	r := set.rules
	s := &Spinner{Awards: map[int]float64{}, rules: r, set: set, free: free, factor: r.MeanSpinFactor(free), symbolMean: r.MultiplierSymbol.Values.Mean()}
	s.Chosen = NoSymbol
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
	if s.Chosen != NoSymbol {
		return s.spinWith(s.Chosen, from, 1)
	}
	for sym, chance := range s.rules.Chosen.Symbols.All() {
		spin = s.spinWith(Symbol(sym), from, chance)
	}
	return spin
}

func (s *Spinner) spinWith(chosen Symbol, from *Start, chance float64) Spin {
	r := s.rules
	if !r.Chosen.LineWins {
		s.screen.barred = setOf(chosen)
	}
	spin := s.spin(from, chance)
	s.ending.Expansion = r.PaysByCount[chosen][r.landed(&s.screen, setOf(chosen)).reelCount()] * int64(len(r.Paylines))
	s.Sources.count(Expansion, chosen, chance*s.multiplier(0)*float64(s.ending.Expansion))
	return spin
}

func (s *Spinner) spin(from *Start, chance float64) (spin Spin) {
	r, v, stops, cursors := s.rules, &s.verdict, from.Stops, from.Cursors
	if r.Large.link(&stops); r.Cascade.RefillFromStop {
		cursors = stops
	}
	if s.screen.land(s.set, &stops); s.Draws != nil {
		s.layDraws()
	}
	s.screen.spots.clear()
	s.drawn, s.bonuses, s.ending.Pay = s.drawn[:0], s.bonuses[:0], 0
	var won float64
	for spin.Screens < MaxSteps {
		screenNo := spin.Screens
		r.judge(v, &s.screen, screenNo, s.free)
		if spin.Screens, spin.Award = screenNo+1, spin.Award+v.award; len(v.hits)+len(v.drawn)+len(v.bonuses) > 0 {
			won += s.value(screenNo, chance)
			spin.Hit = spin.Hit || screenNo == 0 && v.pay > 0
		}
		if v.gone == 0 || s.FirstOnly {
			s.finish(spin, won, chance)
			return spin
		}
		r.cascade(&s.screen, v.gone, s.set.refill, &cursors)
		s.screen.spots.mark(r.MultiplierCells.Multipliers)
	}
	spin.Screens++
	return spin
}

func (s *Spinner) layDraws() {
	for col := range s.Draws {
		draw, w := &s.Draws[col], &s.screen.reels[col]
		if draw.Height < s.rules.Height(col) {
			s.rules.fill(w, col, w.cells.with(allRows<<draw.Height, blank))
		}
		copy(s.screen.values[placeOf(0, col):], draw.Factors[:])
	}
	s.rules.summarize(&s.screen)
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
	s.drawn, s.bonuses = append(s.drawn, v.drawn...), append(s.bonuses, v.bonuses...)
	s.ending.Pay = min(s.ending.Pay+clippedProduct(v.pay, s.rules.Cascade.rung(screenNo)), MaxWin)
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
	if s.ending.Award = spin.Award; spin.Award+len(s.drawn) > 0 {
		addAwards(s.Awards, spin.Award, s.drawn, chance)
	}
}

// Ending returns that of the last spin.
func (s *Spinner) Ending() Ending {
	r, e := s.rules, s.ending
	if r.reached(s.screen.counts)&cashLane != 0 {
		e.Cash = r.landed(&s.screen, setOf(r.HoldAndWin.Symbol)).count()
	}
	if m := &r.MultiplierSymbol; m.Symbol != NoSymbol && e.Pay+e.Expansion > 0 {
		for at := range r.landed(&s.screen, setOf(m.Symbol)).all() {
			if m.ByReel {
				e.Multipliers[at.col()]++
			} else {
				e.Multipliers[0]++
			}
		}
	}
	for i := range r.Scatters {
		scatter := &r.Scatters[i]
		for _, b := range s.bonuses {
			if b.scatter == scatter {
				e.Bonuses += string([]byte{byte(i), byte(b.picks)})
			}
		}
		for _, spins := range s.drawn {
			for count := range scatter.Spins {
				if spins == &scatter.Spins[count] {
					e.Awards += string([]byte{byte(i), byte(count)})
				}
			}
		}
	}
	return e
}

// Wins yields those of the last screen that was judged, apart from the scatters'.
func (s *Spinner) Wins() iter.Seq[ScreenWin] {
	return func(yield func(ScreenWin) bool) {
		for _, h := range s.verdict.hits {
			if h.kind == scatterHit {
				continue
			}
			win := ScreenWin{h.symbol, int(h.count), int64(max(h.lines.count(), 1)), h.pay / s.rules.fullReelsFactor(&s.screen)}
			for col := 0; s.rules.Evaluator == Ways && col < s.rules.Cols; col++ {
				win.Times *= int64(max(h.cells.rows(col).count(), 1))
			}
			if !yield(win) {
				return
			}
		}
	}
}

func (s *Sources) count(phase Phase, sym Symbol, won float64) {
	s.ByPhase[phase] += won
	s.BySymbol[sym%maxSymbols] += won
}
