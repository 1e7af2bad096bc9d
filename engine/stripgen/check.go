package stripgen

import (
	"fmt"
	"math"

	"github.com/slotd/slotd/engine"
)

// What acceptance demands of every style, beside its own targets.
const (
	rtpTolerance  = 0.2  // points from the target
	maxMargin     = 0.1  // points either side, at 95%
	maxTierSpread = 0.03 // between a style's tiers, in proportion to the least
)

// Check is one demand, with what the acceptance runs showed.
type Check struct {
	// Table is a table's id, or a style's name for a comparison of its tiers.
	Table string `json:"table"`
	// Name is the target's key, or says what else is demanded.
	Name string `json:"name"`
	Want string `json:"want"`
	Got  string `json:"got"`
	Met  bool   `json:"met"`
}

func (c Check) String() string {
	return fmt.Sprintf("%s %s: want %s, got %s", c.Table, c.Name, c.Want, c.Got)
}

func (s *style) check(rules *engine.Rules, tiers map[engine.Tier]trial) (checks []Check) {
	for _, tier := range engine.Tiers() {
		if t, ok := tiers[tier]; ok {
			checks = append(checks, s.checkTable(tier, t)...)
			if rules.Cascade.Enabled {
				checks = append(checks, Check{t.run.Table, "endless cascades", "0", fmt.Sprint(t.run.Endless), t.run.Endless == 0})
			}
		}
	}
	for f := range figureCount {
		if about[f].shared && len(tiers) > 1 {
			checks = append(checks, s.checkSpread(f, tiers)...)
		}
	}
	return checks
}

func (s *style) checkTable(tier engine.Tier, t trial) []Check {
	id, target := t.run.Table, s.rtp[tier]
	checks := []Check{
		{id, "rtp", fmt.Sprintf("%g%% ±%g", target, rtpTolerance), fmt.Sprintf("%.3f%%", t.figures[rtp]), math.Abs(t.figures[rtp]-target) <= rtpTolerance},
		{id, "rtp interval", fmt.Sprintf("at most ±%g", maxMargin), fmt.Sprintf("±%.4f", t.run.Margin), t.run.Margin <= maxMargin},
	}
	for f := range figureCount {
		if goal := s.goals[f]; goal != (span{}) {
			checks = append(checks, Check{id, about[f].key, goal.describe(f), f.format(t.figures[f]), goal.holds(t.figures[f])})
		}
	}
	return checks
}

// checkSpread returns no check for a figure that the game does not have.
func (s *style) checkSpread(f figure, tiers map[engine.Tier]trial) []Check {
	least, most := math.Inf(1), 0.0
	for _, t := range tiers {
		least, most = min(least, t.figures[f]), max(most, t.figures[f])
	}
	if most == 0 || least == never {
		return nil
	}
	got := fmt.Sprintf("%s to %s", f.format(least), f.format(most))
	if least > 0 {
		got = fmt.Sprintf("%.2f%% (%s)", 100*(most/least-1), got)
	}
	return []Check{{s.name, about[f].key + " across tiers", fmt.Sprintf("within %g%%", 100*maxTierSpread), got, most <= least*(1+maxTierSpread)}}
}
