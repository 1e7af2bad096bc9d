package engine

import (
	"iter"
	"math/bits"
)

// A rowSet has one bit for each row of a reel.
type rowSet uint8

// A cellSet has one bit for each cell of a screen, a rowSet to a column.
type cellSet uint64

const (
	allRows = ^rowSet(0)
	topRow  = cellSet(eachByte)
)

func (rows rowSet) on(col int) cellSet { return cellSet(rows) << uint(col*maxRows&63) }

// count looks the number up, as the instruction would come with a test of the processor and a call in reserve.
func (rows rowSet) count() int { return int(rowCounts[rows]) }

var rowCounts = func() (counts [1 << maxRows]uint8) {
	for rows := range counts {
		counts[rows] = uint8(bits.OnesCount(uint(rows)))
	}
	return counts
}()

func (rows rowSet) top() int { return bits.TrailingZeros8(uint8(rows)) }

// reelsFrom returns all cells of so many reels.
func reelsFrom(first, count int) cellSet {
	return (1<<uint(count*maxRows) - 1) << uint(first*maxRows&63)
}

func (c cellSet) rows(col int) rowSet { return rowSet(c >> uint(col*maxRows&63)) }

func (c cellSet) count() int { return bits.OnesCount64(uint64(c)) }

// wholeReels returns all cells of each reel that has any.
func (c cellSet) wholeReels() (whole cellSet) {
	for col := range maxCols {
		if c.rows(col) != 0 {
			whole |= allRows.on(col)
		}
	}
	return whole
}

func (c cellSet) reelCount() int { return c.wholeReels().count() / maxRows }

// These add the neighbours above and below, and those to each side.
func (c cellSet) taller() cellSet { return c | c<<1&^topRow | c&^topRow>>1 }
func (c cellSet) wider() cellSet  { return c | c<<maxRows | c>>maxRows }

// A place is a cell's bit in a cellSet.
type place uint8

func placeOf(row, col int) place { return place(col*maxRows+row) % (maxRows * maxCols) }

func (at place) row() int { return int(at % maxRows) }
func (at place) col() int { return int(at / maxRows % maxCols) }

// all yields the cells from left to right, and downward within a reel.
func (c cellSet) all() iter.Seq[place] {
	return func(yield func(place) bool) {
		for left := c; left != 0 && yield(place(bits.TrailingZeros64(uint64(left)))%(maxRows*maxCols)); {
			left &= left - 1
		}
	}
}

func (c cellSet) appendTo(cells []Cell) []Cell {
	for at := range c.all() {
		cells = append(cells, Cell{at.row(), at.col()})
	}
	return cells
}

// A column is the symbols on one reel, a byte each, with the top row lowest.
// Rows that the reel lacks are blank.
type column uint64

const (
	eachByte    = 0x0101010101010101
	blank       = NoSymbol - 1
	blankColumn = column(blank) * eachByte
)

func (c column) at(row int) Symbol { return Symbol(c >> uint(8*row&63)) }

// rowsOf returns the rows that show sym, comparing all eight at once. Symbols
// have seven bits, so adding 127 sets the eighth of each byte that differs.
func (c column) rowsOf(sym Symbol) rowSet {
	same := ^((c ^ column(sym)*eachByte) + 0x7f*eachByte) & (0x80 * eachByte)
	const gatherIntoTopByte = 0x02040810204081
	return rowSet(same * gatherIntoTopByte >> 56)
}

func (c column) rowsIn(set SymbolSet) (rows rowSet) {
	for ; set != 0; set &= set - 1 {
		rows |= c.rowsOf(set.first())
	}
	return rows
}

// with returns the column with sym in some rows.
func (c column) with(rows rowSet, sym Symbol) column {
	for ; rows != 0; rows &= rows - 1 {
		shift := uint(8*rows.top()) & 63
		c = c&^(0xff<<shift) | column(sym)<<shift
	}
	return c
}

// drop takes a row away, lets those above it fall, and puts sym on top.
func (c column) drop(row int, sym Symbol) column {
	above := column(1)<<uint(8*row&63) - 1
	return c&(^above<<8) | c&above<<8 | column(sym)
}
