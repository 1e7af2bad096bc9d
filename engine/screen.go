package engine

import "math/bits"

// A screen is the symbols on show, by column and then by row.
type screen [maxCols][maxRows]symbol

// positions holds an index into each reel's strip.
type positions [maxCols]int

// A cellSet has one bit for each cell of a screen, a byte to a column.
type cellSet uint64

func cellAt(col, row int) cellSet { return 1 << uint(col*maxRows+row) }

func (c cellSet) len() int { return bits.OnesCount64(uint64(c)) }

// list returns the cells from left to right, and downward within a reel.
func (c cellSet) list() []Cell {
	cells := make([]Cell, 0, c.len())
	for ; c != 0; c &= c - 1 {
		bit := bits.TrailingZeros64(uint64(c))
		cells = append(cells, Cell{bit % maxRows, bit / maxRows})
	}
	return cells
}

// cells returns the line's first count cells.
func (l *payline) cells(count int) (cells cellSet) {
	for col, row := range l[:count] {
		cells |= cellAt(col, int(row))
	}
	return cells
}

// land shows each strip from its stop downward.
func (s *screen) land(on reels, stops *positions, rows int) {
	for col, strip := range on {
		at := stops[col]
		for row := range rows {
			s[col][row] = strip[at]
			if at++; at == len(strip) {
				at = 0
			}
		}
	}
}

// cascade takes cells away, lets the rest fall, and fills each reel from its
// strip, moving the cursor up one cell before each symbol that it reads.
func (s *screen) cascade(gone cellSet, from reels, cursors *positions, rows int) {
	for col, strip := range from {
		gap := rows - 1
		for row := rows - 1; row >= 0; row-- {
			if gone&cellAt(col, row) == 0 {
				s[col][gap] = s[col][row]
				gap--
			}
		}
		for ; gap >= 0; gap-- {
			if cursors[col] == 0 {
				cursors[col] = len(strip)
			}
			cursors[col]--
			s[col][gap] = strip[cursors[col]]
		}
	}
}

// find returns the cells of one reel that show sym.
func (s *screen) find(sym symbol, col, rows int) (cells cellSet) {
	for row, shown := range s[col][:rows] {
		if shown == sym {
			cells |= cellAt(col, row)
		}
	}
	return cells
}

// run counts the cells, up to limit, with which a line starts that show sym or
// standIn.
func (s *screen) run(line *payline, limit int, sym, standIn symbol) int {
	for col, row := range line[:limit] {
		if shown := s[col][row]; shown != sym && shown != standIn {
			return col
		}
	}
	return limit
}
