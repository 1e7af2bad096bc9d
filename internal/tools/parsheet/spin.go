package parsheet

import (
	"slices"

	"github.com/slotd/slotd/engine"
)

// A spin is the rules of the main spin, or of the free spins.
type spin struct {
	*engine.Rules
	// unit is what prizes are stated in.
	unit string
}

func (s *Sheet) spin(free bool) spin { return spin{s.rules.In(free), s.unit()} }

// traits keep the report to what the game has, in either kind of spin.
type traits struct{ Cascades, FreeSpins, Bonus, Hold, Modes, Jackpot bool }

func (s *Sheet) findTraits() traits {
	r := &s.rules
	return traits{
		Cascades: s.inEither(func(r spin) bool { return r.Cascade.Enabled }), FreeSpins: r.FreeSpins.Enabled, Bonus: s.inEither(spin.hasBonus),
		Hold: r.HoldAndWin.Symbol != engine.NoSymbol, Modes: len(r.BetModes) > 0, Jackpot: r.Jackpot.Count > 0,
	}
}

func (t traits) features() bool { return t.FreeSpins || t.Bonus || t.Hold }

func (s *Sheet) inEither(so func(spin) bool) bool { return so(s.spin(false)) || so(s.spin(true)) }

func (s *Sheet) anyWild(so func(engine.Wild) bool) bool {
	return s.inEither(func(r spin) bool { return slices.ContainsFunc(r.Wilds, so) })
}

func (r spin) hasBonus() bool {
	return slices.ContainsFunc(r.Scatters, func(s engine.Scatter) bool { return s.HasBonus() })
}

func (r spin) wildsMultiply() bool {
	return slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return w.Multiplies() })
}

// payers lists the symbols and groups that have pays.
func (r spin) payers() (payers []engine.Symbol) {
	for sym := range engine.Symbol(len(r.PaysByCount)) {
		if r.ShortestRun(sym) > 0 {
			payers = append(payers, sym)
		}
	}
	return payers
}

// scatters lists those that bring anything.
func (r spin) scatters() (scatters []*engine.Scatter) {
	for i := range r.Scatters {
		if r.Scatters[i].Least <= r.cells() {
			scatters = append(scatters, &r.Scatters[i])
		}
	}
	return scatters
}

func scatterPays(s *engine.Scatter) bool { return s != nil && s.Pays != engine.ScatterTable{} }

func (r spin) cells() int { return r.Rows * r.Cols }

func (r spin) inBets(amount int64) string { return plain(float64(amount) / float64(r.BetStep)) }

func (r spin) names(set engine.SymbolSet) (names []string) {
	for sym := range set.All() {
		names = append(names, r.Name(sym))
	}
	return names
}
