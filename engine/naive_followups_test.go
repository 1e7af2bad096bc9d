package engine_test

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine"
)

// The steps that follow a spin's last screen, for the naive evaluator.

func after(spin *spinSoFar, phase engine.Phase) engine.Step {
	return engine.Step{Phase: phase, Grid: spin.last.Grid, Extras: spin.last.Extras, Multiplier: 100}
}

func (n *naive) expandChosen(spin *spinSoFar, landed screen) {
	cols := reelsOf(landed.showing(n.chosen))
	pay := n.Pays[n.chosen][len(cols)]
	if pay == 0 || n.over() {
		return
	}
	cells := where(landed.cells(), func(c engine.Cell) bool { return slices.Contains(cols, c[1]) })
	step := after(spin, engine.Expansion)
	step.Multiplier, step.Extras.Covers = spin.last.Multiplier, nil
	if covered := where(cells, func(c engine.Cell) bool { return landed.at(c).name != n.chosen }); covered != nil {
		step.Extras.Covers = []engine.Cover{{Symbol: n.chosen, Cells: covered}}
	}
	amount := amountOf(n.money(pay, n.BetUnits), int64(len(n.Paylines)))
	step.Wins = []engine.Win{{Symbol: n.chosen, Kind: "expansion", Count: len(cols), Cells: cells, Win: amount}}
	n.record(step)
	n.note("a chosen symbol that expands", true)
}

func (n *naive) multiplySpin(spin *spinSoFar, landed screen) {
	terms := n.MultiplierSymbol
	factor, cells := landed.total(terms.Symbol), landed.showing(terms.Symbol)
	if terms.Applies != "spin" || cells == nil || spin.won == 0 || n.over() {
		return
	}
	step := after(spin, engine.MainMultiplied)
	if n.freeNo > 0 {
		step.Phase = engine.FreeMultiplied
		if terms.Keep {
			n.note("multiplier symbols added to a total", n.collected > 0)
			n.collected += factor
			factor = n.collected
		}
	}
	step.Wins = []engine.Win{{Symbol: terms.Symbol, Kind: "multiplier", Count: len(cells), Cells: cells, Win: amountOf(spin.won, factor-1), Multiplier: factor}}
	n.record(step)
	n.note("multiplier symbols on the spin", true)
}

func (n *naive) cash(landed screen) (marks []engine.Mark) {
	for _, cell := range landed.showing(n.Feature.HoldAndWin.Symbol) {
		marks = append(marks, engine.Mark{Cell: cell, Value: landed.at(cell).value})
	}
	return marks
}

func (n *naive) startsRespins(landed screen) bool {
	return n.Feature.HoldAndWin.Count > 0 && len(n.cash(landed)) >= n.Feature.HoldAndWin.Count
}

func (n *naive) holdAndWin(landed screen) {
	if !n.startsRespins(landed) {
		return
	}
	terms := n.Feature.HoldAndWin
	for left := cmp.Or(terms.Respins, 3); left > 0 && !n.over(); {
		held := landed.showing(terms.Symbol)
		left--
		for _, cell := range where(landed.cells(), func(c engine.Cell) bool { return !slices.Contains(held, c) }) {
			*landed.at(cell) = tile{}
			if n.luck.rest.pick(terms.Chance, 10_000-terms.Chance) == 0 {
				*landed.at(cell) = tile{name: terms.Symbol, value: n.money(n.luck.value(terms.Values), 1)}
				left = cmp.Or(terms.Respins, 3)
				n.note("respins set back", true)
			}
		}
		cells := landed.showing(terms.Symbol)
		full := len(cells) == len(landed.cells())
		if full {
			left = 0
		}
		step := engine.Step{
			Phase: engine.Respin, Grid: landed.grid(n.Grid.Rows), Multiplier: 100,
			Extras: engine.Extras{Held: held, Cash: n.cash(landed), Respins: left},
		}
		if left == 0 {
			step.Wins = []engine.Win{{Symbol: terms.Symbol, Kind: "cash", Count: len(cells), Cells: cells, Win: amountOf(landed.total(terms.Symbol))}}
		}
		if full && terms.FullScreen > 0 {
			step.Wins = append(step.Wins, engine.Win{Symbol: terms.Symbol, Kind: "fullScreen", Count: len(cells), Cells: cells, Win: n.money(terms.FullScreen, 1)})
		}
		n.record(step)
		n.note("respins that run out", left == 0 && !full)
		n.note("a prize for a full screen", len(step.Wins) == 2)
		n.note("a screen full of cash from the start", len(held) == len(landed.cells()))
		n.note("respins in a free spin", n.freeNo > 0)
	}
}
