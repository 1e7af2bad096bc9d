package engine

import "slices"

// A symbolSet has one bit for each symbol.
type symbolSet uint64

// rules is a paytable with the lookups that make judging a screen quick.
type rules struct {
	Rules

	// allows has, by reel and symbol, the symbols that can still win on a screen
	// which shows that symbol there.
	allows [maxCols][maxSymbols]symbolSet
	// shortest has each symbol's [Rules.ShortestRun].
	shortest [maxSymbols]int
	// fewestScatters is the least count that pays or awards.
	fewestScatters int
	banks          []lineBank
}

func (r *rules) compile() {
	for sym := range r.Symbols {
		r.shortest[sym] = r.ShortestRun(Symbol(sym))
	}
	for col := range r.Cols {
		for shown := range r.Symbols {
			r.allows[col][shown] = r.allowedBy(Symbol(shown), col)
		}
	}
	for r.fewestScatters < len(r.ScatterPays) && r.ScatterPays[r.fewestScatters]+r.FreeSpins.Awards[r.fewestScatters] == 0 {
		r.fewestScatters++
	}
	for lines := range slices.Chunk(r.Paylines, linesPerBank) {
		r.banks = append(r.banks, newLineBank(lines))
	}
}

// allowedBy returns the paying symbols that shown matches, or that pay without reaching its reel.
func (r *rules) allowedBy(shown Symbol, col int) (set symbolSet) {
	for sym := range Symbol(len(r.Symbols)) {
		if run := r.shortest[sym]; run > 0 && (run <= col || shown == sym || shown == r.Wild) {
			set |= 1 << sym
		}
	}
	return set
}
