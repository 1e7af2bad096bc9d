package engine

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Round is all that one bet brings: the main spin, its cascades, and any free
// spins with theirs.
type Round struct {
	// Steps has every screen in order: at least one, at most [MaxSteps].
	Steps []Step
	// Win is the sum of the steps' wins, the jackpot apart.
	Win int64
}

// Phase says how a step's screen came about. The numbers are stored and sent.
type Phase uint8

// The phases of a round.
const (
	MainSpin    Phase = 1
	MainCascade Phase = 2
	FreeSpin    Phase = 3
	FreeCascade Phase = 4
)

// Step is one screen of a round. It tells nothing about the steps after it.
type Step struct {
	Phase Phase
	// FreeNo counts free spins from 1, and is 0 in the main spin. FreeTotal is
	// the number awarded so far, this screen's award included.
	FreeNo, FreeTotal int
	// Grid has the symbols' names by row, from the top, and then by column.
	Grid [][]string
	// Wins is never nil. Lines come in the paytable's order, ways in the order
	// of the first reel, and scatters last.
	Wins []Win
	// Multiplier is ×100: 200 doubles the wins.
	Multiplier int64
	// Win is the sum of Wins times the multiplier, clipped by the round's cap,
	// the jackpot apart.
	Win int64
	// Jackpot is set on the step that wins the pool, at most one in a round.
	Jackpot bool
}

// Capped reports whether the round's cap cut the step's win, which is then less
// than its Wins times its Multiplier. Only a round's last step can be.
func (s Step) Capped() bool {
	var due int64
	for _, w := range s.Wins {
		due += w.Win
	}
	return due > s.Win/max(s.Multiplier/100, 1)
}

// Win is one paying line, all the ways of one symbol, or a screen's scatters.
type Win struct {
	Symbol string `json:"symbol"`
	// Count is the length of the run, or the number of scatters.
	Count int    `json:"count"`
	Cells []Cell `json:"cells"`
	// Win is the amount before the multiplier and the round's cap, at most
	// [MaxWin]. It is 0 only for scatters that award free spins and leave.
	Win int64 `json:"win"`
}

// Cell is a place on the screen: row, then column, both from 0.
type Cell [2]int

// Draw plays the round that seed determines. The same arguments give the same
// round, in every release. It panics on a bet that [Paytable.CheckBet] refuses,
// since any round that it returned would pay wrongly.
func (t *Table) Draw(seed Seed, bet int64) (round Round) {
	for step := range t.Steps(seed, bet) {
		round.Steps, round.Win = append(round.Steps, step), round.Win+step.Win
	}
	return round
}

// Steps yields the steps of [Table.Draw] as they are played, so that a large round need never be in memory whole.
func (t *Table) Steps(seed Seed, bet int64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		var p play
		p.deal(t, seed, bet)
		for more := true; more; {
			more = yield(p.step()) && p.next()
		}
	}
}

// deal shows the first screen of a seed's round.
func (p *play) deal(t *Table, seed Seed, bet int64) {
	if err := t.rules.checkBet(bet); err != nil {
		panic(fmt.Errorf("engine: draw from %s: %w", t.id, err))
	}
	from := newStream(seed)
	from.positions(t.main.landing, &p.cursors)
	p.start(t, from, bet/t.rules.BetStep)
}

func (p *play) step() Step {
	r := p.table.rules
	return Step{
		Phase:      p.phase(),
		FreeNo:     p.freeNo,
		FreeTotal:  p.freeTotal,
		Grid:       r.grid(&p.screen),
		Wins:       r.wins(&p.screen, &p.verdict, p.scale),
		Multiplier: 100 * p.multiplier,
		Win:        p.win,
		Jackpot:    p.jackpot,
	}
}

func phaseOf(screenNo int, free bool) Phase {
	phase := MainSpin
	if free {
		phase = FreeSpin
	}
	if screenNo > 0 {
		phase++
	}
	return phase
}

func (r *rules) grid(s *screen) [][]string {
	grid, names := make([][]string, r.Rows), make([]string, 0, r.Rows*r.Cols)
	for row := range grid {
		for _, shown := range s.reels[:r.Cols] {
			names = append(names, r.Symbols[shown.cells.at(row)])
		}
		grid[row] = slices.Clip(names[row*r.Cols:])
	}
	return grid
}

// wins spells out a screen's hits, a line at a time, in the order of [Step.Wins].
func (r *rules) wins(s *screen, v *verdict, scale int64) []Win {
	type placed struct {
		place int
		hit
	}
	winCount, cellCount := v.count()
	all := make([]placed, 0, winCount)
	for _, h := range v.hits {
		switch {
		case h.symbol == r.Scatter:
			all = append(all, placed{maxPaylines, h})
		case r.PaysWays():
			all = append(all, placed{bits.TrailingZeros8(uint8(s.reels[0].cells.rowsOf(h.symbol))), h})
		}
		for lines := h.lines; lines != 0; lines &= lines - 1 {
			one := h
			one.cells, one.pay = r.banks[h.bank].cellsOf(lines&-lines, int(h.count)), r.Pays[h.symbol][h.count]
			all = append(all, placed{int(h.bank)*linesPerBank + bits.TrailingZeros64(uint64(lines)), one})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return a.place - b.place })

	wins, room := make([]Win, len(all)), make([]Cell, 0, cellCount)
	for i, h := range all {
		cells := h.cells.appendTo(room)
		wins[i] = Win{Symbol: r.Symbols[h.symbol], Count: int(h.count), Cells: slices.Clip(cells), Win: clippedProduct(h.pay, scale)}
		room = cells[len(cells):]
	}
	return wins
}
