package engine

import "math/bits"

// Positions holds an index into each reel's strip.
type Positions [maxCols]int

// A rowSet has one bit for each row of a reel.
type rowSet uint8

// A cellSet has one bit for each cell of a screen, a rowSet to a column.
type cellSet uint64

func (rows rowSet) on(col int) cellSet { return cellSet(rows) << uint(col*maxRows&63) }

// list returns the cells from left to right, and downward within a reel.
func (c cellSet) list() []Cell {
	cells := make([]Cell, 0, bits.OnesCount64(uint64(c)))
	for ; c != 0; c &= c - 1 {
		bit := bits.TrailingZeros64(uint64(c))
		cells = append(cells, Cell{bit % maxRows, bit / maxRows})
	}
	return cells
}

// A column is the symbols on one reel, a byte each, with the top row lowest.
// Rows that the screen lacks hold a byte that matches no symbol.
type column uint64

const (
	eachByte    = 0x0101010101010101
	blankColumn = column(NoSymbol-1) * eachByte
)

func (c column) at(row int) Symbol { return Symbol(c >> uint(8*row&63)) }

// rowsOf returns the rows that show sym, comparing all eight at once. Symbols
// have seven bits, so adding 127 sets the eighth of each byte that differs.
func (c column) rowsOf(sym Symbol) rowSet {
	same := ^((c ^ column(sym)*eachByte) + 0x7f*eachByte) & (0x80 * eachByte)
	const gatherIntoTopByte = 0x02040810204081
	return rowSet(same * gatherIntoTopByte >> 56)
}

// drop takes a row away, lets those above it fall, and puts sym on top.
func (c column) drop(row int, sym Symbol) column {
	above := column(1)<<uint(8*row&63) - 1
	return c&(^above<<8) | c&above<<8 | column(sym)
}

// A window is a column with what judging needs to know of it. A table works
// one out for every stop, so landing a reel is a single lookup.
type window struct {
	cells    column
	allows   symbolSet
	wilds    rowSet
	scatters uint8
	trigger  uint8 // 1 if the jackpot needs this reel, and it shows the symbol
}

func (r *rules) window(col int, cells column) window {
	w := window{cells: cells, wilds: cells.rowsOf(r.Wild), scatters: uint8(bits.OnesCount8(uint8(cells.rowsOf(r.Scatter))))}
	for row := range r.Rows {
		w.allows |= r.allows[col][cells.at(row)%maxSymbols]
	}
	if col < r.Jackpot.Count && cells.rowsOf(r.Jackpot.Symbol) != 0 {
		w.trigger = 1
	}
	return w
}

// A screen is the symbols on show.
type screen struct {
	reels [maxCols]window

	// Sums over the reels, which settle most screens without a look at a cell.
	contenders         symbolSet // those that are on every reel of their shortest run
	scatters, triggers int
}

func (s *screen) sum(cols int) {
	contenders, scatters, triggers := ^symbolSet(0), 0, 0
	for i := range s.reels[:cols] {
		w := &s.reels[i]
		contenders, scatters, triggers = contenders&w.allows, scatters+int(w.scatters), triggers+int(w.trigger)
	}
	s.contenders, s.scatters, s.triggers = contenders, scatters, triggers
}

// land shows each strip from its stop downward.
func (s *screen) land(set *reelSet, stops *Positions) {
	for col, windows := range set.windows {
		s.reels[col] = windows[stops[col]]
	}
	s.sum(len(set.windows))
}

// cascade takes cells away, lets the rest fall, and fills each reel from its
// strip, moving the cursor up one cell before each symbol that it reads.
func (r *rules) cascade(s *screen, gone cellSet, from Reels, cursors *Positions) {
	for col := 0; gone != 0; col, gone = col+1, gone>>maxRows {
		cells, cursor, strip := s.reels[col].cells, cursors[col], from[col]
		for rows := uint8(gone); rows != 0; rows &= rows - 1 {
			if cursor == 0 {
				cursor = len(strip)
			}
			cursor--
			cells = cells.drop(bits.TrailingZeros8(rows), strip[cursor])
		}
		s.reels[col], cursors[col] = r.window(col, cells), cursor
	}
	s.sum(r.Cols)
}
