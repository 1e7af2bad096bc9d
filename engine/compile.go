package engine

import (
	"cmp"
	"slices"
)

// A symbolSet has one bit for each symbol.
type symbolSet uint64

// rules is a paytable with the lookups that make judging a screen quick.
type rules struct {
	Rules

	// summaries has, by reel and symbol, the summary of a reel with only that cell.
	summaries [maxCols][maxSymbols]summary
	// shortest has each symbol's [Rules.ShortestRun].
	shortest [maxSymbols]int
	// fewestScatters is the least count that pays or awards.
	fewestScatters int
	// jackpotReels is the triggers of a screen that may win the jackpot.
	jackpotReels uint8
	banks        []lineBank
	longestName  int
}

func (r *rules) compile() {
	for sym, name := range r.Symbols {
		r.shortest[sym] = r.ShortestRun(Symbol(sym))
		r.longestName = max(r.longestName, len(name))
	}
	for col := range r.Cols {
		for shown := range r.Symbols {
			r.summaries[col][shown] = r.summaryOf(Symbol(shown), col)
		}
	}
	for r.fewestScatters < len(r.ScatterPays) && r.ScatterPays[r.fewestScatters]+r.FreeSpins.Awards[r.fewestScatters] == 0 {
		r.fewestScatters++
	}
	r.jackpotReels = uint8(cmp.Or(r.Jackpot.Count, maxCols+1))
	for lines := range slices.Chunk(r.Paylines, linesPerBank) {
		r.banks = append(r.banks, newLineBank(lines))
	}
}

func (r *rules) summaryOf(shown Symbol, col int) (t summary) {
	for sym := range Symbol(len(r.Symbols)) {
		// A symbol stays in contention if the cell matches it, or if it pays without reaching this reel.
		if run := r.shortest[sym]; run > 0 && (run <= col || shown == sym || shown == r.Wild) {
			t.contenders |= 1 << sym
		}
	}
	if shown == r.Scatter {
		t.scatters = 1
	}
	if shown == r.Jackpot.Symbol && col < r.Jackpot.Count {
		t.triggers = 1
	}
	return t
}
