package engine

import "math/bits"

const linesPerBank = 64

// A lineSet has one bit for each line of a bank.
type lineSet uint64

// A lineBank is up to 64 paylines, which are judged together.
type lineBank struct {
	// through has, by reel and set of rows, the lines that pass through one of those rows.
	through [maxCols][1 << maxRows]lineSet
	cells   [linesPerBank]cellSet
}

func newLineBank(lines [][]int) (b lineBank) {
	for i, line := range lines {
		for col, row := range line {
			b.cells[i] |= rowSet(1 << row).on(col)
			for rows := range b.through[col] {
				b.through[col][rows] |= lineSet(rows>>row&1) << i
			}
		}
	}
	return b
}

// cellsOf returns the first count cells of each of the lines.
func (b *lineBank) cellsOf(lines lineSet, count int) (cells cellSet) {
	for ; lines != 0; lines &= lines - 1 {
		cells |= b.cells[bits.TrailingZeros64(uint64(lines))%linesPerBank]
	}
	return cells & (1<<uint(count*maxRows) - 1)
}

// runs has, for each count from 1, the lines that start with at least so many matching cells.
type runs [maxCols + 2]lineSet

func (r *runs) find(b *lineBank, reels []window, sym Symbol) {
	lines := ^lineSet(0)
	for col := range reels {
		lines &= b.through[col][reels[col].matching(sym)]
		r[col+1] = lines
	}
}

func (r *runs) exactly(count int) lineSet { return r[count] &^ r[count+1] }

// judgeLines gives each line the better of its two readings: its leading wilds
// by themselves, or standing in for the symbol after them.
func (r *rules) judgeLines(v *verdict, s *screen, bank int) {
	b, reels := &r.banks[bank], s.reels[:r.Cols]
	var wilds, matches runs
	if reels[0].wilds != 0 {
		wilds.find(b, reels, r.Wild)
	}
	var paid lineSet
	for left := s.contenders &^ (1 << r.Wild); left != 0; left &= left - 1 {
		sym := left.first()
		matches.find(b, reels, sym)
		for count := r.shortest[sym]; matches[count] != 0; count++ {
			// A run of nothing but wilds stands in for no symbol.
			lines := matches.exactly(count) &^ wilds[count]
			if lines&wilds[1] != 0 {
				lines &^= r.wildsPaying(&wilds, r.Pays[sym][count])
			}
			r.addLines(v, bank, lines, sym, count)
			paid |= lines
		}
	}
	if s.contenders&(1<<r.Wild) != 0 {
		for count := r.shortest[r.Wild]; wilds[count] != 0; count++ {
			r.addLines(v, bank, wilds.exactly(count)&^paid, r.Wild, count)
		}
	}
}

// wildsPaying returns the lines whose leading wilds alone pay at least so much.
func (r *rules) wildsPaying(wilds *runs, least int64) (lines lineSet) {
	for count := 1; wilds[count] != 0; count++ {
		if r.Pays[r.Wild][count] >= least {
			lines |= wilds.exactly(count)
		}
	}
	return lines
}

func (r *rules) addLines(v *verdict, bank int, lines lineSet, sym Symbol, count int) {
	if lines == 0 {
		return
	}
	h := v.add(sym, count, r.Pays[sym][count]*int64(bits.OnesCount64(uint64(lines))))
	h.bank, h.lines = uint8(bank), lines
	if r.Cascade.Enabled {
		v.gone |= r.banks[bank].cellsOf(lines, count)
	}
}
