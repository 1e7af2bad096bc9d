package engine_test

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine"
)

// What lands, falls, expands and is held, for the naive evaluator.

type tile struct {
	name  string
	value int64 // a factor or cash; 0 until it is drawn
	held  bool
	cover bool
}

// A screen has each reel's tiles from the top.
type screen [][]tile

func (s screen) at(cell engine.Cell) *tile { return &s[cell[1]][cell[0]] }

func (s screen) cells() (all []engine.Cell) {
	for col := range s {
		for row := range s[col] {
			all = append(all, engine.Cell{row, col})
		}
	}
	return all
}

func (s screen) showing(names ...string) []engine.Cell {
	return where(s.cells(), func(c engine.Cell) bool { return s.at(c).name != "" && slices.Contains(names, s.at(c).name) })
}

func (s screen) total(name string) (total int64) {
	for _, cell := range s.showing(name) {
		total += s.at(cell).value
	}
	return total
}

func (s screen) clone() (twin screen) {
	for _, reel := range s {
		twin = append(twin, slices.Clone(reel))
	}
	return twin
}

func (s screen) grid(rows int) (grid [][]string) {
	for range rows {
		grid = append(grid, make([]string, len(s)))
	}
	for _, cell := range s.cells() {
		grid[cell[0]][cell[1]] = s.at(cell).name
	}
	return grid
}

func onReel(cells []engine.Cell, col int) []engine.Cell {
	return where(cells, func(c engine.Cell) bool { return c[1] == col })
}

// reelsOf returns the reels that have any of the cells, which come reel by reel.
func reelsOf(cells []engine.Cell) (cols []int) {
	for _, cell := range cells {
		cols = append(cols, cell[1])
	}
	return slices.Compact(cols)
}

func inReelOrder(a, b engine.Cell) int { return cmp.Or(a[1]-b[1], a[0]-b[0]) }

// tileOf returns cell i of a reel's strip, taken as a loop.
func (n *naive) tileOf(on reels, col, i int) tile {
	if slices.Contains(n.WildReels, col+1) {
		n.note("a wild reel", true)
		return tile{name: "wild"}
	}
	strip := on[col]
	return tile{name: strip[(i%len(strip)+len(strip))%len(strip)]}
}

func (n *naive) land(on reels, stops []int) screen {
	landed := make(screen, len(on))
	for col := range on {
		height, from, tall := n.Grid.Rows, col, 1
		if n.Grid.Heights != nil {
			height = int(n.luck.value(n.Grid.Heights.on(col)))
			n.note("a drawn height", len(n.Grid.Heights.on(col)) > 1)
		}
		if slices.Contains(n.Large.Reels, col+1) {
			from, tall = slices.Min(n.Large.Reels)-1, cmp.Or(n.Large.Rows, n.Grid.Rows)
			n.note("a large symbol", tall > 1)
			n.note("twin reels", tall == 1)
		}
		for row := range height {
			landed[col] = append(landed[col], n.tileOf(on, from, stops[from]+row/tall))
		}
	}
	for cell, kept := range n.held {
		if len(n.Wilds[kept.name].Multiplier.on(cell[1])) <= 1 {
			kept.value = 0 // It takes the one factor that free spins give it.
		}
		*landed.at(cell) = kept
		n.note("a wild held from the main spin", n.freeNo == 1)
		n.note("a held wild with a value", kept.value > 1)
	}
	return landed
}

func (n *naive) tumble(landed screen, gone []engine.Cell, from reels, cursors []int) screen {
	next := make(screen, len(landed))
	for col, reel := range landed {
		for row, stays := range reel {
			if !slices.Contains(gone, engine.Cell{row, col}) {
				n.note("a value that falls", stays.value > 1 && slices.Contains(gone, engine.Cell{row + 1, col}))
				next[col] = append(next[col], stays)
			}
		}
		for len(next[col]) < len(reel) {
			cursors[col]--
			next[col] = slices.Insert(next[col], 0, n.tileOf(from, col, cursors[col]))
		}
	}
	return next
}

func (n *naive) isWild(name string) bool {
	_, listed := n.Wilds[name]
	return listed || name == "wild"
}

func (n *naive) drawValues(landed screen) {
	multiplier, cash := n.MultiplierSymbol, n.Feature.HoldAndWin
	for _, cell := range landed.cells() {
		switch t := landed.at(cell); {
		case t.value > 0:
		case n.isWild(t.name):
			t.value = n.luck.value(n.Wilds[t.name].Multiplier.on(cell[1]))
		case t.name == multiplier.Symbol && multiplier.Draw != "reel":
			t.value = n.luck.value(multiplier.Values)
		case t.name == cash.Symbol:
			t.value = n.money(n.luck.value(cash.Values), 1)
		}
	}
	if cells := landed.showing(multiplier.Symbol); multiplier.Draw == "reel" {
		for _, col := range reelsOf(cells) {
			value := n.luck.value(multiplier.Values)
			for i, cell := range onReel(cells, col) {
				landed.at(cell).value = value
				n.note("one value for a reel's multiplier symbols", i > 0)
			}
		}
	}
}

// expandWilds returns the screen as wins see it.
func (n *naive) expandWilds(landed screen) screen {
	shown := landed.clone()
	overReels := where(n.Symbols, func(name string) bool { return n.Wilds[name].Expands == "reel" })
	others := where(n.Symbols, func(name string) bool { return n.Wilds[name].Expands == "row" || n.Wilds[name].Expands == "around" })
	for _, name := range slices.Concat(overReels, others) {
		wild := n.Wilds[name]
		for _, from := range landed.showing(name) {
			for _, cell := range landed.cells() {
				if !reaches(wild.Expands, from, cell) || n.isWild(shown.at(cell).name) {
					continue
				}
				value := landed.at(from).value
				if factors := wild.Multiplier.on(cell[1]); len(factors) <= 1 {
					value = n.luck.value(factors)
				}
				*shown.at(cell) = tile{name: name, value: value, cover: true}
				n.note("a wild that expands: "+wild.Expands, true)
			}
		}
	}
	return shown
}

func reaches(expands string, from, to engine.Cell) bool {
	down, across := to[0]-from[0], to[1]-from[1]
	switch expands {
	case "reel":
		return across == 0
	case "row":
		return down == 0
	}
	return max(down, -down, across, -across) <= 1
}

func (n *naive) holdSticky(shown screen) {
	for _, cell := range shown.cells() {
		if t := shown.at(cell); n.Wilds[t.name].Sticky {
			n.held[cell] = tile{name: t.name, value: t.value, held: true}
		}
	}
}

func (n *naive) extras(landed, shown screen, first bool) (e engine.Extras) {
	for _, name := range n.Symbols {
		if cells := where(shown.showing(name), func(c engine.Cell) bool { return shown.at(c).cover }); cells != nil {
			e.Covers = append(e.Covers, engine.Cover{Symbol: name, Cells: cells})
		}
	}
	for _, cell := range landed.cells() {
		under, over := landed.at(cell), shown.at(cell)
		if first && under.held {
			e.Held = append(e.Held, cell)
		}
		if under.name == n.MultiplierSymbol.Symbol {
			e.Multipliers = append(e.Multipliers, engine.Mark{Cell: cell, Value: under.value})
		} else if n.isWild(over.name) && over.value > 1 {
			e.Multipliers = append(e.Multipliers, engine.Mark{Cell: cell, Value: over.value})
		}
		if value := n.spot(cell); value > 0 {
			e.Spots = append(e.Spots, engine.Mark{Cell: cell, Value: value})
		}
	}
	e.Cash = n.cash(landed)
	if n.freeNo > 0 && n.Cascade.Enabled && n.Cascade.Keep {
		e.Rung = n.rung
	}
	return e
}

// spot returns a multiplier cell's entry, or 0.
func (n *naive) spot(cell engine.Cell) int64 {
	list := n.MultiplierCells.Multipliers
	if list == nil || n.marks[cell] == 0 {
		return 0
	}
	return list[min(n.marks[cell], len(list))-1]
}
