package engine

// Positions holds an index into each reel's strip.
type Positions [maxCols]int

// lanes is eight counts, a byte each, which add up in one step. The first five are those of the scatters.
type lanes uint64

const (
	scatterLanes lanes = 1<<(8*maxScatters) - 1
	// wakeLane counts the cells that can make a win without being in a run from the side.
	wakeLane    lanes = 0xff << 40
	cashLane    lanes = 0xff << 48
	jackpotLane lanes = 0xff << 56
	topBits     lanes = 0x80 * eachByte
)

func scatterLane(i int) lanes { return 0xff << (8 * i) }

// A summary is what matters of some reels. That of a whole screen settles most screens without a look at a cell.
type summary struct {
	contenders SymbolSet // those that are on each of the reels within their shortest run
	counts     lanes
}

// emptySummary is the summary of no reels.
var emptySummary = summary{contenders: ^SymbolSet(0)}

func (t summary) and(o summary) summary {
	return summary{t.contenders & o.contenders, t.counts + o.counts}
}

// reached returns a bit in each lane whose count is high enough to matter.
func (r *rules) reached(counts lanes) lanes { return (counts + r.thresholds) & topBits }

// A window is a column with what judging needs to know of it. A table works
// one out for every stop, so landing a reel is a single lookup.
type window struct {
	summary
	cells column // as they landed
	shown column // once wilds have expanded
	wilds rowSet // of shown
}

func (r *rules) fill(w *window, col int, cells column) {
	var contenders SymbolSet
	var sum, some lanes
	summaries := &r.summaries[col%maxCols]
	for row, left := 0, cells; row < r.Rows; row, left = row+1, left>>8 {
		cell := &summaries[Symbol(left)&NoSymbol]
		contenders, sum, some = contenders|cell.contenders, sum+cell.counts, some|cell.counts
	}
	w.summary = summary{contenders, sum&^r.byReel | some&r.byReel}
	if w.cells, w.shown, w.wilds = cells, cells, cells.rowsOf(r.Wild); r.moreWilds {
		r.fillWilds(w)
	}
}

func (r *rules) fillWilds(w *window) {
	w.wilds = w.cells.rowsIn(r.wilds)
	for left := r.overReel; left != 0 && w.wilds != 0; left &= left - 1 {
		if w.cells.rowsOf(left.first()) != 0 {
			w.cover(allRows, left.first())
		}
	}
}

// cover shows a wild in some rows, apart from those that are wild already or that the reel lacks.
func (w *window) cover(rows rowSet, wild Symbol) {
	rows &^= w.wilds | w.cells.rowsOf(blank)
	w.shown, w.wilds = w.shown.with(rows, wild), w.wilds|rows
}

// A screen is the symbols on show, with what lies on them.
type screen struct {
	summary
	reels [maxCols]window

	held cellSet
	// barred is the chosen symbol, if it has no ordinary win on a line that it starts.
	barred SymbolSet
	// values has a number for each cell whose symbol carries one.
	values [maxRows * maxCols]int64
	spots  spots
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

// link gives the reels of large symbols the stop of their first.
func (l Large) link(stops *Positions) {
	for col := l.First + 1; col <= l.Last; col++ {
		stops[col] = stops[l.First]
	}
}

func (r *rules) summarize(s *screen) {
	sum := emptySummary
	for col := range r.Cols {
		sum = sum.and(s.reels[col].summary)
	}
	s.summary = sum
}

// cascade takes cells away, lets the rest fall, and fills each reel from its
// strip, moving the cursor up one cell before each symbol that it reads.
func (r *rules) cascade(s *screen, gone cellSet, from Reels, cursors *Positions) {
	for col := 0; gone != 0; col, gone = col+1, gone>>maxRows {
		if rowSet(gone) == 0 {
			continue
		}
		cells, cursor, strip := s.reels[col].cells, cursors[col], from[col]
		for rows := rowSet(gone); rows != 0; rows &= rows - 1 {
			if cursor == 0 {
				cursor = len(strip)
			}
			cursor--
			cells = cells.drop(rows.top(), strip[cursor])
		}
		cursors[col] = cursor
		r.fill(&s.reels[col], col, cells)
	}
	r.summarize(s)
}

// spread expands the wilds that reach other reels, which no window can know of.
func (r *rules) spread(s *screen) {
	for col := range r.Cols {
		r.fill(&s.reels[col], col, s.reels[col].cells) // An earlier screen may have covered it.
	}
	for wild := range r.spreaders.All() {
		covered := r.landed(s, setOf(wild))
		if r.wildOf[wild].Expands == Around {
			covered = covered.taller().wider()
		} else {
			for range r.Cols {
				covered = covered.wider()
			}
		}
		for col := range r.Cols {
			s.reels[col].cover(covered.rows(col), wild)
		}
	}
}

// landed returns the cells on which one of some symbols has landed.
func (r *rules) landed(s *screen, set SymbolSet) (cells cellSet) {
	for col := range s.reels[:r.Cols] {
		cells |= s.reels[col].cells.rowsIn(set).on(col)
	}
	return cells
}

// showing is landed once wilds have expanded.
func (r *rules) showing(s *screen, set SymbolSet) (cells cellSet) {
	for col := range s.reels[:r.Cols] {
		cells |= s.reels[col].shown.rowsIn(set).on(col)
	}
	return cells
}
