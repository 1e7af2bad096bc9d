package engine_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/slotd/slotd/engine"
)

// Lines, ways, counts and clusters, for the naive evaluator.

// A reading is some cells taken as a win of one symbol or group.
type reading struct {
	name   string
	cells  []engine.Cell
	count  int
	pay    int64
	ways   int64 // each counted as often as its wilds multiply it
	factor int64 // that of its wilds
}

func (n *naive) symbolWins(shown screen) (wins []engine.Win) {
	var readings []reading
	for _, line := range n.Paylines {
		readings = append(readings, n.lineWins(shown, cellsOf(line))...)
	}
	if n.Paylines == nil {
		for _, name := range where(n.Symbols, n.hasPays) {
			readings = append(readings, n.screenWins(shown, name)...)
		}
		slices.SortStableFunc(readings, func(a, b reading) int { return inReelOrder(a.cells[0], b.cells[0]) })
	}
	full := n.fullReelsFactor(shown)
	for _, r := range readings {
		var spots int64
		for _, cell := range r.cells {
			if n.spot(cell) > 1 {
				spots += n.spot(cell)
			}
		}
		factor := factorOf(r.factor, max(spots, 1), full)
		wins = append(wins, engine.Win{Symbol: r.name, Count: r.count, Cells: r.cells, Win: amountOf(n.money(r.pay, n.BetUnits), r.ways, factor), Multiplier: unlessOne(factor)})

		n.note("multiplier cells", spots > 0)
		n.note("full reels", full > 1)
		n.note("a group", n.Groups[r.name].Symbols != nil)
		n.note("a group anywhere, with a wild's factor", n.Groups[r.name].Anywhere && r.factor > 1)
		n.note("a wild alone", !slices.ContainsFunc(r.cells, func(c engine.Cell) bool { return n.is(shown.at(c).name, r.name) }))
		n.note("a win "+cmp.Or(n.Wins, "of a run"), true)
		n.note("a line off the first reel: "+n.Direction, n.Paylines != nil && r.cells[0][1] > 0)
		n.note("a way off the first reel: "+n.Direction, n.Ways > 0 && r.cells[0][1] > 0)
	}
	return wins
}

func unlessOne(factor int64) int64 {
	if factor == 1 {
		return 0
	}
	return factor
}

func cellsOf(line []int) (cells []engine.Cell) {
	for col, row := range line {
		cells = append(cells, engine.Cell{row, col})
	}
	return cells
}

func (n *naive) hasPays(name string) bool { return n.Pays[name] != nil }

// is reports whether a symbol is the named one, or of the named group.
func (n *naive) is(symbol, name string) bool {
	return symbol == name || slices.Contains(n.Groups[name].Symbols, symbol)
}

func (n *naive) standsIn(symbol, name string) bool {
	if !n.isWild(symbol) || n.is(symbol, name) {
		return false
	}
	excepted := slices.Contains(n.Wilds[symbol].Except, name)
	n.note("a wild's exception", excepted)
	return !excepted
}

// serving returns those of the cells that can be part of a win for name.
func (n *naive) serving(shown screen, cells []engine.Cell, name string) []engine.Cell {
	return where(cells, func(c engine.Cell) bool { return n.is(shown.at(c).name, name) || n.standsIn(shown.at(c).name, name) })
}

// read returns the win, if there is one, that serving cells make at a count.
func (n *naive) read(shown screen, name string, cells []engine.Cell, count int) []reading {
	pay := reached(n.Pays[name], count)
	if pay == 0 || !slices.ContainsFunc(cells, func(c engine.Cell) bool { return n.is(shown.at(c).name, name) || n.Wilds[shown.at(c).name].Alone }) {
		return nil
	}
	return []reading{{name, cells, count, pay, 1, n.wildsFactor(shown, cells, name)}}
}

func (n *naive) wildsFactor(shown screen, cells []engine.Cell, name string) int64 {
	var factors []int64
	for _, cell := range cells {
		if t := shown.at(cell); t.value > 1 && n.standsIn(t.name, name) {
			factors = append(factors, t.value)
		}
	}
	n.note("several wilds' factors: "+cmp.Or(n.WildMultipliers, "product"), len(factors) > 1)
	switch {
	case factors == nil:
		return 1
	case n.WildMultipliers == "sum":
		return sum(factors)
	case n.WildMultipliers == "highest":
		return slices.Max(factors)
	}
	return factorOf(factors...)
}

// runs splits cells wherever a reel has none of them.
func runs(cells []engine.Cell) (all [][]engine.Cell) {
	for i, cell := range cells {
		if i == 0 || cell[1] > cells[i-1][1]+1 {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], cell)
	}
	return all
}

func (n *naive) fromLeft(run []engine.Cell) bool { return run[0][1] == 0 || n.Direction == "any" }

func (n *naive) fromRight(run []engine.Cell) bool {
	return run[len(run)-1][1] == n.Grid.Cols-1 && n.Direction == "both"
}

func (n *naive) lineWins(shown screen, line []engine.Cell) []reading {
	var left, right []reading
	wilds, others := where(n.Symbols, n.isWild), where(n.Symbols, func(name string) bool { return !n.isWild(name) })
	for _, name := range where(slices.Concat(wilds, others, slices.Sorted(maps.Keys(n.Groups))), n.hasPays) {
		serving := n.serving(shown, line, name)
		if n.Groups[name].Anywhere {
			own := func(c engine.Cell) bool { return n.is(shown.at(c).name, name) }
			cells := where(serving, func(c engine.Cell) bool { return own(c) || shown.at(c).value > 1 })
			left = append(left, n.read(shown, name, cells, len(where(cells, own)))...)
			continue
		}
		lineWins := n.Feature.FreeSpin.Chosen.LineWins
		barred := name == n.chosen && lineWins != nil && !*lineWins && shown.at(line[0]).name == name
		for _, run := range runs(serving) {
			win := n.read(shown, name, run, len(run))
			if barred && run[0][1] == 0 {
				n.note("a line win that the chosen symbol gives up", win != nil)
			} else if n.fromLeft(run) {
				left = append(left, win...)
			}
			if n.fromRight(run) {
				right = append(right, win...)
			}
		}
	}
	left, right = best(left), best(right)
	if left != nil && left[0].count == len(line) && !n.Groups[left[0].name].Anywhere {
		return left
	}
	return append(left, right...)
}

// best returns the first of the readings that pay most.
func best(readings []reading) []reading {
	if readings == nil {
		return nil
	}
	return []reading{slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(a.pay*a.factor, b.pay*b.factor) })}
}

// screenWins returns a symbol's wins in a game without lines.
func (n *naive) screenWins(shown screen, name string) (wins []reading) {
	serving := n.serving(shown, shown.cells(), name)
	switch n.Wins {
	case "anywhere":
		return n.read(shown, name, serving, len(serving))
	case "clusters":
		for _, block := range blocks(serving) {
			wins = append(wins, n.read(shown, name, block, len(block))...)
		}
		return wins
	}
	for _, run := range where(runs(serving), func(run []engine.Cell) bool { return n.fromLeft(run) || n.fromRight(run) }) {
		for _, r := range n.read(shown, name, run, len(reelsOf(run))) {
			var ways int64
			for _, way := range everyWay(run) {
				ways += n.wildsFactor(shown, way, name)
			}
			n.note("ways with their own wilds' factors", r.factor > 1)
			r.ways, r.factor = ways, 1
			wins = append(wins, r)
		}
	}
	return wins
}

// everyWay returns each choice of one cell from each reel.
func everyWay(run []engine.Cell) [][]engine.Cell {
	ways := [][]engine.Cell{nil}
	for _, col := range reelsOf(run) {
		var longer [][]engine.Cell
		for _, cell := range onReel(run, col) {
			for _, way := range ways {
				longer = append(longer, append(slices.Clone(way), cell))
			}
		}
		ways = longer
	}
	return ways
}

// blocks splits cells into those that touch.
func blocks(cells []engine.Cell) (all [][]engine.Cell) {
	for len(cells) > 0 {
		block := []engine.Cell{cells[0]}
		for i := 0; i < len(block); i++ {
			row, col := block[i][0], block[i][1]
			for _, next := range []engine.Cell{{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}} {
				if slices.Contains(cells, next) && !slices.Contains(block, next) {
					block = append(block, next)
				}
			}
		}
		slices.SortFunc(block, inReelOrder)
		all = append(all, block)
		cells = where(cells, func(c engine.Cell) bool { return !slices.Contains(block, c) })
	}
	return all
}

func (n *naive) fullReelsFactor(shown screen) int64 {
	most := 0
	for _, name := range n.FullReels.Symbols {
		full := where(shown, func(reel []tile) bool {
			return !slices.ContainsFunc(reel, func(t tile) bool { return t.name != name && !slices.Contains(n.FullReels.With, t.name) })
		})
		most = max(most, len(full))
	}
	return max(reached(n.FullReels.Multipliers, most), 1)
}
