package engine

// A sieve has, by reel and stop, the two words that tell most losing screens, so that a simulation need not land them.
// Where symbols win by their count, a reel's tally takes the place of its contenders.
type sieve [][]summary

func (set *reelSet) newSieve() (s sieve) {
	r := set.rules
	if !r.lossesShow {
		return nil
	}
	for _, windows := range set.windows {
		stops := make([]summary, len(windows))
		for stop := range windows {
			if stops[stop] = windows[stop].summary; r.tallies != nil {
				stops[stop].contenders = SymbolSet(r.tallies[0].count(windows[stop].shown, r.Rows))
			}
		}
		s = append(s, stops)
	}
	return s
}

// nextStops passes over rounds that end at their first screen with nothing won, and takes the
// stops of the one after them. It returns how many it passed over, and takes no stops if that is most.
func (s *stream) nextStops(t *Table, most int64, at *Positions) (skipped int64) {
	for r, reels := t.rules, uint(len(t.sieve)); reels > 0 && s.used+reels <= uint(len(s.words)); {
		var lost, fair bool
		if words := s.words[s.used:][:reels]; r.tallies == nil {
			lost, fair = t.sieve.byRuns(words, at, r.thresholds)
		} else {
			lost, fair = t.sieve.byCounts(words, at, r.thresholds, &r.tallies[0])
		}
		if !fair {
			break
		}
		if s.used += reels; !lost {
			return skipped
		}
		if skipped++; skipped == most {
			return skipped
		}
	}
	s.positions(t.main.landing, at)
	return skipped
}

// byRuns and byCounts are two because simulations spend much of their time here. They give up at a word that may not be fair.
func (s sieve) byRuns(words []uint32, at *Positions, counts lanes) (lost, fair bool) {
	contenders := ^SymbolSet(0)
	for col, stops := range s[:len(words)] {
		product := uint64(words[col]) * uint64(len(stops))
		if uint32(product) < MaxStripLength {
			return false, false
		}
		here := &stops[product>>32]
		at[col], contenders, counts = int(product>>32), contenders&here.contenders, counts+here.counts
	}
	return uint64(contenders)|uint64(counts&topBits) == 0, true
}

func (s sieve) byCounts(words []uint32, at *Positions, counts lanes, t *tally) (lost, fair bool) {
	cells := t.thresholds
	for col, stops := range s[:len(words)] {
		product := uint64(words[col]) * uint64(len(stops))
		if uint32(product) < MaxStripLength {
			return false, false
		}
		here := &stops[product>>32]
		at[col], cells, counts = int(product>>32), cells+uint64(here.contenders), counts+here.counts
	}
	return cells&t.topBits|uint64(counts&topBits) == 0, true
}
