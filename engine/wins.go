package engine

import "math/bits"

// A hit is wins of one symbol and length in compact form: some lines of one
// bank, all the ways, or a screen's scatters.
type hit struct {
	symbol      Symbol
	count, bank uint8
	lines       lineSet // if any
	cells       cellSet
	pay         int64 // of them all, at the smallest bet, before the multiplier
}

// A verdict is what one screen is worth.
type verdict struct {
	hits  []hit
	pay   int64   // the sum over hits
	gone  cellSet // what a cascade takes away; empty when the spin is over
	award int     // free spins, before the round's limit on them
}

func (v *verdict) add(h hit) {
	v.hits = append(v.hits, h)
	v.pay += h.pay
	v.gone |= h.cells
}

// judge overwrites v, reusing its memory, with the verdict on a spin's screen.
func (r *rules) judge(v *verdict, s *screen, screenNo int, free bool) {
	v.hits, v.pay, v.gone, v.award = v.hits[:0], 0, 0, 0
	if s.contenders != 0 {
		if r.PaysWays() {
			r.judgeWays(v, s)
		}
		for bank := range r.banks {
			r.judgeLines(v, s, bank)
		}
		if !r.Cascade.Enabled {
			v.gone = 0
		}
	}
	if int(s.scatters) >= r.fewestScatters && (screenNo == 0 || r.Cascade.ScattersEveryScreen) {
		r.judgeScatters(v, s, free)
	}
}

func (r *rules) judgeWays(v *verdict, s *screen) {
	// The first reel has no wild, so each contender is on it itself.
	for left := s.contenders; left != 0; left &= left - 1 {
		h, ways := hit{symbol: left.first()}, int64(1)
		for col := range r.Cols {
			rows := s.reels[col].matching(h.symbol)
			if rows == 0 {
				break
			}
			h.count++
			h.cells |= rows.on(col)
			ways *= int64(bits.OnesCount8(uint8(rows)))
		}
		h.pay = ways * r.Pays[h.symbol][h.count]
		v.add(h)
	}
}

func (set symbolSet) first() Symbol { return Symbol(bits.TrailingZeros64(uint64(set))) }

// matching returns the rows that show sym or a wild.
func (w *window) matching(sym Symbol) rowSet { return w.cells.rowsOf(sym) | w.wilds }

func (r *rules) judgeScatters(v *verdict, s *screen, free bool) {
	h := hit{symbol: r.Scatter, count: s.scatters, pay: r.ScatterPays[s.scatters]}
	for col := range r.Cols {
		h.cells |= s.reels[col].cells.rowsOf(r.Scatter).on(col)
	}
	v.award = r.Award(int(s.scatters), free)
	removed := r.Cascade.ScattersEveryScreen && (h.pay > 0 || v.award > 0)
	// Scatters that go without paying are listed too, so that a player's page
	// can show every cell that leaves.
	if h.pay > 0 || removed {
		v.add(h)
	}
	if !removed {
		v.gone &^= h.cells
	}
}
