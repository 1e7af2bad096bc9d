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

// means is what a game's rounds come to, in percent of the price or of the rounds.
type means struct {
	byPhase       [engine.Respin + 1]float64
	bySymbol      map[string]float64
	free, jackpot float64 // the jackpot on the first screen
}

// everyRound plays each round that a game has, and gives up if that takes more than so many steps.
func (g mixedGame) everyRound(steps int) (m means, ok bool) {
	m.bySymbol = map[string]float64{}
	for paths, more := new(tree), true; more; more = paths.next() {
		round := g.naive.drawFrom(luck{paths, paths})
		if steps -= len(round.Steps); steps < 0 {
			return m, false
		}
		share := 100 * paths.likelihood()
		for _, step := range round.Steps {
			m.byPhase[step.Phase] += share * float64(step.Win) / float64(g.price())
			for _, win := range step.Wins {
				m.bySymbol[win.Symbol] += share * float64(win.Win*step.Multiplier/100) / float64(g.price())
			}
		}
		if slices.Contains(phases(round), engine.FreeSpin) {
			m.free += share
		}
		if round.Steps[0].Jackpot {
			m.jackpot += share
		}
	}
	return m, true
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
		want, ok := g.everyRound(1000)
		if !ok {
			continue
		}
		near := 1e-9 * max(1, got.RTP)
		assert.InDeltaSlice(t, want.byPhase[:], new(splitByPhase(got.Split))[:], near, g)
		assert.InDelta(t, sum(want.byPhase[:])+float64(g.naive.Jackpot.Contribution)/100, got.RTP, near, g)
		assert.InDelta(t, want.free, got.FreeRate, 1e-9, g)
		for _, part := range got.Symbols {
			assert.InDelta(t, want.bySymbol[part.Symbol], part.RTP, near, "%s of %s", part.Symbol, g)
		}
		if oneIn, err := sim.JackpotOneIn(g.table); err == nil {
			assert.Equal(t, want.jackpot == 0, oneIn == 0, g)
			assert.True(t, oneIn == 0 || math.Abs(100/oneIn-want.jackpot) < 1e-9, "one in %v of %s", oneIn, g)
			g.naive.note("a jackpot", oneIn > 0)
		}
		if split, exact := sim.Sharpen(g.table, &sim.Result{}); exact {
			assert.InDeltaSlice(t, want.byPhase[:], new(splitByPhase(split))[:], near, g)
			g.naive.note("a run sharpened until it is exact", true)
		}
		require.False(t, t.Failed())

		g.naive.note(string(got.Method), true)
		g.naive.note("a bet mode", g.table.Mode().Name != "")
		for rule := range maps.Keys(g.naive.met) {
			met[rule]++
		}
	}
	for _, rule := range []string{
		"closed form", "enumeration", "a bet mode", "a jackpot", "a run sharpened until it is exact", "a win anywhere", "a win clusters", "a group",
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
