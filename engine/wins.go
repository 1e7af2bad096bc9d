package engine

// A hit is one win in compact form.
type hit struct {
	symbol symbol
	count  int
	cells  cellSet
	pay    int64 // at the smallest bet, before the multiplier
}

// A verdict is what one screen is worth.
type verdict struct {
	hits  []hit
	pay   int64   // the sum over hits
	gone  cellSet // what a cascade takes away; empty when the spin is over
	award int     // free spins, before the round's limit on them
}

func (v *verdict) add(h hit) {
	v.hits = append(v.hits, h)
	v.pay += h.pay
}

// judge overwrites v, reusing its memory, with the verdict on a spin's screen.
func (r *rules) judge(v *verdict, s *screen, screenNo int, free bool) {
	*v = verdict{hits: v.hits[:0]}
	if r.paysWays() {
		r.judgeWays(v, s)
	} else {
		r.judgeLines(v, s)
	}
	if r.cascade.enabled {
		for _, h := range v.hits {
			v.gone |= h.cells
		}
	}
	if r.scatter != noSymbol && (screenNo == 0 || r.cascade.scattersEveryScreen) {
		r.judgeScatters(v, s, free)
	}
}

func (r *rules) judgeLines(v *verdict, s *screen) {
	for i := range r.paylines {
		line := &r.paylines[i]
		if sym, count, pay := r.bestRun(s, line); pay > 0 {
			v.add(hit{sym, count, line.cells(count), pay})
		}
	}
}

// bestRun returns the better of a line's two readings: its leading wilds by
// themselves, or standing in for the symbol after them.
func (r *rules) bestRun(s *screen, line *payline) (sym symbol, count int, pay int64) {
	wilds := s.run(line, r.cols, r.wild, noSymbol)
	if wilds > 0 {
		pay = r.pays[r.wild][wilds]
	}
	if wilds < r.cols {
		// A scatter has no entry in pays, so standing in for one earns nothing.
		sym = s[wilds][line[wilds]]
		if count = s.run(line, r.cols, sym, r.wild); r.pays[sym][count] > pay {
			return sym, count, r.pays[sym][count]
		}
	}
	return r.wild, wilds, pay
}

func (r *rules) judgeWays(v *verdict, s *screen) {
	// The first reel has no wild, so only the symbols on it can start a way.
	var judged uint64
	for _, sym := range s[0][:r.rows] {
		if judged&(1<<sym) != 0 {
			continue
		}
		judged |= 1 << sym
		if h := r.waysOf(s, sym); h.pay > 0 {
			v.add(h)
		}
	}
}

func (r *rules) waysOf(s *screen, sym symbol) hit {
	h, ways := hit{symbol: sym}, int64(1)
	for ; h.count < r.cols; h.count++ {
		matches := s.find(sym, h.count, r.rows) | s.find(r.wild, h.count, r.rows)
		if matches == 0 {
			break
		}
		h.cells |= matches
		ways *= int64(matches.len())
	}
	h.pay = ways * r.pays[sym][h.count]
	return h
}

func (r *rules) judgeScatters(v *verdict, s *screen, free bool) {
	var cells cellSet
	for col := range r.cols {
		cells |= s.find(r.scatter, col, r.rows)
	}
	count := cells.len()
	pay := r.scatterPays[count]
	if !free || r.freeSpins.retrigger {
		v.award = int(r.freeSpins.awards[count])
	}
	removed := r.cascade.scattersEveryScreen && (pay > 0 || v.award > 0)
	if removed {
		v.gone |= cells
	}
	// Scatters that go without paying are listed too, so that a player's page
	// can show every cell that leaves.
	if pay > 0 || removed {
		v.add(hit{r.scatter, count, cells, pay})
	}
}
