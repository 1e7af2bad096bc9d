package sim

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine"
)

// A spinValue is what one spin brings on average.
type spinValue struct {
	won    engine.Sources
	awards map[int]float64 // the chance of each number of free spins
	// inexact says why won is not all that a first screen and its follow-ups pay.
	inexact string
}

// closedForm values a spin's first screen, with the steps that follow if it is also the last.
func closedForm(table *engine.Table, rules *engine.Rules, free bool) spinValue {
	odds, err := table.Odds(free)
	if err != nil {
		return spinValue{inexact: err.Error()}
	}
	r, phase := rules.In(free), engine.MainSpin
	if free {
		phase = engine.FreeSpin
	}
	value := spinValue{won: odds.FollowUps, awards: odds.Awards, inexact: odds.Uncounted}
	factor := float64(r.Cascade.Multipliers[0]) * r.MeanSpinFactor(free)
	count := func(phase engine.Phase, sym engine.Symbol, pay float64) {
		value.won.ByPhase[phase] += factor * pay
		value.won.BySymbol[sym] += factor * pay
	}
	for sym, wins := range odds.Wins {
		count(phase, engine.Symbol(sym), paid(wins))
		count(engine.Expansion, engine.Symbol(sym), odds.Expansions[sym])
	}
	for i, wins := range odds.ScatterWins {
		count(phase, r.Scatters[i].Symbol, paid(wins))
	}
	switch {
	case r.FullReels.Symbols != 0:
		value.inexact = "a multiplier for full reels has no closed form"
	case r.MultiplierSymbol.Symbol != engine.NoSymbol && !r.MultiplierSymbol.WholeSpin:
		value.inexact = multiplierSymbols
	}
	return value
}

const (
	openCascade       = "a cascade has no closed form"
	multiplierSymbols = "multiplier symbols have no closed form"
)

func paid(wins []engine.Expected) (sum float64) {
	for _, win := range wins {
		sum += win.Pay
	}
	return sum
}

// whyOpen says why a kind of spin has no closed form, or nothing.
func (v *spinValue) whyOpen(r *engine.Rules) string {
	switch {
	case r.Cascade.Enabled:
		return openCascade
	case r.MultiplierSymbol.Symbol != engine.NoSymbol:
		return multiplierSymbols
	}
	return v.inexact
}

// whyLinked says what makes a free spin depend on those before it, or nothing. No single spin then stands for them all.
func whyLinked(rules *engine.Rules) string {
	if why := changesFirstScreens(rules); why != "" || !rules.In(true).MultiplierSymbol.Keep {
		return why
	}
	return "multiplier symbols that are kept"
}

// changesFirstScreens names what a free spin leaves behind that changes the wins of a later one's first screen, or nothing.
func changesFirstScreens(rules *engine.Rules) string {
	r, sticky := rules.In(true), func(w engine.Wild) bool { return w.Sticky }
	switch {
	case slices.ContainsFunc(rules.Wilds, sticky) || slices.ContainsFunc(r.Wilds, sticky):
		return "sticky wilds"
	case r.MultiplierCells.Keep:
		return "multiplier cells that are kept"
	case r.Cascade.Keep:
		return "cascade multipliers that are kept"
	}
	return ""
}

// withFreeSpins returns what a round wins, and its mean number of free spins. Whether a free spin is played
// depends only on the spins before it, so together they are worth their mean number times the mean of one.
func withFreeSpins(rules *engine.Rules, main, free *spinValue) (won engine.Sources, spins float64) {
	won, spins = main.won, meanFreeSpins(main.awards, free.awards, min(rules.FreeSpins.MaxSpins, engine.MaxSteps-1))
	addSources(&won, &free.won, spins)
	return won, spins
}

func firstScreens(table *engine.Table, rules *engine.Rules) (main, free spinValue) {
	if main = closedForm(table, rules, false); rules.FreeSpins.Enabled {
		free = closedForm(table, rules, true)
	}
	return main, free
}

// WithoutCascades returns the exact RTP that a table's first screens pay, in main spins and in the features that those start.
// It ignores the win cap, and leaves out what has no closed form.
func WithoutCascades(table *engine.Table) (base, features float64) {
	rules := table.Rules()
	main, free := firstScreens(table, &rules)
	won, _ := withFreeSpins(&rules, &main, &free)
	split := newSplit(&rules, &won, 1)
	return split.Base, split.Features()
}

// Sharpen returns a run's split with less chance in it. Each part that has a closed form is replaced by that, which ignores
// the win cap, and the other parts of the free spins are scaled to the exact rate at which those start. It reports whether no chance is left.
func Sharpen(table *engine.Table, run *Result) (split Split, exact bool) {
	rules := table.Rules()
	main, free := firstScreens(table, &rules)
	won, _ := withFreeSpins(&rules, &main, &free)
	split, known, inFree := run.Split, newSplit(&rules, &won, 1), rules.In(true)
	if main.inexact == "" {
		split.Base = known.Base
	}
	if main.awards == nil || rules.Cascade.ScattersEveryScreen {
		return split, false
	}
	if run.FreeRate > 0 {
		for _, part := range []*float64{&split.FreeSpins, &split.FreeCascades, &split.FreeMultipliers, &split.Expansions} {
			*part *= awardRate(main.awards) / run.FreeRate
		}
	}
	if whyLinked(&rules) != "" || inFree.Cascade.ScattersEveryScreen || free.inexact != "" {
		return split, false
	}
	split.FreeSpins, split.Expansions, split.Bonus = known.FreeSpins, known.Expansions, known.Bonus
	if !rules.Cascade.Enabled && !inFree.Cascade.Enabled {
		split.HoldAndWin = known.HoldAndWin
	}
	return split, cmp.Or(main.whyOpen(&rules), free.whyOpen(inFree)) == ""
}
