package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// steerable has tables that return 91, 95 and 99%, of which 1 is the jackpot's.
func steerable(t *testing.T) *engine.Game {
	return sketch(t, `"pays": {"A": {"3": 180}, "B": {"3": 196}}, "jackpot": {"contribution": 100, "trigger": {"symbol": "x", "count": 3}}`,
		"calm.low: A x | wild | wild", "calm.mid: A x B x | wild | wild", "calm.high: B x | wild | wild", "plain.mid: A x | wild | wild")
}

func steer(t *testing.T, target int64) sim.WaterResult {
	got, err := sim.Water(t.Context(), steerable(t), sim.WaterOptions{Style: "calm", Target: target, Threshold: 100, Rounds: 600_000})
	require.NoError(t, err)
	return got
}

func TestControllerReachesAnyTargetBetweenItsTables(t *testing.T) {
	t.Parallel()
	for target, shares := range map[int64][]float64{9300: {50, 50, 0}, 9800: {0, 25, 75}} {
		got := steer(t, target)
		assert.InDelta(t, float64(target)/100, got.RTP, 0.05)
		for i, share := range shares {
			assert.InDelta(t, share, got.Tables[i].Share, 8, got.Tables[i].Table)
		}
		assert.InDelta(t, 120, got.Swing, 50, "the level stays near a threshold")
		assert.Greater(t, got.HighestLevel-got.LowestLevel, got.Swing)

		// The last reading that is too far off must come before the round of convergence.
		for _, c := range got.Convergence {
			require.Positive(t, c.From)
			for _, reading := range got.RTPs {
				if reading.Rounds >= c.From {
					assert.InDelta(t, got.Target, reading.Value, c.Within)
				}
			}
		}
		assert.Greater(t, got.Convergence[0].From, int64(200_000), "100 bets are 0.05 point of this many")
	}
}

func TestTargetOutOfReachDoesNotConverge(t *testing.T) {
	t.Parallel()
	got := steer(t, 8000)
	assert.InDelta(t, 91, got.RTP, 0.5)
	assert.Zero(t, got.Convergence[len(got.Convergence)-1].From)
}

func TestWaterRefusesWhatItCannotSteer(t *testing.T) {
	t.Parallel()
	shipped := loadFolder(t, "../../math/fortune_ox/v1")
	for cause, c := range map[string]struct {
		game   *engine.Game
		style  string
		target int64
	}{
		`no style "hot": it has ["calm" "plain"]`:  {steerable(t), "hot", 9500},
		"only the table plain.mid":                 {steerable(t), "plain", 9500},
		"the lowest table, calm.low, states 95%":   {shipped, "calm", 9479},
		"the highest table, calm.high, states 99%": {shipped, "calm", 9921},
	} {
		_, err := sim.Water(t.Context(), c.game, sim.WaterOptions{Style: c.style, Target: c.target, Rounds: 1})
		assert.ErrorContains(t, err, cause)
	}
}
