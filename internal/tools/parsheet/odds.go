package parsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

func (s *Sheet) oddsGrids(t *Table) (grids []grid) {
	for _, free := range []bool{false, true} {
		if r, odds := s.spin(free), t.screen(free); odds != nil && odds.Scatters != nil {
			grids = append(grids, s.inKind(free, slices.Concat(r.scattersGrid(odds, !free || r.FreeSpins.Retrigger), s.startsGrid(r, odds)))...)
		}
	}
	for _, set := range s.reelSets(t) {
		grids = append(grids, s.countsGrid(set))
	}
	return grids
}

// screen returns the fullest account of a first screen that the study made, or nil.
func (t *Table) screen(free bool) *sim.Odds {
	if free {
		return cmp.Or(t.FreePrizes, t.FreeFirstScreen)
	}
	return cmp.Or(t.Prizes, &t.FirstScreen)
}

// inKind marks the grids that are of free spins.
func (s *Sheet) inKind(free bool, grids []grid) []grid {
	sticky := s.anyWild(func(w engine.Wild) bool { return w.Sticky })
	for i := range grids {
		grids[i].Title += when(free, " in free spins")
		grids[i].Note = sentences(grids[i].Note, when(free && sticky, "No wild is taken to be held."))
	}
	return grids
}

// scattersGrid is of the one scatter that [sim.Odds] counts, if that brings anything.
func (r spin) scattersGrid(odds *sim.Odds, mayAward bool) []grid {
	scatter := r.ScatterOf(r.Scatter)
	if scatter == nil && len(r.Scatters) > 0 {
		scatter = &r.Scatters[0]
	}
	if !slices.Contains(r.scatters(), scatter) {
		return nil
	}
	g := grid{Title: "First-screen scatters", Head: []string{r.countName(scatter), "Chance", "1 spin in"}}
	if odds.Cycle != nil {
		g.Head = slices.Insert(g.Head, 1, "Hits")
	}
	if scatter.AwardsSpins() {
		g.Head = append(g.Head, "Award")
		g.Note = percent(odds.AwardRate, 6) + " of these screens award free spins" + when(len(r.scatters()) > 1, ", by any scatter") + "."
	}
	for count, rate := range odds.Scatters {
		row := gridRow{Label: strconv.Itoa(count), Cells: []string{percent(rate, 6), oneIn(rate)}}
		if odds.Cycle != nil {
			row.Cells = slices.Insert(row.Cells, 0, withCommas(odds.ScatterHits[count]))
		}
		if spins := scatter.Spins[count]; mayAward && !spins.IsZero() {
			row.Cells = append(row.Cells, whole(spins.Least())+when(spins.Drawn(), " to "+whole(spins.Most())))
		} else if scatter.AwardsSpins() {
			row.Cells = append(row.Cells, none)
		}
		g.Rows = append(g.Rows, row)
	}
	return []grid{g}
}

// startsGrid is for the games whose features one scatter's counts do not show.
func (s *Sheet) startsGrid(r spin, odds *sim.Odds) []grid {
	if !r.hasBonus() && !s.has.Hold && (len(r.Scatters) < 2 || !s.has.FreeSpins) {
		return nil
	}
	g := grid{Title: "First-screen features", Head: []string{"Enough for", "Chance", "1 spin in"}}
	add := func(has bool, name string, rate float64) {
		if has {
			g.Rows = append(g.Rows, gridRow{Label: name, Cells: []string{percent(rate, 6), oneIn(rate)}})
		}
	}
	add(s.has.FreeSpins, "Free spins", odds.AwardRate)
	add(r.hasBonus(), "A bonus", odds.BonusRate)
	add(s.has.Hold, "Hold and win", odds.HoldRate)
	return []grid{g}
}

type reelSet struct {
	name, note string
	reels      engine.Reels
}

// reelSets leaves out the reels that the file lists but the rules never use.
func (s *Sheet) reelSets(t *Table) []reelSet {
	strips := t.table.Strips()
	sets := []reelSet{{"Main reels", s.spin(false).unusedStrips(), strips.Reels}}
	if strips.CascadeReels != nil && s.inEither(func(r spin) bool { return r.Cascade.DrawsCursors() }) {
		sets = append(sets, reelSet{"Cascade reels", "", strips.CascadeReels})
	}
	if s.has.FreeSpins && strips.FreeReels != nil && !sameReels(strips.Reels, strips.FreeReels) {
		sets = append(sets, reelSet{"Free-spin reels", s.spin(true).unusedStrips(), strips.FreeReels})
	}
	return sets
}

func (s *Sheet) countsGrid(set reelSet) grid {
	g := grid{Title: set.name + ": symbol counts", Note: set.note, Head: []string{"Reel"}, Total: []string{"Cells"}}
	for _, name := range s.rules.Symbols {
		g.Rows = append(g.Rows, s.symbolRow(name))
	}
	for col, strip := range set.reels {
		g.Head, g.Total = append(g.Head, strconv.Itoa(col+1)), append(g.Total, whole(int64(len(strip))))
		counts := make([]int, len(g.Rows))
		for _, sym := range strip {
			counts[sym]++
		}
		for sym, count := range counts {
			g.Rows[sym].Cells = append(g.Rows[sym].Cells, strconv.Itoa(count))
		}
	}
	return g
}

// A stripSet is a set of reels, cell by cell.
type stripSet struct {
	Title  string
	Strips []strip
}

type strip struct {
	Name  string
	Cells []cell
}

type cell struct{ Symbol, Class string }

func (s *Sheet) stripSets(t *Table) (sets []stripSet) {
	for _, set := range s.reelSets(t) {
		shown := stripSet{Title: set.name}
		for col, symbols := range set.reels {
			reel := strip{Name: fmt.Sprintf("Reel %d", col+1)}
			for _, sym := range symbols {
				reel.Cells = append(reel.Cells, cell{s.rules.Symbols[sym], s.classOf(sym)})
			}
			shown.Strips = append(shown.Strips, reel)
		}
		sets = append(sets, shown)
	}
	return sets
}
