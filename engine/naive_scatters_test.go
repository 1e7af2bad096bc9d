package engine_test

import (
	"cmp"
	"slices"

	"github.com/slotd/slotd/engine"
)

// Scatters and their bonuses, for the naive evaluator.

// scatter returns a symbol's terms as a scatter, with the short form written out.
func (p *paytableFile) scatter(name string) scatterFile {
	s, free := p.Scatters[name], p.Feature.FreeSpin
	if name != "scatter" {
		return s
	}
	if p.ScatterPays != nil {
		s.Pays = p.ScatterPays
	}
	if free.Awards == nil && free.Scatter > 0 {
		free.Awards = map[int]int64{free.Scatter: free.Spins}
	}
	if free.Awards != nil {
		s.Spins = map[int]weights{}
	}
	for count, spins := range free.Awards {
		s.Spins[count] = always(spins)
	}
	return s
}

func (s scatterFile) bringsAnything(count int) bool {
	return reached(s.Pays, count) > 0 || reached(s.Picks, count) > 0 || reached(s.Spins, count) != nil
}

type counted struct {
	cells []engine.Cell
	count int
}

// runsFromFirstReel returns the run that some of the cells make on each line, or without lines on the screen.
func (n *naive) runsFromFirstReel(cells []engine.Cell) (all []counted) {
	among := [][]engine.Cell{cells}
	if n.Paylines != nil {
		among = nil
	}
	for _, line := range n.Paylines {
		among = append(among, where(cellsOf(line), func(c engine.Cell) bool { return slices.Contains(cells, c) }))
	}
	for _, cells := range among {
		if cells != nil && cells[0][1] == 0 {
			run := runs(cells)[0]
			all = append(all, counted{run, len(reelsOf(run))})
		}
	}
	return all
}

// counts returns those of a scatter's counts that reach its least: one for the screen, or one for each line.
func (n *naive) counts(landed screen, name string) []counted {
	s := n.scatter(name)
	cells := where(landed.showing(append([]string{name}, s.With...)...), func(c engine.Cell) bool { return !landed.at(c).held })
	all := []counted{{cells, len(cells)}}
	switch s.Count {
	case "reels":
		all[0].count = len(reelsOf(cells))
	case "run":
		all = n.runsFromFirstReel(cells)
	}
	return where(all, func(c counted) bool { return s.bringsAnything(c.count) })
}

// scatterWins awards what the scatters bring, and returns a win for each count that pays or starts something.
func (n *naive) scatterWins(spin *spinSoFar, landed screen) (wins []engine.Win) {
	free := n.Feature.FreeSpin
	for _, name := range n.Symbols {
		s, counts := n.scatter(name), n.counts(landed, name)
		if counts == nil {
			continue
		}
		if s.Unless != "" && n.counts(landed, s.Unless) != nil {
			n.note("a scatter that gives way", true)
			continue
		}
		if n.freeNo > 0 && free.Retrigger != nil && !*free.Retrigger {
			s.Spins = nil
		}
		longest := slices.MaxFunc(counts, func(a, b counted) int { return a.count - b.count })
		if spins := reached(s.Spins, longest.count); spins != nil {
			n.freeTotal = min(n.freeTotal+int(n.luck.value(spins)), cmp.Or(free.MaxSpins, 100))
			n.note("a drawn number of spins", len(spins) > 1)
		}
		for _, c := range counts {
			if reached(s.Pays, c.count) == 0 && reached(s.Picks, c.count) == 0 && (s.Spins == nil || c.count < longest.count) {
				continue
			}
			win := engine.Win{Symbol: name, Count: c.count, Cells: c.cells, Win: n.money(reached(s.Pays, c.count), s.BetUnits)}
			if name != "scatter" {
				win.Kind = "scatter"
			}
			wins = append(wins, win)
			if picks := reached(s.Picks, c.count); picks > 0 {
				spin.bonuses = append(spin.bonuses, bonus{name, int(picks)})
			}
			n.note("scatters counted by "+cmp.Or(s.Count, "cells"), true)
			n.note("scatters on several lines", len(counts) > 1)
			n.note("a scatter that is wild", n.isWild(name))
			n.note("a scatter with others", slices.ContainsFunc(c.cells, func(c engine.Cell) bool { return landed.at(c).name != name }))
		}
	}
	return wins
}

type bonus struct {
	scatter string
	picks   int
}

func (n *naive) playBonus(spin *spinSoFar, b bonus) {
	if n.over() {
		return
	}
	s := n.scatter(b.scatter)
	step := after(spin, engine.Bonus)
	for _, prize := range n.prizes(s, b.picks) {
		step.Wins = append(step.Wins, engine.Win{Symbol: b.scatter, Kind: "prize", Count: 1, Cells: []engine.Cell{}, Win: n.money(prize, s.BetUnits)})
	}
	n.record(step)
}

func (n *naive) prizes(s scatterFile, picks int) (won []int64) {
	for s.Prizes.wheel != nil && len(won) < picks {
		won = append(won, n.luck.value(s.Prizes.wheel))
		n.note("a wheel", true)
	}
	for closed, stops := slices.Clone(s.Prizes.boxes), 0; len(closed) > 0 && len(won) < picks; stops = s.Stops {
		box := n.luck.rest.roll(len(closed) + stops)
		if box >= len(closed) {
			n.note("a box that ends the bonus", true)
			break
		}
		won = append(won, closed[box])
		closed = slices.Delete(closed, box, box+1)
		n.note("every box opened", len(closed) == 0)
	}
	return won
}
