package engine

// A bonus has been won, and is yet to be played.
type bonus struct {
	scatter *Scatter
	picks   int
}

func (s *Scatter) counted() SymbolSet { return setOf(s.Symbol) | s.With }

// A showing is what a screen has of one scatter.
type showing struct {
	cells cellSet
	count int
}

func (r *rules) countScatter(s *screen, scatter *Scatter) showing {
	cells, count := r.landed(s, scatter.counted())&^s.held, 0
	switch {
	case scatter.Count == ByCells:
		count = cells.count()
	case scatter.Count == ByReels:
		count = cells.reelCount()
	case r.Evaluator == Lines:
		for bank := range r.banks {
			for reach := r.scatterRuns(bank, cells); reach[count+1] != 0; {
				count++
			}
		}
	default:
		for count < r.Cols && cells.rows(count) != 0 {
			count++
		}
		cells &= reelsFrom(0, count)
	}
	return showing{cells, count}
}

func (r *rules) scatterRuns(bank int, cells cellSet) runs {
	reach := runs{^lineSet(0)}
	for col := range r.Cols {
		reach[col+1] = reach[col] & r.banks[bank].through[col][cells.rows(col)]
	}
	return reach
}

func (r *rules) judgeScatters(v *verdict, s *screen, free bool) {
	for i := range r.Scatters {
		scatter := &r.Scatters[i]
		shown := r.countScatter(s, scatter)
		if shown.count < scatter.Least {
			continue
		}
		if other := r.ScatterOf(scatter.Unless); other != nil && r.countScatter(s, other).count >= other.Least {
			continue
		}
		spins := &scatter.Spins[shown.count]
		awards := !spins.IsZero() && (!free || r.FreeSpins.Retrigger)
		if awards && spins.Drawn() {
			v.drawn = append(v.drawn, spins)
		} else if awards {
			v.award += int(spins.Least())
		}
		if scatter.Count != ByRun || r.Evaluator != Lines {
			r.reward(v, scatter, hit{count: uint8(shown.count), cells: shown.cells}, awards)
			continue
		}
		for bank := range r.banks {
			reach := r.scatterRuns(bank, shown.cells)
			for lines := reach[scatter.Least]; lines != 0; lines &= lines - 1 {
				line, count := lines&-lines, scatter.Least
				for reach[count+1]&line != 0 {
					count++
				}
				r.reward(v, scatter, hit{count: uint8(count), bank: uint8(bank), lines: line, cells: reelsFrom(0, count)}, awards && count == shown.count)
			}
		}
	}
}

// reward gives the pay and the bonus for a scatter's cells on the screen, or on one line.
func (r *rules) reward(v *verdict, scatter *Scatter, at hit, awards bool) {
	pay, picks := scatter.Pays[at.count], scatter.Picks[at.count]
	if picks > 0 {
		v.bonuses = append(v.bonuses, bonus{scatter, int(picks)})
	}
	removed := r.Cascade.ScattersEveryScreen && (pay > 0 || picks > 0 || awards)
	if removed {
		v.gone |= r.cellsOf(&at)
	}
	// Scatters that go without paying are listed too, so that a player's page can show every cell that leaves.
	if pay > 0 || removed {
		h := v.addSettled(scatterHit, scatter.Symbol, int(at.count), at.cells, pay)
		h.bank, h.lines = at.bank, at.lines
	}
}
