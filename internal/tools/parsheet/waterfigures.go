package parsheet

import (
	"strconv"

	"github.com/slotd/slotd/engine/sim"
)

type waterFigure = figure[sim.WaterResult]

func (s *Sheet) waterByStyle() [][]sim.WaterResult {
	return runsOf(s.Water, func(r *sim.WaterResult) string { return r.Style })
}

// waterMatrix has a column for each of a style's targets.
func waterMatrix(runs []sim.WaterResult) matrix {
	return newMatrix(runs, waterName, waterTopics(&runs[0])...)
}

func waterName(r *sim.WaterResult) string { return r.Style + " at " + plain(r.Target) + "%" }

// waterTopics takes its rows from one run, since all runs of a style have the same.
func waterTopics(like *sim.WaterResult) []topic[sim.WaterResult] {
	var convergence, shares []waterFigure
	for i := len(like.Convergence) - 1; i >= 0; i-- {
		convergence = append(convergence, waterFigure{"Within " + plain(like.Convergence[i].Within) + " point from round", func(r *sim.WaterResult) string {
			if r.Convergence[i].From == 0 {
				return "not reached"
			}
			return whole(r.Convergence[i].From)
		}})
	}
	for i, table := range like.Tables {
		shares = append(shares, waterFigure{table.Table, func(r *sim.WaterResult) string { return percent(r.Tables[i].Share, 2) }})
	}
	return []topic[sim.WaterResult]{
		{"Water level", []waterFigure{
			{"RTP", func(r *sim.WaterResult) string { return percent(r.RTP, 4) }},
			{"Off the target, in points", func(r *sim.WaterResult) string { return fixed(r.RTP-r.Target, 4) }},
			{"Threshold, in bets", func(r *sim.WaterResult) string { return whole(r.Threshold) }},
			{"Rounds", func(r *sim.WaterResult) string { return whole(r.Rounds) }},
			{"Random seed", func(r *sim.WaterResult) string { return strconv.FormatUint(r.Seed, 10) }},
		}},
		{"Rounds to converge", convergence},
		{"Swing of the level, in bets", []waterFigure{
			{"Root mean square", func(r *sim.WaterResult) string { return fixed(r.Swing, 0) }},
			{"Highest: players are owed", func(r *sim.WaterResult) string { return fixed(r.HighestLevel, 0) }},
			{"Lowest: players are ahead", func(r *sim.WaterResult) string { return fixed(r.LowestLevel, 0) }},
		}},
		{"Share of rounds", append(shares, waterFigure{"Changes of table", func(r *sim.WaterResult) string { return whole(r.Switches) }})},
	}
}
