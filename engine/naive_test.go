package engine_test

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/slotd/slotd/engine"
)

// The naive_ files are a second reading of docs/games/games.md and mechanics.md, to hold the engine against.
// They share no code with it and go about things the slow, literal way: names for symbols, every way walked
// one by one, and arithmetic without limits. This one has the course of a round.

type naive struct {
	paytableFile // as it stands for the spin in play
	tableFile
	free paytableFile
	bet  int64 // the base bet

	// met gathers the rules that have made a difference, if it is not nil.
	met map[string]int

	luck              luck
	round             engine.Round
	freeNo, freeTotal int

	// What lasts from one spin to the next.
	chosen     string
	freeFactor int64
	held       map[engine.Cell]tile
	marks      map[engine.Cell]int
	rung       int
	collected  int64
}

func newNaive(p paytableFile, table tableFile) naive {
	return naive{paytableFile: p, tableFile: table, free: p.inFreeSpins()}
}

// readNaive takes a table from files of strict JSON.
func readNaive(paytable, strips []byte, id string) naive {
	return newNaive(fromJSON[paytableFile](paytable), fromJSON[struct{ Tables map[string]tableFile }](strips).Tables[id])
}

// inMode returns the game on the reels of a bet mode, or for no name on its own.
func (n naive) inMode(name string) naive {
	own := n.Modes[name]
	n.FreeReels = orElse(own.FreeReels, orElse(n.FreeReels, n.Reels))
	n.Reels, n.CascadeReels = orElse(own.Reels, n.Reels), orElse(own.CascadeReels, n.CascadeReels)
	return n
}

func orElse(first, second reels) reels {
	if first != nil {
		return first
	}
	return second
}

func (n *naive) note(rule string, applied bool) {
	if applied && n.met != nil {
		n.met[rule]++
	}
}

func (n naive) draw(seed engine.Seed) engine.Round { return n.drawFrom(newLuck(seed)) }

func (n naive) drawFrom(l luck) engine.Round {
	n.luck, n.freeFactor, n.held = l, 1, map[engine.Cell]tile{}
	n.spin(n.Reels, engine.MainSpin, engine.MainCascade)
	for n.freeNo < n.freeTotal && !n.over() {
		if n.freeNo++; n.freeNo == 1 {
			n.startFreeSpins()
		}
		n.spin(orElse(n.FreeReels, n.Reels), engine.FreeSpin, engine.FreeCascade)
	}
	return n.round
}

func (n *naive) startFreeSpins() {
	n.paytableFile = n.free
	terms := n.Feature.FreeSpin
	if from := terms.Chosen.Symbols; from != nil {
		n.chosen = drawOne(n.luck, slices.SortedFunc(maps.Keys(from), n.bySymbol), from)
	}
	n.freeFactor = n.luck.value(terms.Multiplier)
	n.note("a drawn multiplier of free spins", len(terms.Multiplier) > 1)
	for key := range terms.Rules {
		n.note("free spins with their own "+key, true)
	}
}

func (n *naive) bySymbol(a, b string) int {
	return slices.Index(n.Symbols, a) - slices.Index(n.Symbols, b)
}

// A spinSoFar is what a spin's screens share, and leave to the steps after them.
type spinSoFar struct {
	factor  int64
	won     int64
	bonuses []bonus
	last    engine.Step
}

func (n *naive) spin(on reels, first, later engine.Phase) {
	if n.freeNo <= 1 || !n.MultiplierCells.Keep {
		n.marks = map[engine.Cell]int{}
	}
	if n.freeNo <= 1 || !n.Cascade.Keep {
		n.rung = 0
	}
	n.note("multiplier cells kept", len(n.marks) > 0)
	n.note("a cascade's multiplier kept", n.rung > 0)

	cursors := n.luck.rollEach(on)
	landed := n.land(on, cursors)
	spin := &spinSoFar{factor: n.luck.value(n.SpinMultiplier)}
	gone := n.step(spin, landed, first, true)
	for k := 1; len(gone) > 0 && !n.over(); k++ {
		if k == 1 && n.Cascade.Refill != "strip" {
			on = orElse(n.CascadeReels, on)
			cursors = n.luck.rollEach(on)
		}
		n.rung = min(n.rung+1, max(len(n.Cascade.Multipliers)-1, 0))
		landed = n.tumble(landed, gone, on, cursors)
		gone = n.step(spin, landed, later, false)
	}

	n.expandChosen(spin, landed)
	n.multiplySpin(spin, landed)
	for _, b := range spin.bonuses {
		n.playBonus(spin, b)
	}
	n.holdAndWin(landed)
}

// step records a screen, and returns the cells that leave it.
func (n *naive) step(spin *spinSoFar, landed screen, phase engine.Phase, first bool) (gone []engine.Cell) {
	n.drawValues(landed)
	shown := n.expandWilds(landed)
	step := engine.Step{Phase: phase, Grid: landed.grid(n.Grid.Rows), Wins: n.symbolWins(shown), Extras: n.extras(landed, shown, first)}
	for _, w := range step.Wins {
		gone = append(gone, w.Cells...)
	}
	for _, cell := range shown.cells() {
		if slices.Contains(gone, cell) {
			n.marks[cell]++
		}
	}
	if first {
		n.holdSticky(shown)
	}
	if every := n.Cascade.Enabled && n.Cascade.Scatters == "every"; every || first {
		for _, w := range n.scatterWins(spin, landed) {
			if every {
				gone = append(gone, w.Cells...)
			}
			if every || w.Win > 0 {
				step.Wins = append(step.Wins, w)
			}
		}
	}
	if !n.Cascade.Enabled {
		gone = nil
	}
	if gone == nil && n.startsRespins(landed) {
		step.Extras.Respins = cmp.Or(n.Feature.HoldAndWin.Respins, 3)
	}
	step.Jackpot = n.jackpot(landed) && !slices.ContainsFunc(n.round.Steps, func(s engine.Step) bool { return s.Jackpot })
	step.Multiplier = 100 * n.screenFactor(spin, landed)
	spin.won += n.record(step)
	spin.last = step
	return gone
}

func (n *naive) screenFactor(spin *spinSoFar, landed screen) int64 {
	cascade, symbols := int64(1), int64(1)
	if n.Cascade.Enabled && n.Cascade.Multipliers != nil {
		cascade = n.Cascade.Multipliers[n.rung]
	}
	if n.MultiplierSymbol.Applies != "spin" {
		symbols = max(landed.total(n.MultiplierSymbol.Symbol), 1)
	}
	n.note("a multiplier of the spin", spin.factor > 1)
	n.note("multiplier symbols on the screen", symbols > 1)
	return factorOf(cascade, n.freeFactor, spin.factor, symbols)
}

// record adds a step to the round, and returns what it wins.
func (n *naive) record(step engine.Step) int64 {
	total := new(big.Int)
	for _, w := range step.Wins {
		total.Add(total, big.NewInt(w.Win))
	}
	step.Win = atMost(total.Mul(total, big.NewInt(step.Multiplier/100)), n.winCap()-n.round.Win)
	step.FreeNo, step.FreeTotal, step.Wins = n.freeNo, n.freeTotal, append([]engine.Win{}, step.Wins...)
	step.Extras.Chosen, step.Extras.Collected = n.chosen, n.collected
	n.round.Win += step.Win
	n.round.Steps = append(n.round.Steps, step)
	n.note("the cap in a step after the screens", n.over() && step.Phase > engine.FreeCascade)
	return step.Win
}

func (n *naive) jackpot(landed screen) bool {
	trigger := n.Jackpot.Trigger
	return trigger.Count > 0 && slices.ContainsFunc(n.runsFromFirstReel(landed.showing(trigger.Symbol)), func(r counted) bool {
		return r.count >= trigger.Count
	})
}

func (n *naive) winCap() int64 {
	if n.MaxWinX == 0 {
		return engine.MaxWin
	}
	return n.money(n.MaxWinX, 1)
}

func (n *naive) over() bool { return n.round.Win >= n.winCap() || len(n.round.Steps) >= 5000 }

// money returns bet × pay / (100 × units), which must be whole, clipped to MaxWin.
func (n *naive) money(pay, units int64) int64 {
	amount := product(n.bet, pay)
	if _, rest := amount.QuoRem(amount, big.NewInt(100*max(units, 1)), new(big.Int)); rest.Sign() != 0 {
		panic("a fractional win")
	}
	return atMost(amount, engine.MaxWin)
}

func product(factors ...int64) *big.Int {
	all := big.NewInt(1)
	for _, factor := range factors {
		all.Mul(all, big.NewInt(factor))
	}
	return all
}

func factorOf(factors ...int64) int64 { return atMost(product(factors...), 1e9) }

func amountOf(factors ...int64) int64 { return atMost(product(factors...), engine.MaxWin) }

func atMost(amount *big.Int, limit int64) int64 {
	if amount.Cmp(big.NewInt(limit)) > 0 {
		return limit
	}
	return amount.Int64()
}

// reached returns the value of the highest listed count up to count.
func reached[T any](byCount map[int]T, count int) (none T) {
	for ; count > 0; count-- {
		if value, listed := byCount[count]; listed {
			return value
		}
	}
	return none
}

// where returns the items that pass a test, or nil.
func where[T any](items []T, test func(T) bool) (kept []T) {
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
