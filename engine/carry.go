package engine

// This file has what a game that is not plain carries from screen to screen: values on cells, held wilds, and multipliers that last.

// kept is what lasts from one free spin to the next.
type kept struct {
	multiplier int64
	chosen     SymbolSet // one, or none
	rung       int       // of the cascade's multipliers, at the start of the spin
	collected  int64
	stuck      cellSet
}

// stuckWilds has the symbol and the factor of each cell of [kept.stuck].
type stuckWilds [maxRows * maxCols]struct {
	symbol Symbol
	factor int32
}

func (p *play) startFreeSpins() {
	r := p.table.rules
	if !r.Chosen.Symbols.IsZero() {
		if p.kept.chosen = setOf(Symbol(r.Chosen.Symbols.draw(p.second))); !r.Chosen.LineWins {
			p.screen.barred = p.kept.chosen
		}
	}
	p.kept.multiplier = r.FreeMultiplier.draw(p.second)
}

func (p *play) landWithParts() {
	r, s := p.set.rules, &p.screen
	if p.freeNo > 1 && r.Cascade.Keep {
		p.kept.rung += p.followUps.lastScreenNo
	}
	if p.freeNo > 1 && r.MultiplierCells.Keep {
		s.spots.mark(r.MultiplierCells.Multipliers)
	} else {
		s.spots.clear()
	}
	r.Large.link(&p.cursors)
	s.land(p.set, &p.cursors)
	if s.held = p.kept.stuck; s.held != 0 || r.Heights != nil {
		p.reshape()
	}
	p.spinFactor *= r.SpinMultiplier.draw(p.second)
	p.followUps.begin()
	p.drawValues(^s.held)
}

// reshape cuts each reel to a height, and lays the held wilds over it.
func (p *play) reshape() {
	r, s := p.set.rules, &p.screen
	for col := range r.Cols {
		cells := s.reels[col].cells
		if r.Heights != nil {
			cells = cells.with(allRows<<r.Heights[col].draw(p.second), blank)
		}
		for at := range (s.held & allRows.on(col)).all() {
			cells, s.values[at] = cells.with(1<<at.row(), p.stuck[at].symbol), int64(p.stuck[at].factor)
		}
		if cells != s.reels[col].cells {
			r.fill(&s.reels[col], col, cells)
		}
	}
	r.summarize(s)
}

// cascadeParts follows [rules.cascade]: values fall with their cells, and new cells get theirs.
func (p *play) cascadeParts() {
	s, fresh := &p.screen, cellSet(0)
	s.held = fallen(s.held, p.verdict.gone)
	s.spots.mark(p.set.rules.MultiplierCells.Multipliers)
	for col, gone := 0, p.verdict.gone; gone != 0; col, gone = col+1, gone>>maxRows {
		if s.reels[col].cells.rowsIn(p.set.rules.carriers[col]) == 0 {
			continue
		}
		values := s.values[placeOf(0, col):]
		for rows := rowSet(gone); rows != 0; rows &= rows - 1 {
			copy(values[1:], values[:rows.top()])
		}
		fresh |= rowSet(1<<rowSet(gone).count() - 1).on(col)
	}
	p.drawValues(fresh)
}

// fallen returns where some cells are once others have gone.
func fallen(cells, gone cellSet) cellSet {
	if cells == 0 {
		return 0
	}
	for at := range gone.all() {
		above := cellSet(1)<<at - 1<<placeOf(0, at.col())
		cells = cells&^(above|1<<at) | cells&above<<1
	}
	return cells
}

func (p *play) drawValues(fresh cellSet) {
	r, s := p.set.rules, &p.screen
	for col := 0; col < r.Cols && fresh != 0; col, fresh = col+1, fresh>>maxRows {
		cells := s.reels[col].cells
		for rows := cells.rowsIn(r.carriers[col]) & rowSet(fresh); rows != 0; rows &= rows - 1 {
			s.values[placeOf(rows.top(), col)] = r.valuesOf(cells.at(rows.top()), col).draw(p.second)
		}
	}
	for col := 0; r.MultiplierSymbol.ByReel && col < r.Cols; col++ {
		if rows := s.reels[col].cells.rowsOf(r.MultiplierSymbol.Symbol); rows != 0 {
			value := r.MultiplierSymbol.Values.draw(p.second)
			for at := range rows.on(col).all() {
				s.values[at] = value
			}
		}
	}
}

func (r *rules) valuesOf(sym Symbol, col int) *Weights {
	switch sym {
	case r.HoldAndWin.Symbol:
		return &r.HoldAndWin.Values
	case r.MultiplierSymbol.Symbol:
		return &r.MultiplierSymbol.Values
	}
	return &r.wildOf[sym].Multipliers[col]
}

// scoreParts comes between a screen's verdict and its pay.
func (p *play) scoreParts() {
	r, s, v := p.set.rules, &p.screen, &p.verdict
	if m := &r.MultiplierSymbol; m.Symbol != NoSymbol && !m.WholeSpin {
		p.multiplier = times(p.multiplier, max(s.sum(r.landed(s, setOf(m.Symbol))), 1))
	}
	for _, spins := range v.drawn {
		v.award += int(spins.draw(p.second))
	}
	if r.sticky != 0 && p.screenNo == 0 {
		cells := r.showing(s, r.sticky) &^ s.held
		for at := range cells.all() {
			p.stuck[at].symbol, p.stuck[at].factor = s.reels[at.col()].shown.at(at.row()), int32(r.wildFactorAt(s, at))
		}
		p.kept.stuck |= cells
	}
	p.planFollowUps()
}

func (s *screen) sum(cells cellSet) (sum int64) {
	for at := range cells.all() {
		sum += s.values[at]
	}
	return sum
}
