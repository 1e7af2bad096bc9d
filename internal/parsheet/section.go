package parsheet

import (
	"fmt"
	"math"

	"github.com/slotd/slotd/engine/sim"
)

// A tableSection is the report's chapter on one table.
type tableSection struct {
	ID       string
	Warnings []Warning
	Tiles    []tile
	Method   []string
	// Play is what whole rounds bring, and Odds what follows from the strips by counting.
	Play, Odds []grid
	Survival   *lineChart
	Strips     []stripSet
}

// A tile is a headline figure.
type tile struct{ Name, Value, Note string }

func (s *Sheet) tableSection(t *Table) tableSection {
	section := tableSection{ID: t.ID, Tiles: s.tiles(t), Method: method(t), Odds: s.oddsGrids(t), Strips: s.stripSets(t)}
	for _, w := range s.Warnings {
		if w.Table == t.ID {
			section.Warnings = append(section.Warnings, w)
		}
	}
	if t.MonteCarlo != nil || t.Exact != nil {
		section.Play = []grid{s.splitGrid("RTP by part of the round", "Part", t, s.parts()), s.splitGrid("RTP by symbol", "Symbol", t, s.symbols())}
	}
	if run := t.MonteCarlo; run != nil {
		section.Play = append(section.Play, s.rangeGrid(t), bandsGrid(run))
		if s.rules.Cascade.Enabled && len(run.Streaks) > 0 {
			section.Play = append(section.Play, streaksGrid(run))
		}
	}
	if t.Jackpot != nil {
		section.Play = append(section.Play, jackpotGrid(t))
	}
	if t.Bankroll != nil {
		section.Survival = survivalChart(t.Bankroll)
	}
	return section
}

func (s *Sheet) tiles(t *Table) (tiles []tile) {
	run := t.MonteCarlo
	if run != nil {
		tiles = append(tiles, tile{"RTP", percent(run.RTP, 3), "±" + fixed(run.Margin, 3) + " at 95%"})
	}
	if t.Exact != nil {
		tiles = append(tiles, tile{"Exact RTP", percent(t.Exact.RTP, 6), "by " + string(t.Exact.Method)})
	}
	if j := t.Jackpot; j != nil {
		if seen := j.Seen.seedMoney(); seen != "" {
			tiles = append(tiles, tile{"Seed money", seen, "on top, from " + counted(run.Jackpots, "jackpot")})
		} else if first := j.FirstScreen.seedMoney(); first != "" {
			tiles = append(tiles, tile{"Seed money", first, "on top, from first screens"})
		}
	}
	if run == nil {
		return tiles
	}
	tiles = append(tiles, tile{"Hit rate", share(run.HitRate), inRounds(run.HitRate)})
	if s.rules.Cascade.Enabled {
		tiles = append(tiles, tile{"Cascade rate", share(run.CascadeRate), "of hits win again"})
	}
	if s.rules.FreeSpins.Enabled {
		tiles = append(tiles, tile{"Free-spin rate", share(run.FreeRate), inRounds(run.FreeRate) + when(run.FreeRate > 0, ", "+fixed(run.SpinsPerFeature, 1)+" spins")})
	}
	return append(tiles,
		tile{"Small-win share", share(run.SmallWinShare), "of wins are under the bet"},
		tile{"Standard deviation", fixed(run.Volatility, 2), "bets a round"},
		tile{"Largest win", plain(run.LargestWin), "bets" + when(s.rules.WinCap > 0, "; "+counted(run.Capped, "round")+" capped")})
}

func inRounds(rate float64) string {
	if rate == 0 {
		return "never seen"
	}
	return "1 round in " + oneIn(rate)
}

func method(t *Table) (paragraphs []string) {
	if run := t.MonteCarlo; run != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("Monte Carlo: %s from random seed %d put the RTP between %s and %s, with 95%% confidence.",
			counted(run.Rounds, "round"), run.Seed, percent(max(0, run.RTP-run.Margin), 3), percent(run.RTP+run.Margin, 3)))
	}
	if e := t.Exact; e != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("Exact: by %s, over a main spin's %s combinations. It leaves out %s, which can only lower it.",
			e.Method, combinations(e.Combinations), listed(e.LeavesOut)))
	}
	if t.NotExact != "" {
		paragraphs = append(paragraphs, "There is no exact RTP: "+t.NotExact+".")
	}
	return paragraphs
}

func (s *Sheet) splitGrid(title, kind string, t *Table, sources []source) grid {
	g := grid{Title: title, Head: []string{kind}, Total: []string{"Total"}}
	for _, source := range sources {
		g.Rows = append(g.Rows, s.symbolRow(source.name))
	}
	bars := make([]float64, len(sources))
	addColumn := func(name string, r *sim.Return, decimals int) {
		g.Head, g.Total = append(g.Head, name), append(g.Total, percent(r.RTP, decimals))
		for i, source := range sources {
			bars[i] = source.rtp(r)
			g.Rows[i].Cells = append(g.Rows[i].Cells, percent(bars[i], decimals))
		}
	}
	if t.MonteCarlo != nil {
		addColumn("Simulated", &t.MonteCarlo.Return, 3)
	}
	if t.Exact != nil {
		addColumn("Exact", &t.Exact.Return, 6)
	}
	return g.withBars(bars)
}

// rangeGrid lets an operator tell whether a live RTP is out of the ordinary.
func (s *Sheet) rangeGrid(t *Table) grid {
	run := t.MonteCarlo
	rtp, doubt := run.RTP, percent(run.RTP, 3)+", which is itself ±"+fixed(run.Margin, 3)
	if t.Exact != nil && run.Capped+run.Cut == 0 {
		rtp, doubt = t.Exact.RTP, "the exact RTP"
	}
	g := grid{
		Title: "RTP that play may show", Head: []string{"After rounds", "± points", "From", "To"},
		Note: "19 times in 20, at one bet, around " + doubt + ".",
	}
	for rounds := int64(1e4); rounds <= 1e8; rounds *= 10 {
		margin := run.Margin * math.Sqrt(float64(run.Rounds)/float64(rounds))
		g.Rows = append(g.Rows, gridRow{Label: whole(rounds), Cells: []string{
			fixed(margin, 2), percent(max(run.Split.Jackpot, rtp-margin), 2), percent(rtp+margin, 2),
		}})
	}
	return g
}

func bandsGrid(run *sim.Result) grid {
	lost := max(0, 100-run.PayRate)
	g := grid{
		Title: "Win distribution", Note: "By a round's whole win. The bars show the RTP.", Head: []string{"Win", "Rounds", "1 in", "RTP"},
		Rows: []gridRow{{Label: "No win", Cells: []string{share(lost), oneIn(lost), none}}},
	}
	bars := []float64{0}
	for i, band := range run.Wins {
		if float64(band.From) > run.LargestWin {
			break
		}
		g.Rows = append(g.Rows, gridRow{Label: bandName(run.Wins, i), Cells: []string{share(band.Rate), oneIn(band.Rate), percent(band.RTP, 3)}})
		bars = append(bars, band.RTP)
	}
	return g.withBars(bars)
}

func streaksGrid(run *sim.Result) grid {
	g := grid{
		Title: "Cascade lengths", Head: []string{"Winning in a row", "Hits", "1 in"},
		Note: fmt.Sprintf("In the main spin. The mean is %s, and the longest was %d.", fixed(run.MeanStreak, 3), run.LongestStreak),
	}
	for i, rate := range run.Streaks {
		g.Rows = append(g.Rows, gridRow{Label: streakName(i), Cells: []string{share(rate), oneIn(rate)}})
	}
	return g.withBars(run.Streaks)
}

func jackpotGrid(t *Table) grid {
	j := t.Jackpot
	g := grid{
		Title: "Jackpot", Head: []string{"Won on", "1 round in", "Seed money"},
		Note: sentences(j.terms(), when(j.Uncounted != "", "There are no exact odds: "+j.Uncounted+".")),
	}
	add := func(label string, odds *JackpotOdds, never string) {
		cells := []string{never, none}
		if odds.OneIn > 0 {
			cells = []string{every(odds.OneIn), odds.seedMoney()}
		}
		g.Rows = append(g.Rows, gridRow{Label: label, Cells: cells})
	}
	if j.FirstScreen != nil {
		add("First screen, exact", j.FirstScreen, "never")
	}
	if j.Seen != nil {
		add("Any screen, "+whole(t.MonteCarlo.Jackpots)+" seen", j.Seen, none)
	}
	return g
}
