package engine

import "math/bits"

// Positions holds an index into each reel's strip.
type Positions [maxCols]int

// A rowSet has one bit for each row of a reel.
type rowSet uint8

// A cellSet has one bit for each cell of a screen, a rowSet to a column.
type cellSet uint64

func (rows rowSet) on(col int) cellSet { return cellSet(rows) << uint(col*maxRows&63) }

// appendTo lists the cells from left to right, and downward within a reel.
func (c cellSet) appendTo(cells []Cell) []Cell {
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

// A summary is what matters of some reels. That of a whole screen settles most screens without a look at a cell.
type summary struct {
	contenders symbolSet // those that are on each of the reels within their shortest run
	scatters   uint8
	triggers   uint8 // the reels that the jackpot needs, and that show its symbol
}

// emptySummary is the summary of no reels.
var emptySummary = summary{contenders: ^symbolSet(0)}

func (t summary) and(o summary) summary {
	return summary{t.contenders & o.contenders, t.scatters + o.scatters, t.triggers + o.triggers}
}

// A window is a column with what judging needs to know of it. A table works
// one out for every stop, so landing a reel is a single lookup.
type window struct {
	summary
	cells column
	wilds rowSet
}

func (r *rules) fill(w *window, col int, cells column) {
	var sum summary
	for row, shown := 0, cells; row < r.Rows; row, shown = row+1, shown>>8 {
		cell := &r.summaries[col][shown%maxSymbols]
		sum = summary{sum.contenders | cell.contenders, sum.scatters + cell.scatters, sum.triggers | cell.triggers}
	}
	w.summary, w.cells, w.wilds = sum, cells, cells.rowsOf(r.Wild)
}

// summaryAt returns the summary of the first reels at these stops.
func (set *reelSet) summaryAt(stops *Positions, reels int) summary {
	sum := emptySummary
	for col, windows := range set.windows[:reels] {
		sum = sum.and(windows[stops[col]].summary)
	}
	return sum
}

// A screen is the symbols on show.
type screen struct {
	summary
	reels [maxCols]window
}

// land shows each strip from its stop downward.
func (s *screen) land(set *reelSet, stops *Positions) {
	sum := emptySummary
	for col, windows := range set.windows {
		w := &windows[stops[col]]
		s.reels[col], sum = *w, sum.and(w.summary)
	}
	s.summary = sum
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
		cursors[col] = cursor
		r.fill(&s.reels[col], col, cells)
	}
	sum := emptySummary
	for col := range r.Cols {
		sum = sum.and(s.reels[col].summary)
	}
	s.summary = sum
}
