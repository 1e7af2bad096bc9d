package stripgen

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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
	// Table is a table's id, or names a style and perhaps a bet mode, for a comparison of its tiers.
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
			if rules.Cascade.Enabled || rules.In(true).Cascade.Enabled {
				checks = append(checks, Check{t.run.Table, "endless cascades", "0", fmt.Sprint(t.run.Endless), t.run.Endless == 0})
			}
		}
	}
	for f := range figureCount {
		if s.shares(f) && len(tiers) > 1 {
			checks = append(checks, s.checkSpread(f, tiers)...)
		}
	}
	return checks
}

// shares reports whether a figure must be alike in all tiers. Of a bought feature, players feel only what it pays back, which is its RTP.
func (s *style) shares(f figure) bool {
	return about[f].shared && (s.mode.Buys == "" || f == jackpotOneIn)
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
	for i := range s.frames {
		if f := &s.frames[i]; f.dearerRarer {
			checks = append(checks, f.checkRarity(id, setKeys[i], t.reels[i*f.rules.Cols:][:f.rules.Cols]))
		}
	}
	return checks
}

func (f *frame) checkRarity(table, key string, reels engine.Reels) Check {
	c := Check{table, "dearerRarer on " + key, "no exception", "none", true}
	if upsets := f.upsets(reels); upsets != nil {
		c.Got, c.Met = slices.MaxFunc(upsets, func(a, b upset) int { return cmp.Compare(a.times, b.times) }).describe(f.rules), false
	}
	return c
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
	return []Check{{s.String(), about[f].key + " across tiers", fmt.Sprintf("within %g%%", 100*maxTierSpread), got, most <= least*(1+maxTierSpread)}}
}
