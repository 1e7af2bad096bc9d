package engine_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

// everyRound plays each round that a game has, and returns what they pay as a share of the price.
// It gives up on a game with too many.
func (g mixedGame) everyRound(most int) (byPhase [engine.Respin + 1]float64, bySymbol map[string]float64, freeRate float64, ok bool) {
	bySymbol = map[string]float64{}
	for paths, more := new(tree), true; more; more = paths.next() {
		round := g.naive.drawFrom(luck{paths, paths})
		share := 100 * paths.likelihood()
		if most -= len(round.Steps); most < 0 {
			return byPhase, nil, 0, false
		}
		for _, step := range round.Steps {
			byPhase[step.Phase] += share * float64(step.Win) / float64(g.price())
			for _, win := range step.Wins {
				bySymbol[win.Symbol] += share * float64(win.Win*step.Multiplier/100) / float64(g.price())
			}
		}
		if slices.Contains(phases(round), engine.FreeSpin) {
			freeRate += share
		}
	}
	return byPhase, bySymbol, freeRate, true
}

func splitByPhase(s sim.Split) [engine.Respin + 1]float64 {
	return [...]float64{
		engine.MainSpin: s.Base, engine.MainCascade: s.Cascades, engine.FreeSpin: s.FreeSpins, engine.FreeCascade: s.FreeCascades,
		engine.MainMultiplied: s.Multipliers, engine.FreeMultiplied: s.FreeMultipliers,
		engine.Expansion: s.Expansions, engine.Bonus: s.Bonus, engine.Respin: s.HoldAndWin,
	}
}

// exactly returns a game's exact answer, if it has one.
func exactly(t *testing.T, g mixedGame) (sim.ExactResult, bool) {
	t.Helper()
	got, err := sim.Exact(t.Context(), g.table, sim.ExactOptions{Limit: 20_000, Workers: 1})
	if err != nil {
		require.ErrorIs(t, err, sim.ErrNotExact, g)
	}
	return got, err == nil
}

func TestExactAnswersOfMixedGamesEqualTheMeanOverEveryRound(t *testing.T) {
	t.Parallel()
	met := map[string]int{}
	for _, g := range slices.Concat(
		makeGames(t, size{rows: 2, cols: 3, strip: 3, spins: 2, tame: true}, *gameCount),
		makeGames(t, size{rows: 3, cols: 4, strip: 2, spins: 3, tame: true}, *gameCount/2),
		makeGames(t, size{rows: 2, cols: 3, strip: 2, spins: 1, tame: true}, *gameCount),
	) {
		got, ok := exactly(t, g)
		if !ok {
			continue
		}
		g.naive.met = map[string]int{}
		byPhase, bySymbol, freeRate, ok := g.everyRound(1000)
		if !ok {
			continue
		}
		near := 1e-9 * max(1, got.RTP)
		assert.InDeltaSlice(t, byPhase[:], new(splitByPhase(got.Split))[:], near, g)
		assert.InDelta(t, sum(byPhase[:])+float64(g.naive.Jackpot.Contribution)/100, got.RTP, near, g)
		assert.InDelta(t, freeRate, got.FreeRate, 1e-9, g)
		for _, part := range got.Symbols {
			assert.InDelta(t, bySymbol[part.Symbol], part.RTP, near, "%s of %s", part.Symbol, g)
		}
		require.False(t, t.Failed())

		g.naive.note(string(got.Method), true)
		g.naive.note("a bet mode", g.table.Mode().Name != "")
		for rule := range maps.Keys(g.naive.met) {
			met[rule]++
		}
	}
	for _, rule := range []string{
		"closed form", "enumeration", "a bet mode", "a win anywhere", "a win clusters", "a group",
		"a line off the first reel: both", "a way off the first reel: any", "a drawn height", "a large symbol", "a wild reel",
		"several wilds' factors: product", "ways with their own wilds' factors", "a wild that expands: reel", "a wild alone",
		"scatters counted by run", "a scatter that gives way", "a drawn number of spins", "a wheel", "a box that ends the bonus",
		"full reels", "a multiplier of the spin", "multiplier symbols on the screen", "multiplier symbols on the spin", "multiplier cells",
		"a drawn multiplier of free spins", "a chosen symbol that expands", "respins set back", "a prize for a full screen",
	} {
		assert.Positive(t, met[rule], "no counted game had: %s", rule)
	}
}

// These games have too many rounds to play them all.
func TestExactAnswersOfLargerMixedGamesAgreeWithPlay(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, g := range makeGames(t, size{rows: 3, cols: 5, strip: 9, spins: 8, tame: true}, *gameCount/4) {
		want, ok := exactly(t, g)
		if !ok {
			continue
		}
		got, err := sim.MonteCarlo(t.Context(), g.table, sim.Options{Seed: 1, Rounds: 20_000, Workers: 1})
		require.NoError(t, err)
		// The interval means little where one round makes much of the variance.
		if got.LargestWin > math.Sqrt(0.05*float64(got.Rounds))*got.Volatility {
			continue
		}
		// Two and a half margins are five standard errors, which a few hundred games do not reach by chance.
		require.InDelta(t, want.RTP, got.RTP, 2.5*got.Margin+1e-6, g)
		compared++
	}
	assert.Greater(t, compared, *gameCount/16)
}
