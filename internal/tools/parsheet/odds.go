package parsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

func (s *Sheet) oddsGrids(t *Table) []grid {
	grids := s.screenGrids(t, &t.FirstScreen, false)
	if t.FreeFirstScreen != nil {
		grids = append(grids, s.screenGrids(t, t.FreeFirstScreen, true)...)
	}
	for _, set := range s.reelSets(t) {
		grids = append(grids, s.countsGrid(set))
	}
	return grids
}

func (s *Sheet) screenGrids(t *Table, odds *sim.Odds, free bool) []grid {
	r := s.spin(free)
	grids := []grid{s.prizesGrid(t, r, odds)}
	if odds.Scatters != nil {
		grids = slices.Concat(grids, r.scattersGrid(odds, !free || r.FreeSpins.Retrigger), s.startsGrid(r, odds))
	}
	sticky := s.anyWild(func(w engine.Wild) bool { return w.Sticky })
	for i := range grids {
		grids[i].Title += when(free, " in free spins")
		grids[i].Note = sentences(grids[i].Note, when(free && sticky, "No wild is taken to be held."))
	}
	return grids
}

func (s *Sheet) prizesGrid(t *Table, r spin, odds *sim.Odds) grid {
	g := grid{Title: "First-screen prizes"}
	if odds.Uncounted != "" && odds.Prizes == nil {
		g.Note = "They cannot be counted: " + odds.Uncounted + "."
		return g
	}
	g.Head, g.Total = []string{"Symbol", "Count", "Pay", "Spins per win", "RTP"}, []string{"Total", "", "", "", percent(odds.RTP, 6)}
	g.Note = sentences(when(!r.wildsMultiply(), "Before any multiplier or cap."), when(r.wildsMultiply(), "Before the cap, and any multiplier but those of wilds, which the RTP includes."),
		when(odds.Uncounted != "", "Only the scatters' can be counted: "+odds.Uncounted+"."),
		when(odds.Uncounted == "" && runName(r.Rules) != "", "Each winning line or way is a win."),
		when(t.Mode != nil, "Pays are in base bets, and the RTP is a share of the cost."))
	own := 0
	if odds.Uncounted == "" {
		for _, sym := range r.payers() {
			for _, count := range r.paidCounts(sym) {
				g.Rows, own = append(g.Rows, s.prizeRow(t, odds.Prizes[own], count)), own+1
			}
		}
	}
	for _, p := range odds.Prizes[own:] {
		g.Rows = append(g.Rows, s.prizeRow(t, p, strconv.Itoa(p.Count)+when(r.ShortestRun(r.SymbolNamed(p.Symbol)) > 0, " scattered")))
	}
	return g
}

// paidCounts names the counts at which a symbol or group has a prize in [sim.Odds].
func (r spin) paidCounts(sym engine.Symbol) (counts []string) {
	if r.Evaluator == engine.Anywhere {
		for _, step := range stepsOf(r.cells(), byCount(&r.PaysByCount[sym], whole)) {
			counts = append(counts, strings.NewReplacer(" to ", "–", " or more", "+").Replace(step.name)) // Short enough for a phone.
		}
		return counts
	}
	for count := r.ShortestRun(sym); count <= r.Cols; count++ {
		counts = append(counts, strconv.Itoa(count))
	}
	return counts
}

func (s *Sheet) prizeRow(t *Table, p sim.Prize, count string) gridRow {
	return s.symbolRow(p.Symbol, count, plain(p.Pay*cmp.Or(costOf(t.table.Mode()), 1)), oneIn(100*p.PerSpin), percent(p.RTP, 6))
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
	g := grid{Title: "First-screen scatters", Head: []string{r.countName(scatter), "Spins", "1 spin in"}}
	if scatter.AwardsSpins() {
		g.Head = append(g.Head, "Award")
		g.Note = percent(odds.AwardRate, 6) + " of these screens award free spins" + when(len(r.scatters()) > 1, ", by any scatter") + "."
	}
	for count, rate := range odds.Scatters {
		row := gridRow{Label: strconv.Itoa(count), Cells: []string{percent(rate, 6), oneIn(rate)}}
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
	g := grid{Title: "First-screen features", Head: []string{"Enough for", "Spins", "1 spin in"}}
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
