package engine

func (r *rules) judgeWays(v *verdict, s *screen, contenders SymbolSet) {
	left, right := r.sides(contenders)
	for ; left != 0; left &= left - 1 {
		sym := left.first()
		if r.straight.Has(sym) && uint64(r.multiplying)|uint64(s.reels[0].wilds) == 0 {
			// This is waysFrom for most games, and where their simulations spend their time.
			count, ways, cells := 0, int64(1), cellSet(0)
			for reels := s.reels[:r.Cols]; count < len(reels); count++ {
				rows := reels[count].matching(sym)
				if rows == 0 {
					break
				}
				ways, cells = ways*int64(rows.count()), cells|rows.on(count)
			}
			if pay := r.PaysByCount[sym][count]; pay > 0 {
				v.add(sym, count, cells, clippedProduct(ways, pay))
			}
			continue
		}
		next := r.waysFrom(v, s, sym, 0) + 1
		for r.Direction == FromAnyReel && next < r.Cols {
			next += r.waysFrom(v, s, sym, next) + 1
		}
	}
	for ; right != 0; right &= right - 1 {
		sym, start := right.first(), r.Cols
		for start > 0 && r.payers[sym].matching(&s.reels[start-1], sym) != 0 {
			start--
		}
		if start > 0 {
			r.waysFrom(v, s, sym, start)
		}
	}
}

// waysFrom pays a symbol's run from a reel to the right, and returns its length.
func (r *rules) waysFrom(v *verdict, s *screen, sym Symbol, start int) (count int) {
	p, ways, cells := &r.payers[sym%maxSymbols], int64(1), cellSet(0)
	for col := start; col < r.Cols; col, count = col+1, count+1 {
		w := &s.reels[col%maxCols]
		rows := p.matching(w, sym)
		if rows == 0 {
			break
		}
		worth := int64(rows.count())
		for boosted := w.shown.rowsIn(p.boosters); boosted != 0; boosted &= boosted - 1 {
			worth += r.wildFactorAt(s, placeOf(boosted.top(), col)) - 1
		}
		ways, cells = ways*worth, cells|rows.on(col)
	}
	// A run that starts without a wild has a cell of its own.
	if count >= p.shortest && (s.reels[start].wilds == 0 || cells&r.showing(s, p.anchors) != 0) {
		v.add(sym, count, cells, clippedProduct(ways, r.PaysByCount[sym][count]))
	}
	return count
}
