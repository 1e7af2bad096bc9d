package engine

import (
	"iter"
	"math/bits"
)

// These are the parts that a game's [Rules] are made of. docs/games/mechanics.md defines each.

// A SymbolSet has one bit for each symbol or group.
type SymbolSet uint64

func setOf(sym Symbol) SymbolSet { return 1 << sym }

// Has reports whether a symbol is in the set.
func (set SymbolSet) Has(sym Symbol) bool { return set&setOf(sym) != 0 }

// All yields the symbols in the paytable's order.
func (set SymbolSet) All() iter.Seq[Symbol] {
	return func(yield func(Symbol) bool) {
		for left := set; left != 0 && yield(left.first()); {
			left &= left - 1
		}
	}
}

func (set SymbolSet) first() Symbol { return Symbol(bits.TrailingZeros64(uint64(set))) }

// Evaluator says which cells make a win.
type Evaluator uint8

// The evaluators.
const (
	Anywhere Evaluator = iota
	Clusters
	Lines
	Ways
)

// Direction says where a run of a line or a way may start.
type Direction uint8

// The directions.
const (
	FromLeft Direction = iota
	FromBothSides
	FromAnyReel
)

// A Group is symbols that pay together on a line.
type Group struct {
	Name    string
	Symbols SymbolSet
	// Anywhere counts its cells wherever they are on the line.
	Anywhere bool
}

// Large is reels that turn as one, from First to Last, with symbols so many Rows tall. Without any, Rows is 0.
type Large struct{ First, Last, Rows int }

// Wild is a symbol that stands in for others.
type Wild struct {
	Symbol Symbol
	Except SymbolSet
	// Alone lets it win for a symbol that has no cell in the win.
	Alone       bool
	Multipliers []Weights // by reel
	Expands     Spread
	Sticky      bool
}

// Spread is the cells that an expanding wild covers.
type Spread uint8

// The spreads.
const (
	NoSpread Spread = iota
	OverReel
	OverRow
	Around
)

// Combine says what the factors of several wilds in one win come to.
type Combine uint8

// The ways to combine them.
const (
	Product Combine = iota
	Sum
	Highest
)

// Scatter is a symbol that is counted, and then pays or starts something.
type Scatter struct {
	Symbol Symbol
	With   SymbolSet
	Count  Counting
	Unless Symbol // or NoSymbol
	// Least is the lowest count that brings anything, or more than a screen has.
	Least int

	Pays  ScatterTable
	Spins [maxRows*maxCols + 1]Weights
	Picks ScatterTable
	// A bonus opens Boxes, among which are so many Stops, or turns a Wheel.
	Boxes []int64
	Stops int
	Wheel Weights
}

// Counting is how a scatter is counted.
type Counting uint8

// The countings.
const (
	ByCells Counting = iota
	ByReels
	ByRun
)

// FullReels multiplies wins by the number of reels that one symbol fills. A game without it has no Symbols.
type FullReels struct {
	Symbols, With SymbolSet
	Multipliers   ScatterTable
}

// MultiplierSymbol is a symbol whose cells carry values. In a game without one, it is [NoSymbol].
type MultiplierSymbol struct {
	Symbol Symbol
	Values Weights
	// WholeSpin applies them after a spin's last screen, and Keep adds them up through the free spins.
	WholeSpin, Keep bool
	// ByReel draws one value for each reel, on every screen.
	ByReel bool
}

// MultiplierCells are cells that wins have marked. A game without them has no Multipliers.
type MultiplierCells struct {
	Multipliers []int64
	Keep        bool
}

// Chosen is the symbol that is drawn to expand in free spins.
type Chosen struct {
	// Symbols has each [Symbol] as a value. In a game without the feature it is zero.
	Symbols  Weights
	LineWins bool
}

// HoldAndWin is respins for cash symbols. In a game without them, the Symbol is [NoSymbol].
type HoldAndWin struct {
	Symbol         Symbol
	Values         Weights
	Count, Respins int
	Chance         int64 // in 1/10000
	FullScreen     int64
}

// BetMode is another price for a round, on other reels.
type BetMode struct {
	Name string
	// Cost is in hundredths of the base bet.
	Cost int64
	// Buys is what every round of the mode starts, or nothing in an ante.
	Buys Feature
}

// Price returns what a round of the mode costs at a base bet.
func (m BetMode) Price(baseBet int64) int64 { return baseBet * m.Cost / 100 }

// Feature names something that a bet mode can buy.
type Feature string

// The features.
const (
	FreeSpinFeature   Feature = "freeSpin"
	HoldAndWinFeature Feature = "holdAndWin"
)
