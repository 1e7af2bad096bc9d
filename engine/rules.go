package engine

// A symbol is an index into the paytable's list of symbols.
type symbol uint8

// noSymbol stands for a wild or scatter that the game lacks. No cell holds it.
const noSymbol symbol = 255

// A payline is the row that a line takes on each reel.
type payline [maxCols]uint8

// A scatterTable has an entry for every number of scatters that a screen can
// show. Counts that the file leaves out repeat the one below.
type scatterTable [maxRows*maxCols + 1]int64

// rules is a paytable in the form that play reads. Its amounts are what the
// smallest bet wins, in minor units.
type rules struct {
	rows, cols    int
	names         []string // by symbol
	wild, scatter symbol
	paylines      []payline // none in a ways game

	betStep     int64
	pays        [][maxCols + 1]int64 // by symbol and length of run
	scatterPays scatterTable
	winCap      int64 // 0: none

	cascade   cascadeRules
	freeSpins freeSpinRules
	jackpot   jackpotRules
}

type cascadeRules struct {
	enabled             bool
	multipliers         []int64 // never empty
	refillFromStop      bool    // refill: "strip"
	scattersEveryScreen bool    // scatters: "every"
}

type freeSpinRules struct {
	enabled    bool
	awards     scatterTable
	multiplier int64
	retrigger  bool
	maxSpins   int
}

type jackpotRules struct {
	Jackpot
	symbol symbol
	count  int // 0: the game has no jackpot
}

func (r *rules) paysWays() bool { return len(r.paylines) == 0 }

// multiplier returns the factor on a spin's screen, counted from 0.
func (r *rules) multiplier(screenNo int, free bool) int64 {
	m := r.cascade.multipliers[min(screenNo, len(r.cascade.multipliers)-1)]
	if free {
		m *= r.freeSpins.multiplier
	}
	return m
}
