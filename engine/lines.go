package engine

import (
	"math/bits"
	"slices"
)

const linesPerBank = 64

// A lineSet has one bit for each line of a bank.
type lineSet uint64

func (lines lineSet) count() int { return bits.OnesCount64(uint64(lines)) }

func (lines lineSet) first() int { return bits.TrailingZeros64(uint64(lines)) % linesPerBank }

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

func (b *lineBank) cellsOf(lines lineSet) (cells cellSet) {
	for ; lines != 0; lines &= lines - 1 {
		cells |= b.cells[lines.first()]
	}
	return cells
}

// runs has, for each count from 1, the lines that have at least so many matching cells.
type runs [maxCols + 2]lineSet

func (r *runs) exactly(count int) lineSet { return r[count] &^ r[count+1] }

// A reading finds the best win on each line of a bank, from one side.
type reading struct {
	*rules
	verdict *verdict
	screen  *screen
	bank    uint8
	kind    hitKind

	first int     // of its hits
	paid  lineSet // the lines that those have
	reach runs    // of the symbol in hand
}

func (r *rules) judgeLines(v *verdict, s *screen, contenders SymbolSet) {
	left, right := r.sides(contenders)
	var read reading // A literal would be built and then copied, which costs a twentieth of a round.
	read.rules, read.verdict, read.screen = r, v, s
	for bank := range r.banks {
		read.bank, read.kind, read.first, read.paid = uint8(bank), runHit, len(v.hits), 0
		b, reels := &r.banks[bank], s.reels[:r.Cols]
		for set := left; set != 0; set &= set - 1 {
			sym := set.first()
			if !(r.straight &^ s.barred).Has(sym) {
				read.fromLeft(sym)
				continue
			}
			// This is fromLeft for most symbols of most games, and where simulations spend their time.
			open := ^lineSet(0)
			for col := range reels {
				open &= b.through[col][reels[col].matching(sym)]
				read.reach[col+1] = open
			}
			if read.reach[r.payers[sym%maxSymbols].shortest] != 0 {
				read.offerRuns(sym, 0, 1)
			}
		}
		if right == 0 {
			continue
		}
		open := ^lineSet(0)
		for _, h := range v.hits[read.first:] {
			if int(h.count) == r.Cols && !r.payers[h.symbol].loose {
				open &^= h.lines
			}
		}
		read.kind, read.first, read.paid = reverseHit, len(v.hits), 0
		for set := right; set != 0; set &= set - 1 {
			read.runs(set.first(), open, r.Cols-1, -1)
		}
	}
}

// sides splits contenders into those from the last reel and the rest.
func (r *rules) sides(contenders SymbolSet) (left, right SymbolSet) {
	if r.Direction == FromBothSides {
		return contenders & (1<<fromRight - 1), contenders >> fromRight
	}
	return contenders, 0
}

func (read *reading) fromLeft(sym Symbol) {
	p, b, reels := &read.payers[sym%maxSymbols], &read.banks[read.bank], &read.screen.reels
	if p.loose {
		read.anywhere(sym)
		return
	}
	open := ^lineSet(0)
	if read.screen.barred.Has(sym) {
		open &^= b.through[0][reels[0].shown.rowsOf(sym)]
	}
	read.runs(sym, open, 0, 1)
	for start := 1; read.Direction == FromAnyReel && start+p.shortest <= read.Cols; start++ {
		read.runs(sym, ^b.through[start-1][p.matching(&reels[start-1], sym)], start, 1)
	}
}

// runs offers a symbol's runs that start on a reel and go one way, on some lines.
func (read *reading) runs(sym Symbol, open lineSet, start, step int) {
	p, b, reels := &read.payers[sym%maxSymbols], &read.banks[read.bank], read.screen.reels[:read.Cols]
	read.reach = runs{}
	for count, col := 1, start; uint(col) < uint(len(reels)); count, col = count+1, col+step {
		open &= b.through[col][p.matching(&reels[col], sym)]
		read.reach[count] = open
	}
	read.offerRuns(sym, start, step)
}

func (read *reading) offerRuns(sym Symbol, start, step int) {
	p, b, reels, reach := &read.payers[sym%maxSymbols], &read.banks[read.bank], &read.screen.reels, &read.reach
	for count := p.shortest; reach[count] != 0; count++ {
		lines, first := reach.exactly(count), min(start, start+step*(count-1))
		if lines&b.through[start][reels[start].wilds] != 0 {
			// A run of nothing but wilds stands in for no symbol.
			var anchored lineSet
			for col := first; col < first+count; col++ {
				anchored |= b.through[col][reels[col].shown.rowsIn(p.anchors)]
			}
			lines &= anchored
		}
		switch cells := reelsFrom(first, count); {
		case lines == 0:
		case lines&read.paid == 0 && !p.varies:
			read.keep(sym, count, lines, cells, read.PaysByCount[sym][count])
		default:
			read.offer(sym, count, lines, cells)
		}
	}
}

// anywhere offers a group whose cells count wherever they are on a line.
func (read *reading) anywhere(sym Symbol) {
	p, b := &read.payers[sym], &read.banks[read.bank]
	cells, reach := read.showing(read.screen, p.own), runs{^lineSet(0)}
	for col := range read.Cols {
		for count := col + 1; count > 0; count-- {
			reach[count] |= reach[count-1] & b.through[col][cells.rows(col)]
		}
	}
	for at := range read.showing(read.screen, p.boosters).all() {
		if read.wildFactorAt(read.screen, at) > 1 {
			cells |= 1 << at
		}
	}
	for count := p.shortest; reach[count] != 0; count++ {
		if lines := reach.exactly(count); lines != 0 {
			read.offer(sym, count, lines, cells)
		}
	}
}

// offer puts forward a win on some lines: all together, unless their factors may differ.
func (read *reading) offer(sym Symbol, count int, lines lineSet, cells cellSet) {
	if !read.payers[sym].varies {
		read.keepBest(sym, count, lines, cells, 1)
		return
	}
	for ; lines != 0; lines &= lines - 1 {
		factor := read.wildFactor(read.screen, sym, read.banks[read.bank].cells[lines.first()]&cells)
		read.keepBest(sym, count, lines&-lines, cells, factor)
	}
}

// keepBest gives each of the lines to this win or to the one that it has, whichever pays more.
func (read *reading) keepBest(sym Symbol, count int, lines lineSet, cells cellSet, factor int64) {
	v, pay := read.verdict, read.PaysByCount[sym][count]
	for i := len(v.hits) - 1; lines&read.paid != 0 && i >= read.first; i-- {
		// Symbols come in the order in which they win a tie, but for the wilds.
		switch h := &v.hits[i]; {
		case h.lines&lines == 0:
		case pay*factor < h.pay*int64(h.factor), pay*factor == h.pay*int64(h.factor) && (read.wilds.Has(h.symbol) || !read.wilds.Has(sym)):
			lines &^= h.lines
		default:
			if h.lines &^= lines; h.lines == 0 {
				v.hits = slices.Delete(v.hits, i, i+1)
			}
		}
	}
	if lines != 0 {
		read.keep(sym, count, lines, cells, pay).factor = int32(factor)
	}
}

func (read *reading) keep(sym Symbol, count int, lines lineSet, cells cellSet, pay int64) *hit {
	h := read.verdict.add(sym, count, cells, pay)
	h.kind, h.bank, h.lines, read.paid = read.kind, read.bank, lines, read.paid|lines
	return h
}
