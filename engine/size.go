package engine

import (
	"errors"
	"fmt"
)

// ErrTooLarge is the cause when a table's rounds are found to go beyond [MaxRoundBytes].
var ErrTooLarge = errors.New("a round can be too large")

// A round's size is what its steps take as JSON, with every name as long as
// the game's longest and every amount as long as [MaxWin]. So it is never less
// than what is stored, and the same at any bet.
const (
	bytesOfStep     = 100 // its figures, and the brackets of its grid and its wins
	bytesOfGridCell = len(`"",`)
	bytesOfWin      = len(`{"symbol":"","count":64,"cells":[],"win":100000000000000},`)
	bytesOfWinCell  = len(`[0,0],`)

	// These count only in a game that has them.
	bytesOfWinExtras = len(`,"kind":"fullScreen","multiplier":1000000000`)
	bytesOfExtras    = len(`{"covers":[],"held":[],"multipliers":[],"cash":[],"spots":[],"chosen":"","respins":10,"collected":1000000000,"rung":63}`)
	bytesOfCover     = len(`{"symbol":"","cells":[]},`)
	bytesOfMark      = len(`{"cell":[0,0],"value":100000000000000},`)
)

// The search for a large round is bounded and repeatable, as that for an endless cascade is.
const (
	searchRounds = 10_000
	searchSteps  = 5 * MaxSteps
)

// Outline is what can be told of a round without building its steps.
type Outline struct {
	Steps int
	// Win is the sum of the steps' wins, the jackpot apart.
	Win int64
	// Jackpot says that the round wins the pool, and JackpotStep on which step, from 0.
	Jackpot     bool
	JackpotStep int
	// Bytes is the round's size: at least what its steps take as JSON.
	Bytes int
}

// Outline plays the round of [Table.Draw] in a small part of the time, and in fixed memory.
func (t *Table) Outline(seed Seed, bet int64) Outline {
	var p play
	p.deal(t, seed, bet)
	return p.outline()
}

func (p *play) outline() (o Outline) {
	for more := true; more; more = p.next() {
		r := p.set.rules
		if o.Bytes += r.stepBytes(r.countWins(&p.verdict)); r.hasExtras() {
			o.Bytes += r.extrasBytes(p.marked())
		}
		if p.jackpot {
			o.Jackpot, o.JackpotStep = true, p.steps-1
		}
	}
	o.Steps, o.Win = p.steps, p.total
	return o
}

// countWins returns how many wins the step lists, and at most how many cells those list.
func (r *rules) countWins(v *verdict) (wins, cells int) {
	for i := range v.hits {
		h := &v.hits[i]
		switch wins += max(h.lines.count(), 1); {
		case h.lines == 0:
			cells += h.cells.count()
		case r.payers[h.symbol].loose:
			cells += h.lines.count() * r.Cols
		default:
			cells += h.lines.count() * int(h.count)
		}
	}
	return wins, cells
}

func (r *rules) stepBytes(wins, cells int) int {
	win := bytesOfWin + r.longestName
	if r.hasExtras() || r.FullReels.Symbols != 0 || len(r.Scatters) > 0 && (len(r.Scatters) > 1 || r.Scatter == NoSymbol) {
		win += bytesOfWinExtras
	}
	return bytesOfStep + r.Rows*r.Cols*(bytesOfGridCell+r.longestName) + wins*win + cells*bytesOfWinCell
}

func (r *rules) extrasBytes(m marked) int {
	return bytesOfExtras + r.longestName + min(m.covered.count(), len(r.Wilds)+1)*(bytesOfCover+r.longestName) +
		(m.covered.count()+m.held.count())*bytesOfWinCell + (m.multipliers.count()+m.cash.count()+m.spots.count())*bytesOfMark
}

// CheckRoundSize returns an error that wraps [ErrTooLarge] if the table should not be taken as new math.
// [Load] does not ask, since math that is stored already must go on loading.
//
// Most paytables cannot make such a round on any strips. For the rest, the worst case of every line winning
// on every step would refuse ordinary games, so it plays rounds instead. Free spins are what multiplies a
// round, and may be too rare to meet, so each round is given all that the paytable allows.
func (t *Table) CheckRoundSize() error {
	if t.rules.isSurelySmall() {
		return nil
	}
	p, spins := play{stream: newStream(Seed{}), second: newStream(Seed{}.second())}, t.rules.mostFreeSpins()
	for rounds, steps := 0, 0; rounds < searchRounds && steps < searchSteps; rounds++ {
		p.stream.positions(t.main.landing, &p.cursors)
		p.start(t, 1)
		p.freeTotal = spins
		round := p.outline()
		if round.Bytes > MaxRoundBytes {
			return fmt.Errorf("%w: one of %d steps, with %d free spins, takes %.1f MiB, and the limit is %d MiB; "+
				"allow fewer free spins (maxSpins), cap the win lower (maxWinX), or have fewer lines win at once",
				ErrTooLarge, round.Steps, p.freeNo, float64(round.Bytes)/(1<<20), MaxRoundBytes>>20)
		}
		steps += round.Steps
	}
	return nil
}

// CheckRoundSize is [Table.CheckRoundSize] for every table.
func (g *Game) CheckRoundSize() error {
	for _, t := range g.AllTables() {
		if err := t.CheckRoundSize(); err != nil {
			return fmt.Errorf("%s: %w", t.Place(), err)
		}
	}
	return nil
}

// isSurelySmall works out the worst case of a game with few parts, and leaves any other to the sample.
func (r *rules) isSurelySmall() bool {
	if r.hasExtras() || r.free != r || r.Direction != FromLeft || r.Evaluator < Lines || len(r.Scatters) > 1 || r.byReel != jackpotLane {
		return false
	}
	steps, screen := MaxSteps, r.Rows*r.Cols
	if !r.Cascade.Enabled {
		steps = min(steps, 1+r.mostFreeSpins())
	}
	wins, cellsEach := len(r.Paylines), r.Cols
	if r.PaysWays() {
		wins, cellsEach = r.Rows, screen
	}
	return steps*r.stepBytes(wins+1, wins*cellsEach+screen) <= MaxRoundBytes // Scatters are one more win.
}

func (r *rules) mostFreeSpins() int {
	if r.FreeSpins.Retrigger || r.Cascade.ScattersEveryScreen {
		return r.FreeSpins.MaxSpins
	}
	var sum int64
	for i := range r.Scatters {
		var most int64
		for _, spins := range r.Scatters[i].Spins {
			if !spins.IsZero() {
				most = max(most, spins.Most())
			}
		}
		sum += most
	}
	return min(r.FreeSpins.MaxSpins, int(sum))
}
