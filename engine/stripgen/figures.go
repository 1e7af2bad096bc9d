package stripgen

import (
	"cmp"
	"math"
	"strconv"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// A figure is something about a table that can be aimed at.
type figure int

const (
	rtp figure = iota
	hitRate
	cascadeRate
	freeRate
	holdRate
	featureShare
	smallWinShare
	volatility
	largestWin
	jackpotOneIn
	figureCount
)

// figures has a value for each figure, in the units of package sim.
type figures [figureCount]float64

// about describes each figure. Its key names it in the targets file and in checks.
var about = [figureCount]struct {
	key, unit, suffix string
	least, most       float64
	// slack is how far, in proportion, a result may be from a target that is given as one number.
	slack float64
	// shared figures must be alike in a style's tiers, or players could feel a change of table.
	shared bool
}{
	rtp:           {"rtp", "percent", "%", 10, 100, 0, false},
	hitRate:       {"hitRate", "percent", "%", 1, 100, 0.05, true},
	cascadeRate:   {"cascadeRate", "percent", "%", 1, 100, 0.05, true},
	freeRate:      {"freeRate", "percent", "%", 0.01, 20, 0.05, true},
	holdRate:      {"holdRate", "percent", "%", 0.01, 20, 0.05, true},
	featureShare:  {"featureShare", "percent of the RTP", "%", 1, 99, 0.05, false},
	smallWinShare: {"smallWinShare", "percent", "%", 1, 100, 0.05, true},
	volatility:    {"volatility", "standard deviation in bets", "", 0.1, 30, 0.1, false},
	largestWin:    {"largestWin", "bets", " bets", 1, 1e7, 0, false},
	jackpotOneIn:  {"jackpotOneIn", "rounds", "", 2, 1e12, 0.25, true},
}

func (f figure) format(value float64) string {
	switch {
	case value == never:
		return "never"
	case value >= 1000:
		return strconv.FormatFloat(value, 'f', 0, 64) + about[f].suffix
	}
	return strconv.FormatFloat(value, 'g', 4, 64) + about[f].suffix
}

// never stands for the odds of a jackpot that cannot fall.
const never = 1e18

// figuresOf takes what can be known exactly from the table, and the rest from a run on it.
func figuresOf(table *engine.Table, rules *engine.Rules, run sim.Result) (figures, error) {
	first, err := firstScreenRates(table, sim.FirstScreen(table, false))
	f := figures{
		hitRate: run.HitRate, cascadeRate: run.CascadeRate, freeRate: run.FreeRate, holdRate: run.HoldRate,
		smallWinShare: run.SmallWinShare, volatility: run.Volatility, largestWin: run.LargestWin, jackpotOneIn: first[jackpotOneIn],
	}
	f.setReturn(run.Split.Total(), run.Split.Features())
	if !rules.Cascade.ScattersEveryScreen {
		f[freeRate] = cmp.Or(first[freeRate], f[freeRate])
	}
	if !rules.Cascade.Enabled && !rules.FreeSpins.Enabled {
		f[holdRate] = cmp.Or(first[holdRate], f[holdRate])
	}
	return f, err
}

// firstScreenRates returns how often a first screen starts each feature, and wins the jackpot. Its error is of the last.
func firstScreenRates(table *engine.Table, odds sim.Odds) (figures, error) {
	oneIn, err := sim.JackpotOneIn(table)
	return figures{freeRate: odds.AwardRate, holdRate: odds.HoldRate, jackpotOneIn: cmp.Or(oneIn, never)}, err
}

func (f *figures) setReturn(whole, ofFeatures float64) {
	if f[rtp], f[featureShare] = whole, 0; whole > 0 {
		f[featureShare] = 100 * ofFeatures / whole
	}
}

func (f *figures) ofFeatures() float64 { return f[rtp] * f[featureShare] / 100 }

// A span is the values that meet a target. The zero span is no target, and a bound of 0 is no bound.
type span struct{ least, most float64 }

func around(value, slack float64) span { return span{value * (1 - slack), value * (1 + slack)} }

func (s span) holds(value float64) bool {
	return s == span{} || value != never && value >= s.least && (s.most == 0 || value <= s.most)
}

func (s span) describe(f figure) string {
	switch {
	case s.least == 0:
		return "at most " + f.format(s.most)
	case s.most == 0:
		return "at least " + f.format(s.least)
	}
	return f.format(s.least) + " to " + f.format(s.most)
}

// miss says how far a value is from the middle half of the span, in units of
// the span's own size, so that misses of different figures can be added. Aiming
// inside leaves room for the noise of the next measurement.
func (s span) miss(value float64) float64 {
	const widest = 0.3
	least, most := math.Log(s.least), math.Inf(1)
	if s.most > 0 {
		most = math.Log(s.most)
	}
	unit := min(max((most-least)/2, 1e-5), widest)
	at := math.Log(max(value, 1e-6))
	return max(least+unit/2-at, at-(most-unit/2), 0) / unit
}

// goals has a span for each figure.
type goals [figureCount]span

// loss is 0 when every figure is well inside its span.
func (g *goals) loss(f figures) (sum float64) {
	for i, s := range g {
		// This grows as a square at first and then as a line, so that a hopeless goal does not drag the others far.
		sum += math.Hypot(1, s.miss(f[i])) - 1
	}
	return sum
}

// near reports whether every figure is inside its span, with a little to spare.
func (g *goals) near(f figures) bool {
	for i, s := range g {
		if s.miss(f[i]) > 0.2 {
			return false
		}
	}
	return true
}

// hold reports whether every figure is inside its span.
func (g *goals) hold(f figures) bool {
	for i, s := range g {
		if !s.holds(f[i]) {
			return false
		}
	}
	return true
}
