package engine

const defaultMaxSpins = 100

func (r *rules) readCascade(n *node) {
	r.cascade = cascadeRules{multipliers: []int64{1}}
	if !n.present() {
		return
	}
	n.object("enabled", "multipliers", "refill", "scatters")
	cascade := cascadeRules{
		enabled:             n.get("enabled").boolean(),
		multipliers:         readMultipliers(n.get("multipliers")),
		refillFromStop:      n.get("refill").chooses("strip", "draw"),
		scattersEveryScreen: n.get("scatters").chooses("every", "first"),
	}
	if cascade.enabled {
		r.cascade = cascade
	}
}

func readMultipliers(list *node) (multipliers []int64) {
	if !list.present() {
		return []int64{1}
	}
	for _, item := range list.list("multipliers", 1, maxMultipliers) {
		multipliers = append(multipliers, item.integer(1, maxMultiplier))
	}
	return multipliers
}

func (r *rules) readFeature(feature *node) {
	if !feature.present() {
		return
	}
	feature.object("freeSpin")
	n := feature.get("freeSpin")
	if !n.present() {
		return
	}
	n.object("scatter", "spins", "awards", "multiplier", "retrigger", "maxSpins")
	retrigger := n.get("retrigger")
	r.freeSpins = freeSpinRules{
		enabled:    true,
		awards:     r.readAwards(n),
		multiplier: n.get("multiplier").integerOr(1, 1, maxMultiplier),
		retrigger:  !retrigger.present() || retrigger.boolean(),
		maxSpins:   int(n.get("maxSpins").integerOr(defaultMaxSpins, 1, maxFreeSpins)),
	}
}

func (r *rules) readAwards(freeSpin *node) (table scatterTable) {
	scatter, spins, awards := freeSpin.get("scatter"), freeSpin.get("spins"), freeSpin.get("awards")
	if awards.present() == (scatter.present() || spins.present()) {
		freeSpin.failf("want either awards, or scatter and spins")
	}
	if awards.present() {
		return r.readScatterTable(awards, maxFreeSpins)
	}
	r.requireScatter(freeSpin)
	count := scatter.integer(1, int64(r.rows*r.cols))
	table[count] = spins.integer(1, maxFreeSpins)
	table.fillGaps()
	return table
}

func (r *rules) readJackpot(n *node) {
	if !n.present() {
		return
	}
	n.object("contribution", "fullBet", "trigger")
	r.jackpot.Contribution = n.get("contribution").integer(0, 10_000)
	r.jackpot.FullBet = n.get("fullBet").integerOr(0, 1, MaxBet)

	trigger := n.get("trigger")
	trigger.object("symbol", "count")
	r.jackpot.symbol = r.readSymbol(trigger.get("symbol"))
	r.jackpot.count = int(trigger.get("count").integer(1, int64(r.cols)))
	if r.paysWays() && r.jackpot.symbol == r.wild {
		trigger.get("symbol").failf("nobody could win this jackpot: no way starts with a wild")
	}
}
