package parsheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A prize is an entry of a first screen's odds, with its count in words and its pay in base bets.
type prize struct {
	sim.Prize
	count, pay string
}

func (p *prize) name() string { return p.Symbol + " " + p.count + ", pays " + p.pay }

// prizesOf lists those of the evaluator, of the scatters and of the chosen symbol.
func (s *Sheet) prizesOf(t *Table, free bool) (prizes []prize) {
	r, odds := s.spin(free), t.screen(free)
	if odds == nil {
		return nil
	}
	add := func(p sim.Prize, count string) {
		prizes = append(prizes, prize{p, count, plain(p.Pay * cmp.Or(costOf(t.table.Mode()), 1))})
	}
	if odds.Uncounted == "" {
		for _, sym := range r.payers() {
			for _, count := range r.paidCounts(sym) {
				add(odds.Prizes[len(prizes)], count)
			}
		}
	}
	for _, p := range odds.Prizes[len(prizes):] {
		add(p, strconv.Itoa(p.Count)+when(r.ShortestRun(r.SymbolNamed(p.Symbol)) > 0, " scattered"))
	}
	for _, p := range odds.Expansions {
		p.Pay *= float64(len(r.Paylines))
		add(p, strconv.Itoa(p.Count)+" expanded")
	}
	return prizes
}

// paidCounts names the counts at which a symbol or group has a prize in [sim.Odds].
func (r spin) paidCounts(sym engine.Symbol) (counts []string) {
	if runName(r.Rules) == "" {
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

func (s *Sheet) prizeGrids(t *Table) (grids []grid) {
	for _, free := range []bool{false, true} {
		if t.screen(free) != nil {
			grids = append(grids, s.inKind(free, []grid{s.prizesGrid(t, free)})...)
		}
	}
	return grids
}

func (s *Sheet) prizesGrid(t *Table, free bool) grid {
	g, odds, prizes := grid{Title: "First-screen prizes"}, t.screen(free), s.prizesOf(t, free)
	if odds.Uncounted != "" && prizes == nil {
		g.Note = "They cannot be counted: " + odds.Uncounted + "."
		return g
	}
	g.Head, g.Total, g.Note = []string{"Symbol"}, []string{"Total"}, s.prizesNote(t, free)
	var rtp float64
	for _, p := range prizes {
		g.Rows, rtp = append(g.Rows, s.symbolRow(p.Symbol)), rtp+p.RTP
	}
	column := func(has bool, head, total string, cell func(*prize) string) {
		if !has {
			return
		}
		g.Head, g.Total = append(g.Head, head), append(g.Total, total)
		for i := range prizes {
			g.Rows[i].Cells = append(g.Rows[i].Cells, cell(&prizes[i]))
		}
	}
	column(true, "Count", "", func(p *prize) string { return p.count })
	column(true, "Pay", "", func(p *prize) string { return p.pay })
	column(odds.Cycle != nil, "Hits per cycle", "", func(p *prize) string { return withCommas(p.Hits) })
	column(true, "Spins per win", "", func(p *prize) string { return oneIn(100 * p.PerSpin) })
	column(true, "RTP"+when(free, " of one spin"), percent(rtp, 6), func(p *prize) string { return percent(p.RTP, 6) })
	column(odds.PerRound > 0, "Adds to the RTP", added(odds, rtp), func(p *prize) string { return added(odds, p.RTP) })
	return g
}

// added turns the RTP of one free spin into its part of the table's.
func added(odds *sim.Odds, rtp float64) string {
	return when(odds.PerRound > 0, percent(rtp*odds.PerRound*odds.Multiplier, 6))
}

func (s *Sheet) prizesNote(t *Table, free bool) string {
	r, odds := s.spin(free), t.screen(free)
	note := sentences(cycleInWords(odds), when(odds.Wins != "", withCommas(odds.Wins)+" of them win."),
		when(!r.wildsMultiply(), "Before any multiplier or cap."), when(r.wildsMultiply(), "Before the cap, and any multiplier but those of wilds, which the RTP includes."),
		when(odds.Uncounted != "", "Only the scatters' can be counted: "+odds.Uncounted+"."),
		when(odds.Uncounted == "" && runName(r.Rules) != "", "Each winning "+runName(r.Rules)+" is a hit."),
		when(odds.Expansions != nil, "An expansion's odds include those of its symbol being chosen."),
		when(t.Mode != nil, "Pays are in base bets, and the RTP is a share of the cost."))
	if odds.PerRound > 0 {
		note += " What a prize adds to the table's RTP allows for " + significant(odds.PerRound, 6) + " free spins in the mean round" +
			when(odds.Multiplier != 1, ", and for their mean multiplier of "+plain(odds.Multiplier)) + "."
	}
	return note
}

func cycleInWords(odds *sim.Odds) string {
	c := odds.Cycle
	if c == nil {
		return when(odds.NoCycle != "", "There are no hits per cycle: "+odds.NoCycle+".")
	}
	var stops, heights []string
	for _, n := range c.Stops {
		stops = append(stops, strconv.Itoa(n))
	}
	for _, n := range c.Heights {
		heights = append(heights, strconv.FormatInt(n, 10))
	}
	return "The cycle is " + strings.Join(stops, " × ") + " stops" +
		when(heights != nil, ", times "+strings.Join(heights, " × ")+" for the weights of the heights") +
		when(c.Draws != "", ", times "+withCommas(c.Draws)+" for what else is drawn") + ": " + withCommas(c.Size) + " screens" +
		when(slices.Contains(c.Stops, 1), ", where a reel whose own stop changes nothing counts once") + "."
}

// prizeTopics put the tables' prizes side by side.
func (s *Sheet) prizeTopics(tables []Table) []topic[Table] {
	hits := func(_ *sim.Odds, p *prize) string { return withCommas(p.Hits) }
	main, free := s.prizeTopic("Hits per cycle", tables, false, hits), s.prizeTopic("Free spins: hits per cycle", tables, true, hits)
	main.figures, free.figures = append(cycleFigures(false), main.figures...), append(cycleFigures(true), free.figures...)
	return []topic[Table]{
		main, free,
		s.prizeTopic("Free spins: RTP of one, before multipliers", tables, true, func(odds *sim.Odds, p *prize) string { return when(odds.PerRound == 0, percent(p.RTP, 6)) }),
		s.prizeTopic("Free spins: what each prize adds to the RTP", tables, true, func(odds *sim.Odds, p *prize) string { return added(odds, p.RTP) }),
	}
}

func cycleFigures(free bool) []figure[Table] {
	of := from(func(t *Table) *sim.Odds { return t.screen(free) })
	return []figure[Table]{
		of("First screens in the cycle", func(odds *sim.Odds) string { return withCommas(cmp.Or(odds.Cycle, &sim.Cycle{}).Size) }),
		of("Those that win", func(odds *sim.Odds) string { return withCommas(odds.Wins) }),
	}
}

// prizeTopic has a row for each prize that any of the tables lists.
func (s *Sheet) prizeTopic(title string, tables []Table, free bool, value func(*sim.Odds, *prize) string) topic[Table] {
	var names []string
	cells := map[[2]string]string{}
	for _, t := range tables {
		at := 0
		for _, p := range s.prizesOf(&t, free) {
			if i := slices.Index(names, p.name()); i >= 0 {
				at = i + 1
			} else {
				names, at = slices.Insert(names, at, p.name()), at+1
			}
			cells[[2]string{t.ID, p.name()}] = value(t.screen(free), &p)
		}
	}
	all := topic[Table]{title: title}
	for _, name := range names {
		all.figures = append(all.figures, figure[Table]{name, func(t *Table) string { return cells[[2]string{t.ID, name}] }})
	}
	return all
}

// cycleNotes say what the text's hits lack, and where a cycle is more than the strips' lengths.
func (s *Sheet) cycleNotes(t *Table) (notes []string) {
	for i, odds := range []*sim.Odds{t.Prizes, t.FreePrizes} {
		if odds == nil {
			continue
		}
		kind := [...]string{"Main spin. ", "Free spins. "}[i]
		if c := odds.Cycle; c == nil || c.Heights != nil || c.Draws != "" || slices.Contains(c.Stops, 1) {
			notes = append(notes, kind+cycleInWords(odds))
		}
		notes = append(notes, when(odds.Uncounted != "", kind+"Not every prize can be counted: "+odds.Uncounted+"."),
			when(i == 1 && s.anyWild(func(w engine.Wild) bool { return w.Sticky }), kind+"Their prizes are counted with no wild held."))
	}
	return filled(notes...)
}
