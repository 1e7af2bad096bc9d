package engine

// wildFactorAt returns the factor of the wild that a cell shows.
func (r *rules) wildFactorAt(s *screen, at place) int64 {
	w := &s.reels[at.col()]
	wild := w.shown.at(at.row())
	if factors := &r.wildOf[wild].Multipliers[at.col()]; !factors.Drawn() {
		return factors.Least()
	}
	if w.cells.at(at.row()) != wild {
		at = placeOf(w.cells.rowsOf(wild).top(), at.col())
	}
	return max(s.values[at], 1) // Where nothing is drawn, as in the search for endless cascades, there are no values.
}

// wildFactor returns what the wilds that stand in for a symbol multiply its win by.
func (r *rules) wildFactor(s *screen, sym Symbol, cells cellSet) int64 {
	boosters, all := r.payers[sym%maxSymbols].boosters, int64(1)
	if boosters == 0 {
		return 1
	}
	for at := range cells.all() {
		if !boosters.Has(s.reels[at.col()].shown.at(at.row())) {
			continue
		}
		switch factor := r.wildFactorAt(s, at); {
		case r.WildMultipliers == Product:
			all = times(all, factor)
		case r.WildMultipliers == Highest || all == 1 || factor == 1:
			all = max(all, factor)
		default:
			all += factor
		}
	}
	return all
}

// applyScreenFactors multiplies an evaluator's hits by the full reels and by their multiplier cells.
func (r *rules) applyScreenFactors(v *verdict, s *screen) {
	full := r.fullReelsFactor(s)
	for i := range v.hits {
		h := &v.hits[i]
		factor := times(int64(h.factor), full)
		if ladder := r.MultiplierCells.Multipliers; ladder != nil {
			cells := r.cellsOf(h)
			factor, s.spots.won = times(factor, s.spots.factor(cells, ladder)), s.spots.won|cells
		}
		h.factor = int32(factor)
	}
}

func (r *rules) fullReelsFactor(s *screen) int64 {
	var filled [maxSymbols]uint8
	var most uint8
	for col := 0; col < r.Cols && r.FullReels.Symbols != 0; col++ {
		shown := s.reels[col].shown
		left := ^(shown.rowsOf(blank) | shown.rowsIn(r.FullReels.With))
		fillers := r.FullReels.Symbols
		if left != 0 {
			sym := shown.at(left.top())
			if fillers &= setOf(sym); left&^shown.rowsOf(sym) != 0 {
				continue
			}
		}
		for sym := range fillers.All() {
			filled[sym]++
			most = max(most, filled[sym])
		}
	}
	return max(r.FullReels.Multipliers[most], 1)
}

// spots is the multiplier cells.
type spots struct {
	marked cellSet
	won    cellSet                  // on the screen on show, which marks them once it has gone
	wins   [maxRows * maxCols]uint8 // of each that is marked, less one
}

func (sp *spots) clear() { sp.marked, sp.won = 0, 0 }

func (sp *spots) mark(ladder []int64) {
	for at := range sp.won.all() {
		if sp.marked&(1<<at) == 0 {
			sp.wins[at] = 0
		} else if int(sp.wins[at]) < len(ladder)-1 {
			sp.wins[at]++
		}
	}
	sp.marked, sp.won = sp.marked|sp.won, 0
}

func (sp *spots) factor(cells cellSet, ladder []int64) (sum int64) {
	for at := range (cells & sp.marked).all() {
		if factor := ladder[sp.wins[at]]; factor > 1 {
			sum += factor
		}
	}
	return max(sum, 1)
}
