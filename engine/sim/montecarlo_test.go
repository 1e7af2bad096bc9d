package sim_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

func play(t *testing.T, table *engine.Table, o sim.Options) sim.Result {
	t.Helper()
	result, err := sim.MonteCarlo(t.Context(), table, o)
	require.NoError(t, err)
	return result
}

func TestSeedGivesTheSameResultOnAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	table, o := tinyDraw(t), sim.Options{Seed: 7, Rounds: 100_001, Workers: 1}
	alone := play(t, table, o)
	assert.EqualValues(t, 100_001, alone.Rounds)
	o.Workers = 5
	assert.Equal(t, alone, play(t, table, o))
	o.Seed++
	assert.NotEqual(t, alone.RTP, play(t, table, o).RTP)
}

func TestIntervalHoldsTheExactAnswerNineteenTimesInTwenty(t *testing.T) {
	t.Parallel()
	table, held := tinyDraw(t), 0
	for seed := range uint64(200) {
		if r := play(t, table, sim.Options{Seed: seed, Rounds: 3000}); math.Abs(r.RTP-20.100979) <= r.Margin {
			held++
		}
	}
	assert.InDelta(t, 190, held, 7)
}

func TestFiguresOfAGameThatCanBeWorkedOutByHand(t *testing.T) {
	t.Parallel()
	// The first reel decides. Upward from its stop, the strip gives: A (1 win), B A (2 wins),
	// a scatter (2 free spins at ×4, which win 0.5 each), and five stops that lose.
	game := sketch(t, `"pays": {"A": {"1": 50, "2": 50, "3": 50}, "B": {"1": 600, "2": 600, "3": 600}},
		"cascade": {"enabled": true, "refill": "strip", "multipliers": [1, 8]},
		"feature": {"freeSpin": {"scatter": 1, "spins": 2, "multiplier": 4, "retrigger": false}},
		"jackpot": {"contribution": 250, "trigger": {"symbol": "B", "count": 1}}`,
		"calm.mid: x A B x scatter x x x | x | x")
	table := game.Tables()[0]
	got := play(t, table, sim.Options{Rounds: 400_000})
	exact, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
	require.NoError(t, err)

	// A spin is worth (0.5 + 6)/8 on its first screen and 0.5×8/8 on its second; a round has 2/8 free spins.
	want := sim.Split{Base: 81.25, Cascades: 50, FreeSpins: 81.25, FreeCascades: 50, Jackpot: 2.5}
	assert.Equal(t, want, exact.Split)
	assert.Equal(t, []sim.SymbolReturn{{"wild", 0}, {"scatter", 0}, {"A", 112.5}, {"B", 150}, {"x", 0}}, exact.Symbols)
	assert.Equal(t, []float64{265, 12.5, 2}, []float64{exact.RTP, exact.FreeRate, exact.SpinsPerFeature})

	// Two free spins win 0, 2 or 40 each, with chances 6/8, 1/8 and 1/8.
	const featurePays, featureBig, featureSquare = 28.0 / 64, 15.0 / 64, 2*(4+1600)/8.0 + 2*5.25*5.25
	const payRate = (2 + featurePays) / 8
	for name, pair := range map[string][2]float64{
		"base": {want.Base, got.Split.Base}, "cascades": {want.Cascades, got.Split.Cascades},
		"free": {want.FreeSpins, got.Split.FreeSpins}, "free cascades": {want.FreeCascades, got.Split.FreeCascades},
		"A": {112.5, got.Symbols[2].RTP}, "hit": {25, got.HitRate}, "cascade": {50, got.CascadeRate}, "free rate": {12.5, got.FreeRate},
		"pay": {100 * payRate, got.PayRate}, "small": {12.5 / payRate, got.SmallWinShare}, "big": {100 * (1 + featureBig) / 8, got.BigWinRate},
		"streak": {1.5, got.MeanStreak}, "second streak": {50, got.Streaks[1]},
		"volatility": {math.Sqrt((0.25+100+featureSquare)/8 - 2.625*2.625), got.Volatility},
		"jackpots":   {400_000 * (1 + featureBig) / 8, float64(got.Jackpots)},
	} {
		assert.InEpsilon(t, pair[0], pair[1], 0.025, name)
	}
	assert.Equal(t, []float64{80, 2, 2}, []float64{got.LargestWin, float64(got.LongestStreak), got.SpinsPerFeature})

	byBand := got.Split.Jackpot
	for _, band := range got.Wins {
		byBand += band.RTP
	}
	assert.InDelta(t, got.RTP, byBand, 1e-9)
}

func TestPrecisionEndsTheRunOnceTheIntervalIsNarrowEnough(t *testing.T) {
	t.Parallel()
	// A deviation of 0.5 bets needs 2.67 million rounds for ±0.06.
	table := sketch(t, `"pays": {"A": {"3": 100}}`, "calm.mid: A x | A | A").Tables()[0]
	var told [][2]int64
	got := play(t, table, sim.Options{Rounds: sim.MaxRounds, Precision: 0.06, Progress: func(done, total int64) {
		told = append(told, [2]int64{done, total})
	}})
	assert.LessOrEqual(t, got.Margin, 0.06)
	require.Len(t, told, 2)
	assert.InEpsilon(t, 2_667_000, told[0][1], 0.01)
	assert.Equal(t, [2]int64{got.Rounds, got.Rounds}, told[1])

	assert.EqualValues(t, 1000, play(t, table, sim.Options{Rounds: 1000, Precision: 0.06}).Rounds, "rounds is the ceiling")
}

func TestCancelledWorkStops(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sim.MonteCarlo(ctx, tinyDraw(t), sim.Options{Rounds: sim.MaxRounds})
	assert.ErrorIs(t, err, context.Canceled)
	_, err = sim.Exact(ctx, tinyDraw(t), sim.ExactOptions{})
	assert.ErrorIs(t, err, context.Canceled)
	_, err = sim.Water(ctx, steerable(t), sim.WaterOptions{Style: "calm", Target: 9600, Rounds: sim.MaxRounds})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestBankrollLastsAsAGamblersRuinSays(t *testing.T) {
	t.Parallel()
	// Even money at even odds. From 2 bets, 1/4 are gone after two rounds and 3/8 after four; half reach 4 bets first.
	table := sketch(t, `"pays": {"A": {"3": 200}}`, "calm.mid: A x | A | A").Tables()[0]
	got, err := sim.Bankroll(t.Context(), table, sim.BankrollOptions{Bets: 2, Workers: 3})
	require.NoError(t, err)
	assert.Equal(t, []int64{2, 8, 200}, []int64{got.Unlucky, got.Median, got.Lucky})
	assert.InDelta(t, 50, got.Doubled, 2.5)
	for i, want := range []float64{100, 100, 75, 62.5} {
		assert.EqualValues(t, 2*i, got.Survival[i].Rounds)
		assert.InDelta(t, want, got.Survival[i].Value, 2.5)
	}

	alone, err := sim.Bankroll(t.Context(), table, sim.BankrollOptions{Bets: 2, Workers: 1})
	require.NoError(t, err)
	assert.Equal(t, got, alone)
}
