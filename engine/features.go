package engine

import "github.com/slotd/slotd/engine/internal/jsonfile"

const defaultMaxSpins = 100

func (r *rules) readCascade(n *jsonfile.Node) {
	r.Cascade = CascadeRules{Multipliers: []int64{1}}
	if !n.Present() {
		return
	}
	n.Object("enabled", "multipliers", "refill", "scatters")
	cascade := CascadeRules{
		Enabled:             n.Get("enabled").Boolean(),
		Multipliers:         readMultipliers(n.Get("multipliers")),
		RefillFromStop:      n.Get("refill").Chooses("strip", "draw"),
		ScattersEveryScreen: n.Get("scatters").Chooses("every", "first"),
	}
	if cascade.Enabled {
		r.Cascade = cascade
	}
}

func readMultipliers(list *jsonfile.Node) (multipliers []int64) {
	if !list.Present() {
		return []int64{1}
	}
	for _, item := range list.List("multipliers", 1, maxMultipliers) {
		multipliers = append(multipliers, item.Integer(1, maxMultiplier))
	}
	return multipliers
}

func (r *rules) readFeature(feature *jsonfile.Node) {
	if !feature.Present() {
		return
	}
	feature.Object("freeSpin")
	n := feature.Get("freeSpin")
	if !n.Present() {
		return
	}
	n.Object("scatter", "spins", "awards", "multiplier", "retrigger", "maxSpins")
	retrigger := n.Get("retrigger")
	r.FreeSpins = FreeSpinRules{
		Enabled:    true,
		Awards:     r.readAwards(n),
		Multiplier: n.Get("multiplier").IntegerOr(1, 1, maxMultiplier),
		Retrigger:  !retrigger.Present() || retrigger.Boolean(),
		MaxSpins:   int(n.Get("maxSpins").IntegerOr(defaultMaxSpins, 1, maxFreeSpins)),
	}
}

func (r *rules) readAwards(freeSpin *jsonfile.Node) (table ScatterTable) {
	scatter, spins, awards := freeSpin.Get("scatter"), freeSpin.Get("spins"), freeSpin.Get("awards")
	if awards.Present() == (scatter.Present() || spins.Present()) {
		freeSpin.Failf("want either awards, or scatter and spins")
	}
	if awards.Present() {
		return r.readScatterTable(awards, maxFreeSpins)
	}
	r.requireScatter(freeSpin)
	count := scatter.Integer(1, int64(r.Rows*r.Cols))
	table[count] = spins.Integer(1, maxFreeSpins)
	table.fillGaps()
	return table
}

func (r *rules) readJackpot(n *jsonfile.Node) {
	if !n.Present() {
		return
	}
	n.Object("contribution", "fullBet", "trigger")
	r.Jackpot.Contribution = n.Get("contribution").Integer(0, 10_000)
	r.Jackpot.FullBet = n.Get("fullBet").IntegerOr(0, 1, MaxBet)

	trigger := n.Get("trigger")
	trigger.Object("symbol", "count")
	r.Jackpot.Symbol = r.readSymbol(trigger.Get("symbol"))
	r.Jackpot.Count = int(trigger.Get("count").Integer(1, int64(r.Cols)))
	if r.PaysWays() && r.Jackpot.Symbol == r.Wild {
		trigger.Get("symbol").Failf("nobody could win this jackpot: no way starts with a wild")
	}
}
