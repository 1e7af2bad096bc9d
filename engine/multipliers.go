package engine

import "github.com/slotd/slotd/engine/internal/jsonfile"

func (r *rules) readCascade(n *jsonfile.Node) {
	r.Cascade = CascadeRules{Multipliers: []int64{1}}
	if !n.Present() {
		return
	}
	n.Object("enabled", "multipliers", "refill", "scatters", "keep")
	cascade := CascadeRules{
		Enabled:             n.Get("enabled").Boolean(),
		Multipliers:         []int64{1},
		RefillFromStop:      n.Get("refill").Choice("draw", "strip") == 1,
		ScattersEveryScreen: n.Get("scatters").Choice("first", "every") == 1,
		Keep:                r.readKeep(n.Get("keep")),
	}
	if list := n.Get("multipliers"); list.Present() {
		cascade.Multipliers = readLadder(list)
	}
	if cascade.Enabled {
		r.Cascade = cascade
	}
}

func readLadder(list *jsonfile.Node) (multipliers []int64) {
	for _, item := range list.List("multipliers", 1, maxMultipliers) {
		multipliers = append(multipliers, item.Integer(1, maxMultiplier))
	}
	return multipliers
}

func (r *rules) readKeep(n *jsonfile.Node) bool {
	keep := n.BooleanOr(false)
	if keep {
		r.requireFreeSpins(n)
	}
	return keep
}

func (r *rules) readFullReels(n *jsonfile.Node) {
	if n.Present() {
		n.Object("symbols", "with", "multipliers")
		r.FullReels = FullReels{r.requireSymbolSet(n.Get("symbols")), r.readSymbolSet(n.Get("with")), readByCount(n.Get("multipliers"), r.Cols, maxMultiplier)}
	}
}

func (r *rules) readMultiplierSymbol(n *jsonfile.Node) {
	if r.MultiplierSymbol.Symbol = NoSymbol; !n.Present() {
		return
	}
	n.Object("symbol", "values", "applies", "keep", "draw")
	m := MultiplierSymbol{
		Symbol: r.readSymbol(n.Get("symbol")), Values: readWeights(n.Get("values"), 2, maxMultiplier),
		WholeSpin: n.Get("applies").Choice("screen", "spin") == 1, Keep: r.readKeep(n.Get("keep")), ByReel: n.Get("draw").Choice("cell", "reel") == 1,
	}
	switch r.MultiplierSymbol = m; {
	case r.pays(m.Symbol) || r.hasRole(m.Symbol):
		n.Get("symbol").Failf("a multiplier symbol can have no pay and no other role")
	case m.Keep && !m.WholeSpin:
		n.Get("keep").Failf(`needs "applies": "spin", or a cascade would add the same cells again and again`)
	}
}

// hasRole reports whether a symbol is cash, a wild, in a group, or counted by a scatter.
func (r *rules) hasRole(sym Symbol) bool {
	roles := setOf(r.HoldAndWin.Symbol)
	for i := range r.Scatters {
		roles |= r.Scatters[i].counted()
	}
	for _, g := range r.Groups {
		roles |= g.Symbols
	}
	return roles.Has(sym) || r.WildOf(sym) != nil
}

func (r *rules) readMultiplierCells(n *jsonfile.Node) {
	if !n.Present() {
		return
	}
	n.Object("multipliers", "keep")
	r.MultiplierCells = MultiplierCells{readLadder(n.Get("multipliers")), r.readKeep(n.Get("keep"))}
	r.requireFixedHeights(n, "a multiplier cell")
}

// requireMarksMet is for the rules that state the key. Free spins that only inherit it may do without cascades.
func (r *rules) requireMarksMet(n *jsonfile.Node) {
	if n.Present() && !r.Cascade.Enabled && !r.MultiplierCells.Keep {
		n.Failf("no win could ever meet a marked cell: want cascades, or keep")
	}
}
