package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
)

func TestEnumerationOfDrawnRefillsGivesTheKnownAnswer(t *testing.T) {
	t.Parallel()
	var done, total int64
	got, err := sim.Exact(t.Context(), tinyDraw(t), sim.ExactOptions{Progress: func(d, t int64) { done, total = d, t }})
	require.NoError(t, err)
	assert.Equal(t, "20.100979", fmt.Sprintf("%.6f", got.RTP))
	assert.Equal(t, sim.Enumeration, got.Method)
	assert.EqualValues(t, 12*15*13*12*12*13, got.Combinations)
	assert.Equal(t, total, done)
}

func TestRetriggersAreCountedUpToTheirCap(t *testing.T) {
	t.Parallel()
	// Every other spin awards one more, and the rest win the bet: spins follow 1 + 1/2 + 1/4…
	for most, spins := range map[int]float64{1: 1, 3: 1.75, 1000: 2} {
		game := sketch(t, fmt.Sprintf(`"pays": {"A": {"3": 100}}, "maxWinX": 5000,
			"feature": {"freeSpin": {"scatter": 1, "spins": 1, "maxSpins": %d}}`, most), "calm.mid: A scatter | A | A")
		got, err := sim.Exact(t.Context(), game.Tables()[0], sim.ExactOptions{})
		require.NoError(t, err)
		assert.InDelta(t, spins, got.SpinsPerFeature, 1e-12)
		assert.InDelta(t, 50+25*spins, got.RTP, 1e-9)
		assert.Equal(t, sim.ClosedForm, got.Method)
		assert.Equal(t, []string{"the win cap of 50 bets"}, got.LeavesOut)
	}
}

func TestExactRefusesWhatItCannotCount(t *testing.T) {
	t.Parallel()
	long := "A" + strings.Repeat(" x", 99)
	game := sketch(t, `"pays": {"A": {"3": 100}}, "cascade": {"enabled": true}`, "calm.mid: "+long+" | "+long+" | "+long)
	_, err := sim.Exact(t.Context(), game.Tables()[0], sim.ExactOptions{})
	assert.ErrorIs(t, err, sim.ErrNotExact)
	assert.ErrorContains(t, err, "stops and drawn refills make 10^12 combinations, and the limit is 2 × 10^10")
}

func TestEndlessCascadeThatLoadingMissesIsReported(t *testing.T) {
	t.Parallel()
	game := sketch(t, `"pays": {"A": {"3": 100}, "B": {"3": 100}}, "maxWinX": 1000, "cascade": {"enabled": true, "refill": "strip"}`,
		"calm.mid: x | x | x")
	table, err := game.NewTable("calm.mid", strips(game, "A B | B A | A B"))
	require.NoError(t, err)

	_, err = sim.Exact(t.Context(), table, sim.ExactOptions{})
	assert.ErrorIs(t, err, sim.ErrNotExact)
	assert.ErrorContains(t, err, "a cascade can go on for ever")
	played := play(t, table, sim.Options{Rounds: 200})
	assert.InDelta(t, 50, played.Endless, 20)
	assert.Equal(t, played.Endless, played.Capped)
}

func TestFirstScreenListsEachPrizeWithItsOdds(t *testing.T) {
	t.Parallel()
	game := sketch(t, `"pays": {"wild": {"2": 300, "3": 900}, "A": {"3": 300}}, "scatterPays": {"1": 200}`, "calm.mid: wild A | wild A | wild A scatter x")
	assert.Equal(t, sim.Odds{
		Prizes: []sim.Prize{
			{Symbol: "wild", Count: 2, Pay: 3, PerSpin: 3.0 / 16, RTP: 56.25}, // They win the tie with A.
			{Symbol: "wild", Count: 3, Pay: 9, PerSpin: 1.0 / 16, RTP: 56.25},
			{Symbol: "A", Count: 3, Pay: 3, PerSpin: 6.0 / 16, RTP: 112.5},
			{Symbol: "scatter", Count: 1, Pay: 2, PerSpin: 0.25, RTP: 50},
		},
		Scatters: []float64{75, 25}, RTP: 275,
	}, sim.FirstScreen(game.Tables()[0], false))
}

func TestExactSaysWhichPartItCannotCount(t *testing.T) {
	t.Parallel()
	const free, cascade = `, "feature": {"freeSpin": {"scatter": 3, "spins": 2}}`, `"cascade": {"enabled": true}, `
	for rules, cause := range map[string]string{
		`"wilds": {"wild": {"sticky": true}}` + free:                                               "sticky wilds make each free spin depend on all before it",
		`"multiplierCells": {"multipliers": [2], "keep": true}` + free:                             "multiplier cells that are kept",
		`"multiplierSymbol": {"symbol": "x", "values": 2, "applies": "spin", "keep": true}` + free: "multiplier symbols that are kept",
		`"cascade": {"enabled": true, "multipliers": [1, 2], "keep": true}` + free:                 "cascade multipliers that are kept",
		cascade + `"wilds": {"wild": {"multiplier": {"2": 1, "3": 1}}}`:                            "cannot be listed by their stops, since the wilds' multipliers are drawn",
	} {
		game := sketch(t, `"pays": {"A": {"3": 100}}, `+rules, "calm.mid: A x scatter | A wild scatter | A x scatter")
		_, err := sim.Exact(t.Context(), game.Tables()[0], sim.ExactOptions{})
		assert.ErrorIs(t, err, sim.ErrNotExact, rules)
		assert.ErrorContains(t, err, cause)
	}
}
