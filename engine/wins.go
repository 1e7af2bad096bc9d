package engine

// A hit is wins of one symbol, length and factor in compact form: some lines
// of one bank, all the ways, a cluster, or a screen's scatters.
type hit struct {
	symbol      Symbol
	count, bank uint8
	kind        hitKind
	factor      int32
	lines       lineSet // if any
	cells       cellSet // all of them, or with lines, a mask for each line's own
	// pay is at the smallest bet, before the step's multiplier. It is of one line and
	// without the factor until [rules.settle] makes it of them all.
	pay int64
}

type hitKind uint8

const (
	runHit     hitKind = iota // or any other win of an evaluator
	reverseHit                // from the last reel
	scatterHit
	expansionHit
	multiplierHit
	prizeHit
	cashHit
	fullScreenHit
)

// A verdict is what one screen is worth.
type verdict struct {
	hits []hit
	pay  int64   // the sum over hits
	gone cellSet // what a cascade takes away; empty when the spin is over

	// The free spins that it brings, before the round's limit on them: so many, and a draw from each of these.
	award   int
	drawn   []*Weights
	bonuses []bonus
}

func (v *verdict) clear() {
	v.hits, v.pay, v.gone, v.award, v.drawn, v.bonuses = v.hits[:0], 0, 0, 0, v.drawn[:0], v.bonuses[:0]
}

// add returns the new hit, for the rest to be filled in.
func (v *verdict) add(sym Symbol, count int, cells cellSet, pay int64) *hit {
	v.hits = append(v.hits, hit{})
	h := &v.hits[len(v.hits)-1]
	h.symbol, h.count, h.factor, h.cells, h.pay = sym, uint8(count), 1, cells, pay
	return h
}

// addSettled is add for a win whose pay is final.
func (v *verdict) addSettled(kind hitKind, sym Symbol, count int, cells cellSet, pay int64) *hit {
	h := v.add(sym, count, cells, pay)
	h.kind, v.pay = kind, v.pay+pay
	return h
}

// judge overwrites v, reusing its memory, with the verdict on a spin's screen.
func (r *rules) judge(v *verdict, s *screen, screenNo int, free bool) {
	v.clear()
	contenders, reached := s.contenders, r.reached(s.counts)
	if r.spreaders != 0 {
		r.spread(s)
	}
	if reached&wakeLane != 0 {
		contenders |= r.woken
	}
	if contenders != 0 {
		switch r.Evaluator {
		case Lines:
			r.judgeLines(v, s, contenders)
		case Ways:
			r.judgeWays(v, s, contenders)
		case Anywhere, Clusters:
			r.judgeCounts(v, s)
		}
		if len(v.hits) > 0 {
			r.settle(v, s)
		}
	}
	if reached&scatterLanes != 0 && (screenNo == 0 || r.Cascade.ScattersEveryScreen) {
		r.judgeScatters(v, s, free)
	}
}

// settle multiplies an evaluator's hits, adds them up, and notes their cells.
func (r *rules) settle(v *verdict, s *screen) {
	if r.FullReels.Symbols != 0 || r.MultiplierCells.Multipliers != nil {
		r.applyScreenFactors(v, s)
	}
	for i := range v.hits {
		h := &v.hits[i]
		if h.factor > 1 {
			h.pay = clippedProduct(h.pay, int64(h.factor))
		}
		h.pay *= int64(max(h.lines.count(), 1))
		if v.pay += h.pay; r.Cascade.Enabled {
			v.gone |= r.cellsOf(h)
		}
	}
}

func (r *rules) cellsOf(h *hit) cellSet {
	if h.lines == 0 {
		return h.cells
	}
	return r.banks[h.bank].cellsOf(h.lines) & h.cells
}

// matching returns the rows that count for a symbol or group.
func (p *payer) matching(w *window, sym Symbol) rowSet {
	if p.simple {
		return w.matching(sym)
	}
	return w.shown.rowsIn(p.own | p.standIns)
}

// matching is that of a simple payer, and small enough to be inlined.
func (w *window) matching(sym Symbol) rowSet { return w.shown.rowsOf(sym) | w.wilds }
