package engine

import (
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

const (
	defaultMaxSpins = 100
	defaultRespins  = 3

	awardsOrSpins = "want either awards, or scatter and spins"
)

// A mode's name is short enough for a table's id to fit 32 characters.
func (r *rules) readFeatures(feature *jsonfile.Node) {
	r.HoldAndWin.Symbol, r.FreeMultiplier = NoSymbol, once
	if !feature.Present() {
		return
	}
	feature.Object(string(FreeSpinFeature), string(HoldAndWinFeature))
	if n := feature.Get(string(FreeSpinFeature)); n.Present() {
		r.readFreeSpins(n)
	}
	if n := feature.Get(string(HoldAndWinFeature)); n.Present() {
		r.readHoldAndWin(n)
	}
}

func (r *rules) readFreeSpins(n *jsonfile.Node) {
	n.Object("scatter", "spins", "awards", "multiplier", "retrigger", "maxSpins", "rules", "chosen")
	r.FreeSpins = FreeSpinRules{
		Enabled: true, Multiplier: 1, Retrigger: n.Get("retrigger").BooleanOr(true),
		MaxSpins: int(n.Get("maxSpins").IntegerOr(defaultMaxSpins, 1, maxFreeSpins)), MaxSpinsStated: n.Get("maxSpins").Present(),
	}
	if r.FreeMultiplier = readFactors(n.Get("multiplier")); !r.FreeMultiplier.Drawn() {
		r.FreeSpins.Multiplier = r.FreeMultiplier.Least()
	}
	if chosen := n.Get("chosen"); chosen.Present() {
		r.readChosen(chosen)
	}
}

func (r *rules) readChosen(n *jsonfile.Node) {
	n.Object("symbols", "lineWins")
	weights := map[int64]int64{}
	if symbols := n.Get("symbols"); symbols.IsObject() && len(symbols.Members()) > 0 {
		for sym, weight := range r.bySymbol(symbols) {
			weights[int64(sym)] = weight.Integer(1, maxWeight)
		}
	} else {
		for sym := range r.requireSymbolSet(symbols).All() {
			weights[int64(sym)] = 1
		}
	}
	r.Chosen = Chosen{newWeights(weights), n.Get("lineWins").BooleanOr(true)}
}

func (r *rules) requireFreeSpins(n *jsonfile.Node) {
	if !r.FreeSpins.Enabled {
		n.Failf("needs free spins: add feature.freeSpin")
	}
}

// checkFreeSpins refuses what shows only once the rules of both kinds of spin are known.
func (r *rules) checkFreeSpins(root, freeSpin *jsonfile.Node) {
	if r.Jackpot.Count > 0 && !r.MayShow(r.Jackpot.Symbol, 0) {
		root.Get("jackpot").Get("trigger").Get("symbol").Failf("nobody could win this jackpot: no way starts with a wild")
	}
	if r.FreeSpins.Enabled && !r.awardsSpins() {
		freeSpin.Failf("nothing starts the free spins: " + awardsOrSpins + ", or a scatter with spins")
	}
	if awards := freeSpin.Get("rules").Get("awards"); awards.Present() && !r.FreeSpins.Retrigger {
		awards.Failf("free spins award nothing while retrigger is false")
	}
	switch chosen := freeSpin.Get("chosen"); {
	case !chosen.Present():
	case r.Evaluator != Lines:
		chosen.Failf("a chosen symbol pays once for each payline, so it needs paylines")
	case r.free.Cascade.Enabled:
		chosen.Failf("a chosen symbol cannot expand in free spins that cascade")
	default:
		for sym := range r.Chosen.Symbols.All() {
			if !r.free.pays(Symbol(sym)) || r.free.WildOf(Symbol(sym)) != nil {
				chosen.Get("symbols").Failf("want symbols that pay in free spins and are no wilds, found %s", r.Symbols[sym])
			}
		}
	}
}

func (r *rules) awardsSpins() bool {
	return slices.ContainsFunc(r.Scatters, func(s Scatter) bool { return s.AwardsSpins() })
}

func (r *rules) readHoldAndWin(n *jsonfile.Node) {
	n.Object("symbol", "values", "count", "respins", "chance", "fullScreen")
	sym := r.readSymbol(n.Get("symbol"))
	if sym == r.Wild || sym == r.Scatter || r.hasRole(sym) {
		n.Get("symbol").Failf("the cash symbol can have no other role")
	}
	r.HoldAndWin = HoldAndWin{
		Symbol: sym, Values: readWeights(n.Get("values"), 1, maxPay),
		Count: int(n.Get("count").Integer(1, int64(r.cellCount()))), Respins: int(n.Get("respins").IntegerOr(defaultRespins, 1, maxRespins)),
		Chance: n.Get("chance").Integer(1, certain), FullScreen: n.Get("fullScreen").IntegerOr(0, 1, maxPay),
	}
	r.requireFixedHeights(n, "cash")
}
