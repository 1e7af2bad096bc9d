package engine

import "math/bits"

// A hit is wins of one symbol and length in compact form: some lines of one
// bank, all the ways, or a screen's scatters.
type hit struct {
	symbol      Symbol
	count, bank uint8
	lines       lineSet // if any
	cells       cellSet // of ways and scatters
	pay         int64   // of them all, at the smallest bet, before the multiplier
}

// A verdict is what one screen is worth.
type verdict struct {
	hits  []hit
	pay   int64   // the sum over hits
	gone  cellSet // what a cascade takes away; empty when the spin is over
	award int     // free spins, before the round's limit on them
}

// add returns the new hit, for its lines or cells to be filled in.
func (v *verdict) add(sym Symbol, count int, pay int64) *hit {
	v.hits = append(v.hits, hit{})
	h := &v.hits[len(v.hits)-1]
	h.symbol, h.count, h.pay = sym, uint8(count), pay
	v.pay += pay
	return h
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
	}
	if int(s.scatters) >= r.fewestScatters && (screenNo == 0 || r.Cascade.ScattersEveryScreen) {
		r.judgeScatters(v, s, free)
	}
}

// isLoss reports whether a screen's summary is enough to show that it wins and awards nothing.
func (r *rules) isLoss(t summary) bool {
	return t.contenders == 0 && int(t.scatters) < r.fewestScatters && t.triggers != r.jackpotReels
}

func (r *rules) judgeWays(v *verdict, s *screen) {
	// The first reel has no wild, so each contender is on it itself.
	for left := s.contenders; left != 0; left &= left - 1 {
		sym, count, ways, cells := left.first(), 0, int64(1), cellSet(0)
		for ; count < r.Cols; count++ {
			rows := s.reels[count].matching(sym)
			if rows == 0 {
				break
			}
			ways, cells = ways*int64(bits.OnesCount8(uint8(rows))), cells|rows.on(count)
		}
		v.add(sym, count, ways*r.Pays[sym][count]).cells = cells
		if r.Cascade.Enabled {
			v.gone |= cells
		}
	}
}

func (set symbolSet) first() Symbol { return Symbol(bits.TrailingZeros64(uint64(set))) }

// matching returns the rows that show sym or a wild.
func (w *window) matching(sym Symbol) rowSet { return w.cells.rowsOf(sym) | w.wilds }

func (r *rules) judgeScatters(v *verdict, s *screen, free bool) {
	var cells cellSet
	for col := range r.Cols {
		cells |= s.reels[col].cells.rowsOf(r.Scatter).on(col)
	}
	pay := r.ScatterPays[s.scatters]
	v.award = r.Award(int(s.scatters), free)
	removed := r.Cascade.ScattersEveryScreen && (pay > 0 || v.award > 0)
	if removed {
		v.gone |= cells
	}
	// Scatters that go without paying are listed too, so that a player's page
	// can show every cell that leaves.
	if pay > 0 || removed {
		v.add(r.Scatter, int(s.scatters), pay).cells = cells
	}
}
