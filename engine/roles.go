package engine

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const wildOnFirstReel = "a ways game can have no wild on its first reel"

func (r *rules) readWilds(wilds, combine *jsonfile.Node) {
	for sym, n := range r.bySymbol(wilds) {
		r.Wilds = append(r.Wilds, r.readWild(sym, n))
	}
	if r.Wild != NoSymbol && r.WildOf(r.Wild) == nil {
		r.Wilds = append(r.Wilds, Wild{Symbol: r.Wild, Multipliers: slices.Repeat([]Weights{once}, r.Cols)})
	}
	slices.SortFunc(r.Wilds, func(a, b Wild) int { return cmp.Compare(a.Symbol, b.Symbol) })

	r.WildMultipliers = Combine(combine.Choice("product", "sum", "highest"))
	if r.PaysWays() && r.WildMultipliers != Product {
		combine.Failf("ways take only the product, since each way is multiplied by its own wilds")
	}
	if r.PaysWays() && r.mostWayFactor() > maxFactor {
		wilds.Failf("the wilds of one way could multiply it by more than %d", maxFactor)
	}
	for _, w := range r.Wilds {
		if i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Symbols.Has(w.Symbol) }); i >= 0 {
			wilds.Failf("the group %s lists %s, which is a wild and stands in for it anyway", r.Groups[i].Name, r.Symbols[w.Symbol])
		}
	}
}

func (r *rules) mostWayFactor() int64 {
	factor := int64(1)
	for col := range r.Cols {
		most := int64(1)
		for _, w := range r.Wilds {
			most = max(most, w.Multipliers[col].Most())
		}
		factor = clippedProduct(factor, most)
	}
	return factor
}

func (r *rules) readWild(sym Symbol, n *jsonfile.Node) Wild {
	n.Object("except", "alone", "multiplier", "expands", "sticky")
	w := Wild{
		Symbol: sym, Alone: n.Get("alone").BooleanOr(false), Sticky: n.Get("sticky").BooleanOr(false),
		Multipliers: slices.Repeat([]Weights{once}, r.Cols),
	}
	if except := n.Get("except"); except.Present() {
		for _, item := range except.List("symbols and groups", 1, maxSymbols) {
			name, _ := item.Text()
			if other := r.payerNamed(name); other != NoSymbol {
				w.Except |= setOf(other)
			} else {
				r.readSymbol(item)
			}
		}
	}
	if multiplier := n.Get("multiplier"); multiplier.Present() {
		w.Multipliers = r.readByReel(multiplier, maxMultiplier)
	}
	expands := n.Get("expands")
	if expands.Present() {
		w.Expands = OverReel + Spread(expands.Choice("reel", "row", "around"))
	}
	switch {
	case sym == r.HoldAndWin.Symbol:
		n.FailKeyf("the cash symbol can have no other role")
	case w.Expands > OverReel && r.Heights != nil:
		expands.Failf("on reels of different heights, a wild can expand only over its reel")
	case w.Expands > OverReel && slices.ContainsFunc(w.Multipliers, Weights.Drawn):
		expands.Failf("a wild whose multiplier is drawn can expand only over its reel")
	case w.Sticky && w.Expands == Around:
		n.Get("sticky").Failf("a wild that expands around itself cannot be sticky, since it would grow with each spin")
	case w.Sticky:
		r.requireFreeSpins(n.Get("sticky"))
		r.requireFixedHeights(n.Get("sticky"), "a sticky wild")
	}
	return w
}

// readScatters reads the long form, and then the short one: scatterPays, and the awards that an object has.
func (r *rules) readScatters(get keys, awards *jsonfile.Node) {
	scatters, shortForm := get("scatters"), get("scatterPays").Or(awards.Get("awards")).Or(awards.Get("scatter")).Or(awards.Get("spins"))
	for sym, n := range r.bySymbol(scatters) {
		if sym == r.Scatter && shortForm.Present() {
			n.FailKeyf("scatterPays or the free spins' awards already say what %q does: use one form", scatterName)
		}
		r.Scatters = append(r.Scatters, r.readScatter(sym, n))
	}
	if shortForm.Present() && r.Scatter == NoSymbol {
		get("scatterPays").Or(awards.Get("awards")).Or(awards).Failf("needs a symbol named %q in symbols", scatterName)
	}
	if r.Scatter != NoSymbol && r.ScatterOf(r.Scatter) == nil {
		r.Scatters = append(r.Scatters, r.readShortScatter(get("scatterPays"), awards))
	}
	slices.SortFunc(r.Scatters, func(a, b Scatter) int { return cmp.Compare(a.Symbol, b.Symbol) })
	if len(r.Scatters) > maxScatters {
		scatters.Failf("want at most %d scatters, found %d", maxScatters, len(r.Scatters))
	}
	for i := range r.Scatters {
		s := &r.Scatters[i]
		for s.Least < len(s.Pays) && s.Pays[s.Least]+s.Picks[s.Least] == 0 && s.Spins[s.Least].IsZero() {
			s.Least++
		}
		if s.Unless != NoSymbol && (s.Unless == s.Symbol || r.ScatterOf(s.Unless) == nil) {
			scatters.Get(r.Symbols[s.Symbol]).Get("unless").Failf("want another scatter")
		}
	}
}

func (r *rules) readShortScatter(pays, freeSpin *jsonfile.Node) Scatter {
	s := Scatter{Symbol: r.Scatter, Unless: NoSymbol}
	if pays.Present() {
		s.Pays = readPaysByCount(pays, r.cellCount())
		scale(s.Pays[:], r.betUnits)
	}
	switch scatter, spins, awards := freeSpin.Get("scatter"), freeSpin.Get("spins"), freeSpin.Get("awards"); {
	case awards.Present() && scatter.Or(spins).Present():
		freeSpin.Failf(awardsOrSpins)
	case awards.Present():
		r.readSpinAwards(&s, awards, r.cellCount())
	case scatter.Or(spins).Present():
		least := scatter.Integer(1, int64(r.cellCount()))
		r.award(&s, least, spins)
		s.fillSpins()
	}
	return s
}

func (r *rules) readScatter(sym Symbol, n *jsonfile.Node) Scatter {
	n.Object("with", "count", "unless", "pays", "spins", "picks", "prizes", "stops", "betUnits")
	s := Scatter{Symbol: sym, With: r.readSymbolSet(n.Get("with")), Count: Counting(n.Get("count").Choice("cells", "reels", "run")), Unless: NoSymbol}
	if unless := n.Get("unless"); unless.Present() {
		s.Unless = r.readSymbol(unless)
	}
	highest := r.Cols
	if s.Count == ByCells {
		highest = r.cellCount()
	}
	if pays := n.Get("pays"); pays.Present() {
		s.Pays = readPaysByCount(pays, highest)
	}
	if spins := n.Get("spins"); spins.Present() {
		r.requireFreeSpins(spins)
		r.readSpinAwards(&s, spins, highest)
	}
	if n.Get("picks").Or(n.Get("prizes")).Or(n.Get("stops")).Present() {
		s.readBonus(n, highest)
	}
	units := n.Get("betUnits").IntegerOr(1, 1, maxBetUnits)
	switch {
	case (setOf(sym) | s.With).Has(r.HoldAndWin.Symbol):
		n.FailKeyf("the cash symbol can have no other role")
	case !n.Get("pays").Or(n.Get("spins")).Or(n.Get("picks")).Present():
		n.Failf("it brings nothing: want pays, spins or picks")
	case r.betUnits%units != 0:
		n.Get("betUnits").Failf("want a divisor of the game's betUnits, which is %d", r.betUnits)
	}
	for _, amounts := range s.amounts() {
		scale(amounts, r.betUnits/units)
	}
	return s
}

func (s *Scatter) amounts() [][]int64 { return [][]int64{s.Pays[:], s.Boxes, s.Wheel.values} }

func (r *rules) readSpinAwards(s *Scatter, awards *jsonfile.Node, highest int) {
	for count, spins := range awards.Numbered("count", 1, int64(highest)) {
		r.award(s, count, spins)
	}
	s.fillSpins()
}

func (r *rules) award(s *Scatter, count int64, spins *jsonfile.Node) {
	if s.Spins[count] = readWeights(spins, 1, maxFreeSpins); r.FreeSpins.Enabled && s.Spins[count].Most() > int64(r.FreeSpins.MaxSpins) {
		spins.Warnf("it awards %d free spins, but maxSpins allows a round only %d", s.Spins[count].Most(), r.FreeSpins.MaxSpins)
	}
}

func (s *Scatter) fillSpins() {
	for count := 1; count < len(s.Spins); count++ {
		if s.Spins[count].IsZero() {
			s.Spins[count] = s.Spins[count-1]
		}
	}
}

func (s *Scatter) readBonus(n *jsonfile.Node, highest int) {
	picks, prizes, stops := n.Get("picks"), n.Get("prizes"), n.Get("stops")
	s.Picks, s.Stops = readByCount(picks, highest, maxValues), int(stops.IntegerOr(0, 1, maxValues))
	if prizes.IsObject() {
		if s.Wheel = readWeights(prizes, 1, maxPay); stops.Present() {
			stops.Failf("stops lie among boxes, so prizes must be a list")
		}
		return
	}
	for _, item := range prizes.List("prizes", 1, maxValues) {
		s.Boxes = append(s.Boxes, item.Integer(1, maxPay))
	}
	if most := slices.Max(s.Picks[:]); most > int64(len(s.Boxes)) {
		picks.Failf("it gives %d picks, but there are only %d prizes", most, len(s.Boxes))
	}
}
