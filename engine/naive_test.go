package engine_test

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/slotd/slotd/engine"
)

// This file is a second reading of docs/games/games.md, to hold the engine against.
// It shares no code with it and goes about things the slow, literal way: names
// for symbols, every way walked one by one, and arithmetic without limits.

// dice follows the documented use of the random stream.
type dice struct {
	source *rand.ChaCha8
	loaded *[]int // if set, the rolls to come
}

func newDice(seed engine.Seed) dice { return dice{source: rand.NewChaCha8(seed)} }

func (d dice) roll(sides int) int {
	if d.loaded != nil {
		next := (*d.loaded)[0]
		*d.loaded = (*d.loaded)[1:]
		return next
	}
	n := uint64(sides)
	for {
		var word [4]byte
		_, _ = d.source.Read(word[:])
		if product := uint64(binary.LittleEndian.Uint32(word[:])) * n; product%(1<<32) >= (1<<32)%n {
			return int(product / (1 << 32))
		}
	}
}

func (d dice) rollEach(on reels) (positions []int) {
	for _, strip := range on {
		positions = append(positions, d.roll(len(strip)))
	}
	return positions
}

type naive struct {
	paytableFile
	tableFile
	bet int64

	dice              dice
	round             engine.Round
	freeNo, freeTotal int
}

func (n naive) draw(seed engine.Seed) engine.Round {
	return n.drawFrom(newDice(seed))
}

func (n naive) drawFrom(dice dice) engine.Round {
	n.dice = dice
	n.spin(n.Reels, engine.MainSpin, engine.MainCascade)
	for n.freeNo < n.freeTotal && !n.over() {
		n.freeNo++
		n.spin(orElse(n.FreeReels, n.Reels), engine.FreeSpin, engine.FreeCascade)
	}
	return n.round
}

func orElse(first, second reels) reels {
	if first != nil {
		return first
	}
	return second
}

func (n *naive) winCap() int64 {
	if n.MaxWinX == 0 {
		return engine.MaxWin
	}
	return n.money(n.MaxWinX, 100)
}

func (n *naive) over() bool { return n.round.Win >= n.winCap() || len(n.round.Steps) >= 5000 }

// money returns bet × pay / per, which must be whole, clipped to MaxWin.
func (n *naive) money(pay, per int64) int64 {
	amount := new(big.Int).Mul(big.NewInt(n.bet), big.NewInt(pay))
	if _, rest := amount.QuoRem(amount, big.NewInt(per), new(big.Int)); rest.Sign() != 0 {
		panic("a fractional win")
	}
	return atMost(amount, engine.MaxWin)
}

func atMost(amount *big.Int, limit int64) int64 {
	if amount.Cmp(big.NewInt(limit)) > 0 {
		return limit
	}
	return amount.Int64()
}

func cellOf(strip []string, i int) string { return strip[(i%len(strip)+len(strip))%len(strip)] }

func (n *naive) spin(on reels, first, later engine.Phase) {
	cursors := n.dice.rollEach(on)
	grid := make([][]string, n.Grid.Rows)
	for row := range grid {
		for col, strip := range on {
			grid[row] = append(grid[row], cellOf(strip, cursors[col]+row))
		}
	}
	gone := n.step(grid, first, 0)
	for k := 1; n.Cascade.Enabled && len(gone) > 0 && !n.over(); k++ {
		if k == 1 && n.Cascade.Refill != "strip" {
			on = orElse(n.CascadeReels, on)
			cursors = n.dice.rollEach(on)
		}
		grid = tumble(grid, gone, on, cursors)
		gone = n.step(grid, later, k)
	}
}

func tumble(grid [][]string, gone []engine.Cell, from reels, cursors []int) [][]string {
	next := make([][]string, len(grid))
	for col, strip := range from {
		var column []string
		for row := range grid {
			if !slices.Contains(gone, engine.Cell{row, col}) {
				column = append(column, grid[row][col])
			}
		}
		for len(column) < len(grid) {
			cursors[col]--
			column = slices.Insert(column, 0, cellOf(strip, cursors[col]))
		}
		for row, name := range column {
			next[row] = append(next[row], name)
		}
	}
	return next
}

// step records screen k of a spin and returns the cells that would leave it.
func (n *naive) step(grid [][]string, phase engine.Phase, k int) (gone []engine.Cell) {
	wins := slices.Concat(n.lineWins(grid), n.wayWins(grid))
	for _, w := range wins {
		gone = append(gone, w.Cells...)
	}
	if every := n.Cascade.Enabled && n.Cascade.Scatters == "every"; every || k == 0 {
		w, spins := n.scatters(grid)
		n.freeTotal = min(n.freeTotal+spins, cmp.Or(n.Feature.FreeSpin.MaxSpins, 100))
		if every && (w.Win > 0 || spins > 0) {
			wins, gone = append(wins, w), append(gone, w.Cells...)
		} else if w.Win > 0 {
			wins = append(wins, w)
		}
	}

	sum := new(big.Int)
	for _, w := range wins {
		sum.Add(sum, big.NewInt(w.Win))
	}
	win := atMost(sum.Mul(sum, big.NewInt(n.multiplier(k))), n.winCap()-n.round.Win)
	wonBefore := slices.ContainsFunc(n.round.Steps, func(s engine.Step) bool { return s.Jackpot })
	n.round.Win += win
	n.round.Steps = append(n.round.Steps, engine.Step{
		Phase: phase, FreeNo: n.freeNo, FreeTotal: n.freeTotal, Grid: grid, Wins: append([]engine.Win{}, wins...),
		Multiplier: n.multiplier(k) * 100, Win: win, Jackpot: !wonBefore && n.jackpot(grid),
	})
	return gone
}

func (n *naive) multiplier(k int) int64 {
	m := int64(1)
	for i, listed := range n.Cascade.Multipliers {
		if n.Cascade.Enabled && i <= k {
			m = listed
		}
	}
	if n.freeNo > 0 {
		m *= cmp.Or(n.Feature.FreeSpin.Multiplier, 1)
	}
	return m
}

// leading returns the cells with which a path starts that show one of names.
func leading(grid [][]string, path []int, names ...string) (cells []engine.Cell) {
	for col, row := range path {
		if !slices.Contains(names, grid[row][col]) {
			break
		}
		cells = append(cells, engine.Cell{row, col})
	}
	return cells
}

func (n *naive) lineWins(grid [][]string) (wins []engine.Win) {
	for _, line := range n.Paylines {
		name, cells := "wild", leading(grid, line, "wild")
		if col := len(cells); col < len(line) {
			other := grid[line[col]][col]
			if run := leading(grid, line, "wild", other); n.Pays[other][len(run)] > n.Pays[name][len(cells)] {
				name, cells = other, run
			}
		}
		if pay := n.Pays[name][len(cells)]; pay > 0 {
			wins = append(wins, engine.Win{Symbol: name, Count: len(cells), Cells: cells, Win: n.money(pay, 100*cmp.Or(n.BetUnits, 1))})
		}
	}
	return wins
}

// longestPaths walks every way from the left through cells that show one of
// names, and returns those that get furthest.
func longestPaths(grid [][]string, names ...string) [][]int {
	paths := [][]int{nil}
	for col := range grid[0] {
		var longer [][]int
		for _, path := range paths {
			for row := range grid {
				if slices.Contains(names, grid[row][col]) {
					longer = append(longer, append(slices.Clone(path), row))
				}
			}
		}
		if longer == nil {
			break
		}
		paths = longer
	}
	return paths
}

func (n *naive) wayWins(grid [][]string) (wins []engine.Win) {
	for _, row := range grid {
		name := row[0]
		if n.Ways == 0 || slices.ContainsFunc(wins, func(w engine.Win) bool { return w.Symbol == name }) {
			continue
		}
		var pay int64
		cells, paths := map[engine.Cell]bool{}, longestPaths(grid, name, "wild")
		for _, path := range paths {
			pay += n.Pays[name][len(path)]
			for col, row := range path {
				cells[engine.Cell{row, col}] = true
			}
		}
		if pay > 0 {
			byReel := slices.SortedFunc(maps.Keys(cells), func(a, b engine.Cell) int { return cmp.Or(a[1]-b[1], a[0]-b[0]) })
			wins = append(wins, engine.Win{Symbol: name, Count: len(paths[0]), Cells: byReel, Win: n.money(pay, 100*cmp.Or(n.BetUnits, 1))})
		}
	}
	return wins
}

func (n *naive) scatters(grid [][]string) (w engine.Win, spins int) {
	w.Symbol = "scatter"
	for col := range grid[0] {
		for row := range grid {
			if grid[row][col] == "scatter" {
				w.Cells = append(w.Cells, engine.Cell{row, col})
			}
		}
	}
	w.Count = len(w.Cells)
	w.Win = n.money(reached(n.ScatterPays, w.Count), 100)

	free := n.Feature.FreeSpin
	switch {
	case n.freeNo > 0 && free.Retrigger != nil && !*free.Retrigger:
		return w, 0
	case free.Awards != nil:
		return w, int(reached(free.Awards, w.Count))
	}
	return w, int(reached(map[int]int64{free.Scatter: free.Spins}, w.Count))
}

// reached returns the value of the highest listed count up to count.
func reached(byCount map[int]int64, count int) int64 {
	for ; count > 0; count-- {
		if value, listed := byCount[count]; listed {
			return value
		}
	}
	return 0
}

func (n *naive) jackpot(grid [][]string) bool {
	trigger, paths := n.Jackpot.Trigger, n.Paylines
	if n.Ways > 0 {
		paths = longestPaths(grid, trigger.Symbol)
	}
	return trigger.Count > 0 && slices.ContainsFunc(paths, func(path []int) bool {
		return len(leading(grid, path, trigger.Symbol)) >= trigger.Count
	})
}
