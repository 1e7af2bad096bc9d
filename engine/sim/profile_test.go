package sim_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// Package engine holds profiles and hits against every round of random games. These are the cases that small random games miss.

func profileOf(t *testing.T, table *engine.Table, run *sim.Result, o sim.ExactOptions) sim.Profile {
	t.Helper()
	profile, err := sim.NewCounter(table).Profile(t.Context(), run, 0, o)
	require.NoError(t, err)
	return profile
}

const maxSpins = 40

// retriggering wins 3 bets in one spin of six and 7 in another, doubled in free spins, and awards 3 spins in a third.
func retriggering(t *testing.T, capInBets int) *engine.Table {
	return sketch(t, fmt.Sprintf(`"pays": {"A": {"3": 300}, "B": {"3": 700}}, "maxWinX": %d,
		"feature": {"freeSpin": {"scatter": 1, "spins": 3, "multiplier": 2, "maxSpins": %d}}`, 100*capInBets, maxSpins),
		"calm.mid: A B scatter x x x | wild | wild").Tables()[0]
}

// winsOfRetriggering follows that game spin by spin, and returns the chance of each win without a cap.
func winsOfRetriggering() map[int]float64 {
	type state struct{ awarded, won int }
	wins := map[int]float64{0: 3.0 / 6, 3: 1.0 / 6, 7: 1.0 / 6}
	states := map[state]float64{{3, 0}: 1.0 / 6}
	for played := 1; len(states) > 0; played++ {
		next := map[state]float64{}
		for before, chance := range states {
			for _, spin := range []state{{0, 6}, {0, 14}, {3, 0}, {}, {}, {}} {
				if after := (state{min(before.awarded+spin.awarded, maxSpins), before.won + spin.won}); after.awarded == played {
					wins[after.won] += chance / 6
				} else {
					next[after] += chance / 6
				}
			}
		}
		states = next
	}
	return wins
}

func TestLongFreeSpinsUnderACapEqualASpinBySpinCount(t *testing.T) {
	t.Parallel()
	wins := winsOfRetriggering()
	for _, limit := range []int{5, 20, 101, 250, 10_000} {
		var mean, squares, cost, reached float64
		most := 0
		for win := range wins {
			most = max(most, min(win, limit))
		}
		for win, chance := range wins {
			paid := float64(min(win, limit))
			mean, squares, cost = mean+chance*paid, squares+chance*paid*paid, cost+chance*(float64(win)-paid)
			if win >= most {
				reached += chance
			}
		}
		got := profileOf(t, retriggering(t, limit), nil, sim.ExactOptions{})
		for _, basis := range []sim.Basis{got.Volatility.Basis, got.CapCost.Basis, got.Round.Basis, got.Round.Odds.Basis} {
			assert.Equal(t, sim.Counted, basis, limit)
		}
		assert.InDelta(t, math.Sqrt(squares-mean*mean), got.Volatility.Value, 1e-8, limit)
		assert.InDelta(t, 100*cost, got.CapCost.Value, 1e-8, limit)
		assert.EqualValues(t, most, got.Round.Value, limit)
		assert.InEpsilon(t, 1/reached, got.Round.Odds.OneIn, 1e-5, limit)
		assert.Equal(t, got, profileOf(t, retriggering(t, limit), nil, sim.ExactOptions{Workers: 3}))
	}
}

func TestOddsThatRoundingHidesAreOnlyBounded(t *testing.T) {
	t.Parallel()
	var reached float64
	for win, chance := range winsOfRetriggering() {
		if win >= 350 {
			reached += chance
		}
	}
	got := profileOf(t, retriggering(t, 350), nil, sim.ExactOptions{}).Round
	assert.Equal(t, sim.Figure{Basis: sim.Counted, Value: 350}, got.Figure)
	assert.Equal(t, sim.AtLeast, got.Odds.Basis)
	assert.Less(t, got.Odds.OneIn, 1/reached)
}

func TestOddsBeyondAFloatKeepTheirLogarithm(t *testing.T) {
	t.Parallel()
	game := sketch(t, `"pays": {"A": {"3": 100}}, "feature": {"freeSpin": {"scatter": 1, "spins": 1000, "retrigger": false, "maxSpins": 1000}}`,
		"calm.mid: A scatter x x x x x x x x | A | A")
	got := profileOf(t, game.Tables()[0], nil, sim.ExactOptions{}).Round
	assert.Equal(t, sim.Figure{Basis: sim.Counted, Value: 1000}, got.Figure)
	assert.InDelta(t, 1001, got.Odds.Log10, 1e-6)
	assert.Zero(t, got.Odds.OneIn)
}

func TestTheIntervalOfTheCapsCostHoldsTheExactOneAsOftenAsItSays(t *testing.T) {
	t.Parallel()
	table, held := retriggering(t, 20), 0
	want := profileOf(t, table, nil, sim.ExactOptions{}).CapCost.Value
	for seed := range uint64(200) {
		// Far more rounds are capped than are played on.
		if r := play(t, table, sim.Options{Seed: seed, Rounds: 40_000, Confidence: 80}); math.Abs(r.CapCost-want) <= r.CapCostMargin {
			held++
		}
	}
	assert.InDelta(t, 160, held, 18)
}

func TestARunFillsInOnlyWhatItCanShow(t *testing.T) {
	t.Parallel()
	cramped := sim.ExactOptions{Limit: 1}
	table := retriggering(t, 20)
	run := play(t, table, sim.Options{Rounds: 10_000})
	got, want := profileOf(t, table, &run, cramped), profileOf(t, table, &run, sim.ExactOptions{})
	assert.Equal(t, sim.Estimated, got.HitRate.Basis)
	assert.InDelta(t, 1.96*100*math.Sqrt(2.0/9/10_000), got.HitRate.Margin, 0.02)
	assert.Equal(t, sim.Figure{Basis: sim.Estimated, Value: run.CapCost, Margin: run.CapCostMargin, Why: got.Volatility.Why}, *got.CapCost)
	assert.Contains(t, got.Volatility.Why, "the limit is")
	assert.Equal(t, want.Round.Figure, got.Round.Figure, "a capped round proves the cap")
	assert.True(t, got.Round.Odds.From < want.Round.Odds.OneIn && want.Round.Odds.OneIn < got.Round.Odds.To, got.Round.Odds)

	table = retriggering(t, 10_000)
	run = play(t, table, sim.Options{Rounds: 10_000})
	got = profileOf(t, table, &run, cramped)
	assert.Equal(t, []any{sim.AtMost, 10_000.0, sim.Unknown}, []any{got.Round.Basis, got.Round.Value, got.CapCost.Basis})

	run = play(t, tinyDraw(t), sim.Options{Rounds: 10_000})
	got = profileOf(t, tinyDraw(t), &run, cramped)
	assert.Equal(t, []any{sim.Unknown, 0.0}, []any{got.Round.Basis, got.Round.Value}, "the largest seen is not the largest possible")
}

func TestHitsAreWholeBeyondWhatAFloatHolds(t *testing.T) {
	t.Parallel()
	var reels []string
	cycle, hits := big.NewInt(1), big.NewInt(1)
	for col := range int64(8) {
		reels = append(reels, `["a"`+strings.Repeat(`, "a"`, int(700+2*col))+strings.Repeat(`, "x"`, 280)+`]`)
		cycle.Mul(cycle, big.NewInt(981+2*col))
		hits.Mul(hits, big.NewInt(701+2*col))
	}
	for _, wins := range []string{`"paylines": [[0, 0, 0, 0, 0, 0, 0, 0]]`, `"ways": 1`, `"wins": "anywhere"`} {
		game, err := engine.Load(
			[]byte(`{"gameId": "long", "version": 1, "grid": {"rows": 1, "cols": 8}, "symbols": ["a", "x"], "pays": {"a": {"8": 100}}, `+wins+`}`),
			[]byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [`+strings.Join(reels, ", ")+`]}}}`))
		require.NoError(t, err)
		odds, err := sim.NewCounter(game.Tables()[0]).FirstScreen(t.Context(), false, sim.ExactOptions{})
		require.NoError(t, err)
		assert.EqualValues(t, cycle.String(), odds.Cycle.Size, wins)
		assert.EqualValues(t, hits.String(), odds.Prizes[0].Hits, wins)
	}
}

func TestTheFreeSpinsPrizesAddUpToTheirPartOfTheRTP(t *testing.T) {
	t.Parallel()
	table := retriggering(t, 10_000)
	var want float64
	for win, chance := range winsOfRetriggering() {
		want += 100 * chance * float64(win)
	}
	odds, err := sim.NewCounter(table).FirstScreen(t.Context(), true, sim.ExactOptions{})
	require.NoError(t, err)
	assert.InDelta(t, want-100*10.0/6, odds.RTP*odds.PerRound*odds.Multiplier, 1e-9)
}

func TestConfidenceSetsTheIntervalAndTheLengthOfARun(t *testing.T) {
	t.Parallel()
	for level, z := range map[sim.Confidence]float64{0: 1.959964, 90: 1.644854, 95: 1.959964, 99: 2.575829, 99.9: 3.290527} {
		r := play(t, tinyDraw(t), sim.Options{Rounds: 10_000, Confidence: level})
		assert.InDelta(t, z*r.Volatility, r.Margin, 1e-12, level)
	}
	// One wave gives ±0.072 at 95%, and ±0.094 at 99%.
	rounds := func(level sim.Confidence) int64 {
		return play(t, tinyDraw(t), sim.Options{Rounds: 1e7, Precision: 0.08, Confidence: level}).Rounds
	}
	assert.Equal(t, 2*rounds(95), rounds(99))
	for _, level := range []sim.Confidence{0.95, 100, -5, sim.Confidence(math.NaN())} {
		_, err := sim.MonteCarlo(t.Context(), tinyDraw(t), sim.Options{Rounds: 1, Confidence: level})
		assert.ErrorContains(t, err, "confidence level of 50 to 99.9999")
	}
}

func TestCancellingStopsAProfile(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sim.NewCounter(tinyDraw(t)).Profile(ctx, nil, 0, sim.ExactOptions{})
	assert.ErrorIs(t, err, context.Canceled)
}
