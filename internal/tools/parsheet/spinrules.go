package parsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
)

// paragraphs has the same names, in the same order, for any spin. A text is empty for a part that the spin lacks.
func (r spin) paragraphs() []rule {
	return []rule{
		{"Screen", r.screenRule()},
		{"Wins", r.winsRule()},
		{"Groups", r.groupsRule()},
		{"Wilds", r.wildsRule()},
		{"Scatters", r.scattersRule()},
		{"Bonus", r.bonusRule()},
		{"Cascades", r.cascadesRule()},
		{"Multipliers", r.multipliersRule()},
	}
}

func (r spin) screenRule() string {
	shown, heights := counted(int64(r.Rows), "cell"), ""
	if r.Heights != nil {
		shown, heights = "as many cells as its height", "The height"+when(r.HeightsDrawn(), ", drawn anew for each spin,")+" is "+byReel(r.Heights, whole)+"."
	}
	return sentences(fmt.Sprintf("Each of the %d reels stops at a random cell of its strip, all cells equally likely, and shows %s from there down. A strip is a loop.", r.Cols, shown),
		heights, r.unusedStrips(),
		when(r.Large.Rows > 1, "Each cell of that strip is "+counted(int64(r.Large.Rows), "row")+" tall, and counts as all the cells that it fills."))
}

// unusedStrips names the reels that do not show what their own strip holds.
func (r spin) unusedStrips() string {
	var wild []string
	for _, col := range r.WildReels {
		wild = append(wild, fmt.Sprint("reel ", col+1))
	}
	return sentences(when(wild != nil, "Only wild shows on "+listed(wild)+", whatever the strip holds."),
		when(r.Large.Rows > 0, fmt.Sprintf("Reels %d to %d turn as one, on the strip and stop of reel %[1]d.", r.Large.First+1, r.Large.Last+1)))
}

func (r spin) winsRule() string {
	wilds, side := len(r.Wilds) > 0, r.Direction
	ownPay := slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return r.ShortestRun(w.Symbol) > 0 })
	standIn := when(wilds, "A wild stands in for any other symbol that has pays"+when(r.wildsRule() != "", ", on the terms below")+".")
	shared := when(wilds, "It serves all of them at once"+when(ownPay, ", and its own pay comes on top")+".")
	switch r.Evaluator {
	case engine.Anywhere:
		return sentences("Each symbol pays for the number of its cells on the whole screen, wherever they are. The wins of all symbols add up.", standIn, shared)
	case engine.Clusters:
		return sentences("Each block of one symbol, whose cells touch side by side or one above the other, pays for its size. The wins of all blocks add up.", standIn, shared)
	case engine.Ways:
		return sentences("Each symbol pays for "+[...]string{
			engine.FromLeft:      "its longest run of neighbouring reels from the left",
			engine.FromBothSides: "its longest run of neighbouring reels from the left, and for that from the right",
			engine.FromAnyReel:   "every run of neighbouring reels that is as long as it can be, wherever it starts",
		}[side]+", times the number of its cells on each of those reels.",
			when(side == engine.FromBothSides, "A run over all reels pays once."), standIn, when(wilds && side == engine.FromLeft, "The first reel has no wild."))
	}
	simple := side == engine.FromLeft && len(r.Groups) == 0 && len(r.Wilds) <= 1 && !r.wildsMultiply()
	return sentences([...]string{
		engine.FromLeft:      "A line pays once, for a run of one symbol that starts on the first reel.",
		engine.FromBothSides: "A line pays for a run of one symbol that starts on the first reel, and for one that starts on the last. A run over all reels pays once.",
		engine.FromAnyReel:   "A line pays once, for its best run of one symbol on neighbouring reels, wherever that starts.",
	}[side], "The wins of all lines add up.", standIn,
		when(simple && ownPay, "Wilds that start a line take their own pay instead, unless it is less."),
		when(!simple && (wilds || len(r.Groups) > 0), "Where a line can be read in several ways, it pays the highest"+when(r.wildsMultiply(), " after the wilds' multipliers")+"."))
}

func (r spin) groupsRule() string {
	var groups []string
	for _, g := range r.Groups {
		members := either(r.names(g.Symbols))
		groups = append(groups, when(!g.Anywhere, g.Name+" is a run in which each cell is "+members+"."),
			when(g.Anywhere, g.Name+" counts the cells of "+members+" anywhere on the line"+when(len(r.Wilds) > 0, ", and wilds add nothing to that count")+
				when(r.wildsMultiply(), ", though their factors multiply its win")+"."))
	}
	return when(groups != nil, "A group is one more reading of a line, with pays of its own. "+sentences(groups...))
}

func (r spin) wildsRule() string {
	var wilds []string
	for _, w := range r.Wilds {
		does := filled(
			when(w.Except != 0, "does not stand in for "+either(r.names(w.Except))),
			when(w.Alone, "also wins for a symbol that has no cell in the win"),
			when(w.Multiplies(), "multiplies a win in which it stands in by "+byReel(w.Multipliers, whole)),
			[...]string{engine.OverReel: "covers its reel", engine.OverRow: "covers its row", engine.Around: "covers the eight cells around it"}[w.Expands],
			when(w.Sticky, "is held from a spin's first screen"+when(w.Expands != engine.NoSpread, ", with what it covers,")+" and laid over the first screen of every later free spin"))
		if len(does) > 0 {
			wilds = append(wilds, "The "+when(w.Symbol != r.Wild, "wild ")+r.Symbols[w.Symbol]+" "+strings.Join(does, ". It ")+".")
		} else if w.Symbol != r.Wild {
			wilds = append(wilds, "The symbol "+r.Symbols[w.Symbol]+" is a wild.")
		}
	}
	several := [...]string{engine.Product: "multiply each other", engine.Sum: "add up", engine.Highest: "count as the highest of them"}[r.WildMultipliers]
	return sentences(sentences(wilds...), when(r.wildsMultiply(), "Several factors above 1 in one win "+several+"."),
		when(slices.ContainsFunc(r.Wilds, func(w engine.Wild) bool { return w.Expands != engine.NoSpread }), "Covering matters to wins only, and no wild covers another."))
}

func (r spin) cascadesRule() string {
	c := r.Cascade
	if !c.Enabled {
		return ""
	}
	factors := eachFactor(c.Multipliers)
	return sentences("Winning cells go, the rest fall, and new cells enter from above, until a screen has nothing to remove.",
		when(c.RefillFromStop, "Each reel reads on up its strip from where it stopped."),
		when(!c.RefillFromStop, "At a spin's first win each reel draws a random place on its cascade strip, or on its own if the table has none, and reads upward from there."),
		when(len(factors) > 1, "A spin's screens pay "+listed(factors)+" in turn, and the last of these repeats."),
		when(len(factors) == 1 && c.Multipliers[0] > 1, "Every screen pays "+factors[0]+"."))
}

func (r spin) multipliersRule() string {
	cells := r.MultiplierCells.Multipliers
	return sentences(
		when(r.SpinMultiplier.Most() > 1, "Each spin's wins pay "+drawn(r.SpinMultiplier, factor)+when(r.SpinMultiplier.Drawn(), ", which is drawn for that spin")+"."),
		r.multiplierSymbolRule(),
		when(cells != nil, "A cell counts "+listed(eachFactor(cells))+" in turn once it has been in the wins of one screen, two and so on, and stays at the last. "+
			"A later win is multiplied by the sum of its cells' factors above 1. The cells are cleared after the spin"+when(r.MultiplierCells.Keep, ", except as free spins keep them")+"."),
		r.fullReelsRule())
}

func (r spin) multiplierSymbolRule() string {
	m := r.MultiplierSymbol
	if m.Symbol == engine.NoSymbol {
		return ""
	}
	return sentences("Each "+r.Symbols[m.Symbol]+" has a value: "+drawn(m.Values, factor)+".",
		when(m.ByReel, "One is drawn for each reel, anew on every screen."),
		when(m.WholeSpin, "Their sum on a spin's last screen multiplies all that the spin's screens have won."), when(!m.WholeSpin, "Their sum multiplies the wins of their screen."))
}

func (r spin) fullReelsRule() string {
	full := &r.FullReels
	if full.Symbols == 0 {
		return ""
	}
	var factors []string
	for _, step := range stepsOf(r.Cols, byCount(&full.Multipliers, factor)) {
		factors = append(factors, step.brings+" for "+step.name)
	}
	return "Reels that are wholly " + either(r.names(full.Symbols)) + when(full.With != 0, ", alone or mixed with "+either(r.names(full.With))+",") +
		" multiply the wins, apart from scatters': " + listed(factors) + ". The symbol with the most such reels decides."
}
