package parsheet

import (
	"fmt"
	"math"
	"strings"

	"github.com/slotd/slotd/engine/sim"
)

// A lineChart is a value over rounds.
type lineChart struct {
	Title, Note string
	X, Y        axis
	// Points are in a square of 1,000 units, which is stretched to fit.
	Points string
	Filled bool
	// Guides are dashed lines across.
	Guides []tick
}

func (c *lineChart) plot(points []sim.Point) *lineChart {
	var pairs []string
	for _, p := range points {
		// A value off the chart is cut off by its frame, and need not be far outside it.
		y := min(max(c.Y.at(p.Value), -100), 200)
		pairs = append(pairs, fmt.Sprintf("%d,%d", int(math.Round(10*c.X.at(float64(p.Rounds)))), int(math.Round(10*y))))
	}
	c.Points = strings.Join(pairs, " ")
	return c
}

func survivalChart(r *sim.BankrollResult) *lineChart {
	c := &lineChart{
		Title: "How long " + counted(r.Bets, "bet") + " will last", Filled: true,
		Note: fmt.Sprintf("Players still in, by round. A tenth are out after %s rounds, half after %s and nine tenths after %s. %s double their money at some time.",
			lasts(r, r.Unlucky), lasts(r, r.Median), lasts(r, r.Lucky), percent(r.Doubled, 1)),
		X: axis{to: float64(r.Horizon)}.linear(short), Y: axis{to: 100, down: true}.linear(shortPercent),
	}
	return c.plot(r.Survival)
}

// A waterSection is a style under the controller: its figures, and two charts for each target.
type waterSection struct {
	Figures matrix
	Charts  []*lineChart
}

func (s *Sheet) waterSections() (sections []waterSection) {
	for _, runs := range s.waterByStyle() {
		section := waterSection{Figures: waterMatrix(runs)}
		for i := range runs {
			section.Charts = append(section.Charts, levelChart(&runs[i]), runningChart(&runs[i]))
		}
		sections = append(sections, section)
	}
	return sections
}

func levelChart(r *sim.WaterResult) *lineChart {
	threshold := float64(r.Threshold)
	c := &lineChart{
		Title: waterName(r) + ": the level", Note: "In bets, by round. The dashed lines are the thresholds.",
		X: axis{to: float64(r.Rounds)}.linear(short),
		Y: axis{from: 1.05 * min(r.LowestLevel, -threshold), to: 1.05 * max(r.HighestLevel, threshold), down: true}.linear(short),
	}
	c.Guides = []tick{c.Y.mark(threshold, ""), c.Y.mark(-threshold, "")}
	return c.plot(append([]sim.Point{{}}, r.Levels...))
}

func runningChart(r *sim.WaterResult) *lineChart {
	// The first rounds stray too far to show beside the approach to the target.
	reach := max(2.5, 1.5*math.Abs(r.RTP-r.Target))
	c := &lineChart{
		Title: waterName(r) + ": the RTP so far", Note: "By round, on a logarithmic scale. The dashed line is the target.",
		X: axis{from: float64(r.RTPs[0].Rounds), to: float64(r.Rounds)}.logarithmic(short),
		Y: axis{from: r.Target - reach, to: r.Target + reach, down: true}.linear(shortPercent),
	}
	c.Guides = []tick{c.Y.mark(r.Target, "")}
	return c.plot(r.RTPs)
}

// An intervalChart has each table's RTP on one scale.
type intervalChart struct {
	X      axis
	Height int // in pixels, as is an interval's Y
	Rows   []interval
}

type interval struct {
	Table        string
	Y            int
	From, At, To float64
	Exact        *float64
}

const intervalHeight = 28

// newIntervalChart is nil unless every table was simulated.
func newIntervalChart(tables []Table) *intervalChart {
	least, most := math.Inf(1), math.Inf(-1)
	for _, t := range tables {
		run := t.MonteCarlo
		if run == nil {
			return nil
		}
		least, most = min(least, run.RTP-run.Margin), max(most, run.RTP+run.Margin)
		if t.Exact != nil {
			least, most = min(least, t.Exact.RTP), max(most, t.Exact.RTP)
		}
	}
	room := max((most-least)/10, 0.01)
	c := &intervalChart{X: axis{from: least - room, to: most + room}.linear(shortPercent), Height: intervalHeight * len(tables)}
	at := func(rtp float64) float64 { return tenths(c.X.at(rtp)) }
	for i, t := range tables {
		run := t.MonteCarlo
		row := interval{Table: t.ID, Y: i*intervalHeight + intervalHeight/2, From: at(run.RTP - run.Margin), At: at(run.RTP), To: at(run.RTP + run.Margin)}
		if t.Exact != nil {
			row.Exact = new(at(t.Exact.RTP))
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}
