package parsheet

import "fmt"

// A tableSection is the report's chapter on one table.
type tableSection struct {
	ID       string
	Warnings []Warning
	Tiles    []tile
	Method   []string
	// Play is what whole rounds bring, and Odds what follows from the strips by counting.
	Play, Odds []grid
	// Profile comes first, with Reasons for what is not exact. Prizes need the page's width.
	Profile, Prizes []grid
	Reasons         []string
	Survival        *lineChart
	Strips          []stripSet
}

// A tile is a headline figure.
type tile struct{ Name, Value, Note string }

func (s *Sheet) tableSection(t *Table) tableSection {
	section := tableSection{ID: t.ID, Tiles: s.tiles(t), Method: append(filled(modeNote(t)), s.method(t)...), Odds: s.oddsGrids(t), Strips: s.stripSets(t)}
	section.Profile, section.Reasons, section.Prizes = s.profileGrids(t), s.profileNotes(t), s.prizeGrids(t)
	for _, w := range s.Warnings {
		if w.Table == t.ID {
			section.Warnings = append(section.Warnings, w)
		}
	}
	if t.MonteCarlo != nil || t.Exact != nil {
		section.Play = []grid{s.splitGrid("RTP by part of the round", "Part", t, s.parts()), s.splitGrid("RTP by symbol", "Symbol", t, s.symbols())}
	}
	if t.Jackpot != nil {
		section.Play = append(section.Play, jackpotGrid(t))
	}
	if run := t.MonteCarlo; run != nil {
		section.Play = append(section.Play, s.rangeGrid(t), bandsGrid(run))
		if s.rules.Cascade.Enabled && len(run.Streaks) > 0 {
			section.Play = append(section.Play, streaksGrid(run))
		}
	}
	if t.Bankroll != nil {
		section.Survival = survivalChart(t.Bankroll)
	}
	return section
}

func (s *Sheet) tiles(t *Table) (tiles []tile) {
	run := t.MonteCarlo
	if run != nil {
		tiles = append(tiles, tile{"RTP", percent(run.RTP, 3), "±" + fixed(run.Margin, 3) + " at " + s.Level()})
	}
	if t.Exact != nil {
		tiles = append(tiles, tile{"Exact RTP", percent(t.Exact.RTP, 6), "by " + string(t.Exact.Method)})
	}
	if t.Mode != nil {
		tiles = append(tiles, tile{"Cost", plain(t.Mode.Cost), "base bets a round"})
	}
	if j := t.Jackpot; j != nil {
		if seen := j.Seen.seedMoney(); seen != "" {
			tiles = append(tiles, tile{"Seed money", seen, "on top, from " + counted(run.Jackpots, "jackpot")})
		} else if first := j.FirstScreen.seedMoney(); first != "" {
			tiles = append(tiles, tile{"Seed money", first, "on top, from first screens"})
		}
	}
	if tiles = append(tiles, s.profileTiles(t.Profile)...); run == nil {
		return tiles
	}
	if s.rules.Cascade.Enabled {
		tiles = append(tiles, tile{"Cascade rate", share(run.CascadeRate), "of hits win again"})
	}
	if s.rules.FreeSpins.Enabled {
		tiles = append(tiles, tile{"Free-spin rate", share(run.FreeRate), inRounds(run.FreeRate) + when(run.FreeRate > 0, ", "+fixed(run.SpinsPerFeature, 1)+" spins")})
	}
	if s.has.Bonus {
		tiles = append(tiles, tile{"Bonus rate", share(run.BonusRate), inRounds(run.BonusRate)})
	}
	if s.has.Hold {
		tiles = append(tiles, tile{"Hold-and-win rate", share(run.HoldRate), inRounds(run.HoldRate)})
	}
	return append(tiles,
		tile{"Small-win share", share(run.SmallWinShare), "of wins are under the bet"},
		tile{"Largest win seen", largestWin(run), "bets" + when(s.rules.WinCap > 0, "; "+counted(run.Capped, "round")+" capped")})
}

func inRounds(rate float64) string {
	switch rate {
	case 0:
		return "never seen"
	case 100:
		return "every round"
	}
	return "1 round in " + oneIn(rate)
}

// leftOut names the limits that a table's exact RTP ignores. In a bet mode it gives the cap, which comes first, as the rules do.
func (s *Sheet) leftOut(t *Table) string {
	limits := t.Exact.LeavesOut
	if t.Mode != nil && s.rules.WinCap > 0 {
		limits = append([]string{"the win cap of " + s.spin(false).inBets(s.rules.WinCap) + " base bets"}, limits[1:]...)
	}
	return listed(limits)
}

func modeNote(t *Table) string {
	if t.Mode == nil {
		return ""
	}
	return "A round in the mode " + t.Mode.Name + " " + termsOf(t.table.Mode()) + ". In its figures, a bet is that whole cost."
}

func (s *Sheet) method(t *Table) (paragraphs []string) {
	if run := t.MonteCarlo; run != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("Monte Carlo: %s from random seed %d put the RTP between %s and %s, with %s confidence.",
			counted(run.Rounds, "round"), run.Seed, percent(max(0, run.RTP-run.Margin), 3), percent(run.RTP+run.Margin, 3), s.Level()))
	}
	if e := t.Exact; e != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("Exact: by %s, over a main spin's %s combinations. It leaves out %s, which can only lower it.",
			e.Method, combinations(e.Combinations), s.leftOut(t)))
	}
	if t.NotExact != "" {
		paragraphs = append(paragraphs, "There is no exact RTP: "+t.NotExact+".")
	}
	return paragraphs
}
