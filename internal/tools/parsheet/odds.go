package parsheet

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

func (s *Sheet) oddsGrids(t *Table) []grid {
	grids := s.screenGrids("", &t.FirstScreen, false)
	if t.FreeFirstScreen != nil {
		grids = append(grids, s.screenGrids(" in free spins", t.FreeFirstScreen, true)...)
	}
	for _, set := range s.reelSets(t) {
		grids = append(grids, s.countsGrid(set))
	}
	return grids
}

func (s *Sheet) screenGrids(where string, odds *sim.Odds, free bool) []grid {
	prizes := grid{
		Title: "First-screen prizes" + where, Note: "Before any multiplier or cap. Each winning line or way is a win.",
		Head: []string{"Symbol", "Count", "Pay", "Spins per win", "RTP"}, Total: []string{"Total", "", "", "", percent(odds.RTP, 6)},
	}
	for _, p := range odds.Prizes {
		prizes.Rows = append(prizes.Rows, s.symbolRow(p.Symbol, strconv.Itoa(p.Count), plain(p.Pay), oneIn(100*p.PerSpin), percent(p.RTP, 6)))
	}
	if !s.scattersPay() && !s.rules.FreeSpins.Enabled {
		return []grid{prizes}
	}
	scatters := grid{Title: "First-screen scatters" + where, Head: []string{"Scatters", "Spins", "1 spin in"}}
	if s.rules.FreeSpins.Enabled {
		scatters.Head = append(scatters.Head, "Award")
		scatters.Note = percent(odds.AwardRate, 6) + " of these screens award free spins."
	}
	for count, rate := range odds.Scatters {
		row := gridRow{Label: strconv.Itoa(count), Cells: []string{percent(rate, 6), oneIn(rate)}}
		if award := int64(s.rules.Award(count, free)); s.rules.FreeSpins.Enabled {
			row.Cells = append(row.Cells, cmp.Or(unlessZero(award, whole(award)), none))
		}
		scatters.Rows = append(scatters.Rows, row)
	}
	return []grid{prizes, scatters}
}

type reelSet struct {
	name  string
	reels engine.Reels
}

// reelSets leaves out the reels that the file lists but the rules never use.
func (s *Sheet) reelSets(t *Table) []reelSet {
	strips := t.table.Strips()
	sets := []reelSet{{"Main reels", strips.Reels}}
	if strips.CascadeReels != nil && s.rules.Cascade.Enabled && !s.rules.Cascade.RefillFromStop {
		sets = append(sets, reelSet{"Cascade reels", strips.CascadeReels})
	}
	if t.FreeFirstScreen != nil {
		sets = append(sets, reelSet{"Free-spin reels", strips.FreeReels})
	}
	return sets
}

func (s *Sheet) countsGrid(set reelSet) grid {
	g := grid{Title: set.name + ": symbol counts", Head: []string{"Reel"}, Total: []string{"Cells"}}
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
