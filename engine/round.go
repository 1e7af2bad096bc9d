package engine

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Round is all that one bet brings: the main spin, its cascades, and any
// features that follow.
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
	// These follow a spin's last screen.
	MainMultiplied Phase = 5
	FreeMultiplied Phase = 6
	Expansion      Phase = 7
	Bonus          Phase = 8
	Respin         Phase = 9
)

// Step is one screen of a round. It tells nothing about the steps after it.
type Step struct {
	Phase Phase
	// FreeNo counts free spins from 1, and is 0 in the main spin. FreeTotal is
	// the number awarded so far, this screen's award included.
	FreeNo, FreeTotal int
	// Grid has the symbols' names by row, from the top, and then by column. An empty cell has "".
	Grid [][]string
	// Wins is never nil. Lines come in the paytable's order, other wins in the order
	// of their first cells, and scatters last.
	Wins []Win
	// Multiplier is ×100: 200 doubles the wins.
	Multiplier int64
	// Win is the sum of Wins times the multiplier, clipped by the round's cap,
	// the jackpot apart.
	Win int64
	// Jackpot is set on the step that wins the pool, at most one in a round.
	Jackpot bool
	Extras  Extras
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

// Win is one paying line, all the ways of one symbol, a cluster, a screen's scatters, or what its Kind says.
type Win struct {
	Symbol string `json:"symbol"`
	// Count is the length of the run, or the number of cells.
	Count int    `json:"count"`
	Cells []Cell `json:"cells"`
	// Win is the amount before the multiplier and the round's cap, at most
	// [MaxWin]. It is 0 only for scatters that start something and leave.
	Win  int64   `json:"win"`
	Kind WinKind `json:"kind,omitempty"`
	// Multiplier is the factor that Win includes, or 0 for none.
	Multiplier int64 `json:"multiplier,omitzero"`
}

// WinKind is empty for the win of an evaluator, and of the symbol named "scatter".
type WinKind string

// The other kinds of win.
const (
	ScatterWin    WinKind = "scatter"
	ExpansionWin  WinKind = "expansion"
	MultiplierWin WinKind = "multiplier"
	PrizeWin      WinKind = "prize"
	CashWin       WinKind = "cash"
	FullScreenWin WinKind = "fullScreen"
)

var winKinds = [...]WinKind{
	scatterHit: ScatterWin, expansionHit: ExpansionWin, multiplierHit: MultiplierWin, prizeHit: PrizeWin, cashHit: CashWin, fullScreenHit: FullScreenWin,
}

// Cell is a place on the screen: row, then column, both from 0.
type Cell [2]int

// Draw plays the round that seed determines. The same arguments give the same
// round, in every release. It panics on a bet that [Table.CheckBet] refuses,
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
	if err := t.CheckBet(bet); err != nil {
		panic(fmt.Errorf("engine: draw from %s: %w", t.id, err))
	}
	if p.stream = newStream(seed); !t.rules.plain {
		p.second = newStream(seed.second())
	}
	p.stream.positions(t.main.landing, &p.cursors)
	p.start(t, bet/t.betStep)
}

func (p *play) step() Step {
	return Step{
		Phase:      p.phase,
		FreeNo:     p.freeNo,
		FreeTotal:  p.freeTotal,
		Grid:       p.grid(),
		Wins:       p.set.rules.wins(&p.verdict, p.scale),
		Multiplier: 100 * p.multiplier,
		Win:        p.win,
		Jackpot:    p.jackpot,
		Extras:     p.extras(),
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

func multipliedIn(free bool) Phase {
	if free {
		return FreeMultiplied
	}
	return MainMultiplied
}

func (p *play) grid() [][]string {
	r := p.set.rules
	grid, names := make([][]string, r.Rows), make([]string, r.Rows*r.Cols)
	for row := range grid {
		grid[row] = slices.Clip(names[row*r.Cols : (row+1)*r.Cols])
		for col := range grid[row] {
			switch sym := p.screen.reels[col].cells.at(row); {
			case p.phase == Respin && p.followUps.cash&(1<<placeOf(row, col)) != 0:
				grid[row][col] = r.Symbols[r.HoldAndWin.Symbol]
			case p.phase != Respin && sym != blank:
				grid[row][col] = r.Symbols[sym]
			}
		}
	}
	return grid
}

// wins spells out a screen's hits, a line at a time, in the order of [Step.Wins].
func (r *rules) wins(v *verdict, scale int64) []Win {
	type placed struct {
		place int
		hit
	}
	winCount, cellCount := r.countWins(v)
	all := make([]placed, 0, winCount)
	for i, h := range v.hits {
		switch {
		case h.kind > reverseHit:
			h.cells = r.cellsOf(&h)
			all = append(all, placed{math.MaxInt32 - len(v.hits) + i, h})
		case h.lines == 0:
			all = append(all, placed{bits.TrailingZeros64(uint64(h.cells))*maxSymbols + int(h.symbol), h})
		default:
			h.pay /= int64(h.lines.count())
			for lines := h.lines; lines != 0; lines &= lines - 1 {
				one := h
				one.cells &= r.banks[h.bank].cells[lines.first()]
				all = append(all, placed{2*(int(h.bank)*linesPerBank+lines.first()) + int(h.kind), one})
			}
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return a.place - b.place })

	wins, room := make([]Win, len(all)), make([]Cell, 0, cellCount)
	for i, h := range all {
		cells := h.cells.appendTo(room)
		wins[i] = Win{Symbol: r.Name(h.symbol), Count: int(h.count), Cells: slices.Clip(cells), Win: clippedProduct(h.pay, scale)}
		if h.kind != scatterHit || h.symbol != r.Scatter {
			wins[i].Kind = winKinds[h.kind]
		}
		if h.factor > 1 {
			wins[i].Multiplier = int64(h.factor)
		}
		room = cells[len(cells):]
	}
	return wins
}
