package parsheet

import (
	"strings"

	"github.com/slotd/slotd/engine"
)

// isPlainScatter reports whether "scatters" can mean nothing but this symbol's cells.
func (r spin) isPlainScatter(s *engine.Scatter) bool {
	return len(r.scatters()) == 1 && s.Symbol == r.Scatter && s.Count == engine.ByCells && s.With == 0
}

func (r spin) scattersRule() string {
	scatters := r.scatters()
	if scatters == nil {
		return ""
	}
	counting := "They count anywhere on the screen, and the highest listed count that is reached applies."
	mayWin := false
	if !r.isPlainScatter(scatters[0]) {
		counting = ""
		for _, s := range scatters {
			counting += r.countingOf(s) + " "
		}
		counting += "The highest listed count that is reached applies."
	}
	for _, s := range scatters {
		mayWin = mayWin || r.ShortestRun(s.Symbol) > 0 || r.WildOf(s.Symbol) != nil || s.With != 0
	}
	return sentences(counting,
		when(r.Cascade.Enabled && !r.Cascade.ScattersEveryScreen, "Only a spin's first screen counts them, and they are never removed"+when(mayWin, " for it")+"."),
		when(r.Cascade.ScattersEveryScreen, "Every screen counts them, and those that pay or award are removed like a win."))
}

func (r spin) countingOf(s *engine.Scatter) string {
	how := [...]string{engine.ByCells: "its cells anywhere on the screen", engine.ByReels: "the reels that show it", engine.ByRun: "its run from the first reel"}[s.Count]
	counting := sentences("The scatter"+when(s.Symbol != r.Scatter, " "+r.Symbols[s.Symbol])+" counts by "+how+when(s.With != 0, ", and "+either(r.names(s.With))+" counts as one")+".",
		when(s.Count == engine.ByRun && r.Evaluator == engine.Lines, "Each line is rewarded for its own run"+when(s.AwardsSpins(), ", and the longest awards the spins")+"."))
	if s.Unless == engine.NoSymbol {
		return counting
	}
	return counting + " It brings nothing on a screen where " + r.Symbols[s.Unless] + " reaches its least count."
}

// awards is empty if no scatter awards free spins.
func (r spin) awards() string {
	var all []string
	for _, s := range r.scatters() {
		name := r.Symbols[s.Symbol]
		if r.isPlainScatter(s) {
			name = "scatters"
		}
		var awards []string
		for _, step := range stepsOf(r.cells(), func(count int) string { return spinsOf(s.Spins[count]) }) {
			awards = append(awards, step.brings+" for "+step.name+when(awards == nil, " "+name))
		}
		all = append(all, listed(awards))
	}
	return strings.Join(filled(all...), "; added to ")
}

func spinsOf(spins engine.Weights) string {
	if spins.IsZero() {
		return ""
	}
	return drawn(spins, whole) + " spin" + when(spins.Most() > 1, "s")
}

func (r spin) bonusRule() string {
	var bonuses []string
	for _, s := range r.scatters() {
		if !s.HasBonus() {
			continue
		}
		var picks, boxes []string
		for _, step := range stepsOf(r.cells(), byCount(&s.Picks, func(n int64) string { return counted(n, "pick") })) {
			picks = append(picks, step.brings+" for "+step.name+when(picks == nil, " "+r.Symbols[s.Symbol]))
		}
		for _, prize := range s.Boxes {
			boxes = append(boxes, r.inBets(prize))
		}
		bonuses = append(bonuses, "A bonus has "+when(s.Stops > 0, "up to ")+listed(picks)+".",
			when(boxes != nil, "Each opens another box, and the boxes hold, in "+r.unit+"s, "+listed(boxes)+"."),
			when(boxes == nil, "Each turns a wheel, which pays, in "+r.unit+"s, "+drawn(s.Wheel, r.inBets)+"."),
			when(s.Stops > 0, "From the second pick, "+counted(int64(s.Stops), "stop")+" among them can end the bonus."))
	}
	return when(bonuses != nil, sentences(bonuses...)+" No multiplier applies to prizes.")
}
