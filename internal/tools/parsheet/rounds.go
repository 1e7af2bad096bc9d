package parsheet

import (
	"fmt"
	"math"

	"github.com/slotd/slotd/engine/sim"
)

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
		Note: "With " + s.Level() + " confidence, if all bets are equal. It is centred on " + doubt + ".",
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
	lost := lossRate(run)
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
