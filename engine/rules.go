package engine

import "slices"

// A Symbol is an index into the paytable's list of symbols.
type Symbol uint8

// NoSymbol stands for a wild or scatter that the game lacks. No cell holds it.
const NoSymbol Symbol = 127

// A ScatterTable has an entry for every number of scatters that a screen can
// show. Counts that the file leaves out repeat the one below.
type ScatterTable [maxRows*maxCols + 1]int64

// Rules is the contents of a paytable, with every default filled in. Its
// amounts are what a bet of BetStep wins, in minor units.
type Rules struct {
	Rows, Cols    int
	Symbols       []string
	Wild, Scatter Symbol
	Paylines      [][]int // none in a ways game

	BetStep     int64
	Pays        [][maxCols + 1]int64 // by symbol and length of run
	ScatterPays ScatterTable
	WinCap      int64 // 0: none

	Cascade   CascadeRules
	FreeSpins FreeSpinRules
	Jackpot   JackpotRules
}

// CascadeRules say what follows a winning screen.
type CascadeRules struct {
	Enabled             bool
	Multipliers         []int64 // never empty
	RefillFromStop      bool    // refill: "strip"
	ScattersEveryScreen bool    // scatters: "every"
}

// FreeSpinRules say what scatters award.
type FreeSpinRules struct {
	Enabled    bool
	Awards     ScatterTable
	Multiplier int64
	Retrigger  bool
	MaxSpins   int
}

// JackpotRules say what wins the pool.
type JackpotRules struct {
	Jackpot
	Symbol Symbol
	Count  int // 0: the game has no jackpot
}

// PaysWays reports whether the game pays ways, and not lines.
func (r *Rules) PaysWays() bool { return len(r.Paylines) == 0 }

// MayShow reports whether a reel, counted from 0, may hold a symbol.
func (r *Rules) MayShow(sym Symbol, col int) bool {
	return col > 0 || sym != r.Wild || !r.PaysWays()
}

// ShortestRun returns the least count at which a symbol pays, or 0 if it never does.
func (r *Rules) ShortestRun(sym Symbol) int {
	return max(0, slices.IndexFunc(r.Pays[sym][:], func(pay int64) bool { return pay > 0 }))
}

// Multiplier returns the factor on a spin's screen, counted from 0.
func (r *Rules) Multiplier(screenNo int, free bool) int64 {
	m := r.Cascade.Multipliers[min(screenNo, len(r.Cascade.Multipliers)-1)]
	if free {
		m *= r.FreeSpins.Multiplier
	}
	return m
}

// Award returns the free spins that a screen's scatters bring, before the round's limit on them.
func (r *Rules) Award(scatters int, free bool) int {
	if free && !r.FreeSpins.Retrigger {
		return 0
	}
	return int(r.FreeSpins.Awards[scatters])
}

func (r *Rules) clone() Rules {
	c := *r
	c.Symbols, c.Paylines, c.Pays = slices.Clone(r.Symbols), cloneEach(r.Paylines), slices.Clone(r.Pays)
	c.Cascade.Multipliers = slices.Clone(r.Cascade.Multipliers)
	return c
}

func cloneEach[S ~[][]E, E any](lists S) S {
	c := slices.Clone(lists)
	for i, list := range c {
		c[i] = slices.Clone(list)
	}
	return c
}
