package engine

// Extras is what a step's grid cannot tell. Each list is nil if it is empty.
type Extras struct {
	Covers []Cover `json:"covers,omitempty"`
	// Held is the cells that stayed from before.
	Held []Cell `json:"held,omitempty"`
	// Multipliers are on symbols, and Spots on cells. Cash is in minor units.
	Multipliers []Mark `json:"multipliers,omitempty"`
	Cash        []Mark `json:"cash,omitempty"`
	Spots       []Mark `json:"spots,omitempty"`
	Chosen      string `json:"chosen,omitempty"`
	// Respins is how many are left after the step.
	Respins int `json:"respins,omitzero"`
	// Collected is the total that multiplier symbols keep.
	Collected int64 `json:"collected,omitzero"`
	// Rung is the place in the cascade's multipliers, where free spins keep it.
	Rung int `json:"rung,omitzero"`
}

// Cover is cells over which a symbol has expanded.
type Cover struct {
	Symbol string `json:"symbol"`
	Cells  []Cell `json:"cells"`
}

// Mark is a number on a cell.
type Mark struct {
	Cell  Cell  `json:"cell"`
	Value int64 `json:"value"`
}

// IsZero reports whether there are none.
func (e Extras) IsZero() bool {
	return len(e.Covers)+len(e.Held)+len(e.Multipliers)+len(e.Cash)+len(e.Spots) == 0 &&
		e.Chosen == "" && e.Respins == 0 && e.Collected == 0 && e.Rung == 0
}

// marked is the cells that a step's extras list.
type marked struct{ covered, held, multipliers, cash, spots cellSet }

// hasExtras is false for the steps of a game whose grids tell all.
func (r *rules) hasExtras() bool {
	return !r.plain || r.overReel|r.spreaders|r.multiplying != 0
}

func (p *play) marked() (m marked) {
	r, s := p.set.rules, &p.screen
	if p.phase == Respin {
		return marked{held: p.followUps.heldCash, cash: p.followUps.cash}
	}
	if p.screenNo == 0 {
		m.held = s.held
	}
	m.cash, m.multipliers = r.landed(s, setOf(r.HoldAndWin.Symbol)), r.landed(s, setOf(r.MultiplierSymbol.Symbol))
	for at := range r.showing(s, r.multiplying).all() {
		if r.wildFactorAt(s, at) > 1 {
			m.multipliers |= 1 << at
		}
	}
	if m.covered = r.showing(s, r.wilds) &^ r.landed(s, r.wilds); p.phase == Expansion {
		m.covered = r.expanded(s, p.kept.chosen) &^ r.landed(s, p.kept.chosen)
	}
	if r.MultiplierCells.Multipliers != nil {
		m.spots = s.spots.marked
	}
	return m
}

func (p *play) extras() (e Extras) {
	r, s := p.set.rules, &p.screen
	if !r.hasExtras() {
		return e
	}
	m := p.marked()
	e.Held = m.held.appendTo(nil)
	e.Cash = marks(m.cash, func(at place) int64 { return clippedProduct(s.values[at], p.scale) })
	e.Spots = marks(m.spots, func(at place) int64 { return r.MultiplierCells.Multipliers[s.spots.wins[at]] })
	e.Multipliers = marks(m.multipliers, func(at place) int64 {
		if s.reels[at.col()].cells.at(at.row()) == r.MultiplierSymbol.Symbol {
			return s.values[at]
		}
		return r.wildFactorAt(s, at)
	})
	if p.kept.chosen != 0 {
		e.Chosen = r.Symbols[p.kept.chosen.first()]
	}
	for wild := range r.wilds.All() {
		if cells := m.covered & r.showing(s, setOf(wild)); cells != 0 && p.phase != Expansion {
			e.Covers = append(e.Covers, Cover{r.Symbols[wild], cells.appendTo(nil)})
		}
	}
	if p.phase == Expansion && m.covered != 0 {
		e.Covers = []Cover{{e.Chosen, m.covered.appendTo(nil)}}
	}
	if !r.plain {
		e.Respins, e.Collected = p.followUps.respins, p.kept.collected
	}
	if p.free() && r.Cascade.Keep && p.phase != Respin {
		e.Rung = min(p.kept.rung+p.screenNo, len(r.Cascade.Multipliers)-1)
	}
	return e
}

func marks(cells cellSet, valueAt func(place) int64) (list []Mark) {
	for at := range cells.all() {
		list = append(list, Mark{Cell{at.row(), at.col()}, valueAt(at)})
	}
	return list
}
