package stripgen

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

func TestAcceptanceNamesEachDemandThatIsMissed(t *testing.T) {
	s := style{name: "hot", rtp: map[engine.Tier]float64{engine.Low: 94, engine.Mid: 96}, goals: goals{largestWin: {most: 1000}}}
	rules := engine.Rules{Cascade: engine.CascadeRules{Enabled: true}}
	failures := func(spoil func(low *trial)) (names []string) {
		mid := trial{
			figures: figures{rtp: 96, hitRate: 20, cascadeRate: 20, freeRate: 1, smallWinShare: 30, volatility: 5, largestWin: 1000, jackpotOneIn: 1e5},
			run:     sim.Result{Table: "hot.mid", Margin: 0.1},
		}
		low := mid
		low.figures[rtp], low.run.Table = 94.19, "hot.low"
		spoil(&low)
		for _, c := range (&Result{Checks: s.check(&rules, map[engine.Tier]trial{engine.Low: low, engine.Mid: mid})}).Failed() {
			names = append(names, c.Table+" "+c.Name)
		}
		return names
	}
	assert.Empty(t, failures(func(low *trial) { low.figures[hitRate], low.figures[volatility] = 20.59, 4 }))
	for name, spoil := range map[string]func(*trial){
		"hot.low rtp":                    func(low *trial) { low.figures[rtp] = 93.79 },
		"hot.low rtp interval":           func(low *trial) { low.run.Margin = 0.101 },
		"hot.low largestWin":             func(low *trial) { low.figures[largestWin] = 1001 },
		"hot.low endless cascades":       func(low *trial) { low.run.Endless = 1 },
		"hot hitRate across tiers":       func(low *trial) { low.figures[hitRate] = 20.61 },
		"hot cascadeRate across tiers":   func(low *trial) { low.figures[cascadeRate] = 19.4 },
		"hot freeRate across tiers":      func(low *trial) { low.figures[freeRate] = 0 },
		"hot smallWinShare across tiers": func(low *trial) { low.figures[smallWinShare] = 31 },
		"hot jackpotOneIn across tiers":  func(low *trial) { low.figures[jackpotOneIn] = never },
	} {
		assert.Equal(t, []string{name}, failures(spoil))
	}
}
