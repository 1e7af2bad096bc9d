package catalog

import (
	"slices"

	"github.com/slotd/slotd/engine"
)

// spinKind is the main spin, or the free spins, on the tables in force.
type spinKind struct {
	*engine.Rules
	tables []*engine.Table
	free   bool
}

// lands reports whether every table can show a symbol.
func (k spinKind) lands(symbol engine.Symbol) bool {
	return (symbol == k.Wild && len(k.WildReels) > 0) || !slices.ContainsFunc(k.tables, func(t *engine.Table) bool {
		landing, _ := t.ReelsOf(k.free)
		return !slices.Contains(slices.Concat(landing...), symbol)
	})
}

func (k spinKind) hasWild(that func(*engine.Wild) bool) bool {
	return slices.ContainsFunc(k.Wilds, func(w engine.Wild) bool { return that(&w) && k.lands(w.Symbol) })
}

func (k spinKind) hasScatter(that func(*engine.Scatter) bool) bool {
	return slices.ContainsFunc(k.Scatters, func(s engine.Scatter) bool { return that(&s) && k.lands(s.Symbol) })
}

func (k spinKind) multiplies() bool {
	return slices.Max(k.Cascade.Multipliers) > 1 || k.hasWild((*engine.Wild).Multiplies) || k.lands(k.MultiplierSymbol.Symbol) ||
		k.MultiplierCells.Multipliers != nil || k.FullReels.Symbols != 0 || exceedsOne(k.SpinMultiplier)
}

func exceedsOne(factors engine.Weights) bool { return !factors.IsZero() && factors.Most() > 1 }

// features leaves out what the paytable allows and a table's reels cannot bring, and the bet modes that are not offered.
func features(rules *engine.Rules, tables []*engine.Table, modes []BetMode) (names []string) {
	main := spinKind{rules, tables, false}
	sold := func(feature engine.Feature) bool {
		return slices.ContainsFunc(modes, func(m BetMode) bool { return m.Buys == feature })
	}
	kinds, freeSpins := []spinKind{main}, main.hasScatter((*engine.Scatter).AwardsSpins) || sold(engine.FreeSpinFeature)
	if freeSpins {
		kinds = append(kinds, spinKind{rules.In(true), tables, true})
	}
	inAny := func(has func(spinKind) bool) bool { return slices.ContainsFunc(kinds, has) }
	anyWild := func(that func(*engine.Wild) bool) bool {
		return inAny(func(k spinKind) bool { return k.hasWild(that) })
	}
	for _, feature := range []struct {
		name string
		has  bool
	}{
		{"lines", rules.Evaluator == engine.Lines},
		{"ways", rules.Evaluator == engine.Ways},
		{"pays_anywhere", rules.Evaluator == engine.Anywhere},
		{"clusters", rules.Evaluator == engine.Clusters},
		{"varying_reels", rules.HeightsDrawn()},
		{"wild", main.hasWild(func(*engine.Wild) bool { return true })},
		{"expanding_wilds", anyWild(func(w *engine.Wild) bool { return w.Expands != engine.NoSpread })},
		{"sticky_wilds", freeSpins && anyWild(func(w *engine.Wild) bool { return w.Sticky })},
		{"scatter_pays", main.hasScatter(func(s *engine.Scatter) bool { return s.Pays != engine.ScatterTable{} })},
		{"cascades", inAny(func(k spinKind) bool { return k.Cascade.Enabled })},
		{"free_spins", freeSpins},
		{"bonus", inAny(func(k spinKind) bool { return k.hasScatter((*engine.Scatter).HasBonus) })},
		{"hold_and_win", inAny(func(k spinKind) bool { return k.lands(rules.HoldAndWin.Symbol) }) || sold(engine.HoldAndWinFeature)},
		{"multipliers", inAny(spinKind.multiplies) || (freeSpins && (rules.FreeSpins.Multiplier > 1 || exceedsOne(rules.FreeMultiplier)))},
		{"jackpot", rules.Jackpot.Count > 0},
		{"feature_buy", sold(engine.FreeSpinFeature) || sold(engine.HoldAndWinFeature)},
		{"ante", sold("")},
	} {
		if feature.has {
			names = append(names, feature.name)
		}
	}
	return names
}
