package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

func drawAtStops(t *testing.T, table *engine.Table, from engine.Seed, bet int64, chosen [][]int) (round engine.Round, stops [][]int) {
	t.Helper()
	steps, err := table.DrawAtStops(from, bet, chosen)
	require.NoError(t, err)
	for _, step := range steps {
		if round.Steps, round.Win = append(round.Steps, step.Step), round.Win+step.Win; step.Stops != nil {
			stops = append(stops, step.Stops)
		}
	}
	return round, stops
}

func TestRoundAtItsOwnStopsOrAtNoneIsTheSeeds(t *testing.T) {
	t.Parallel()
	withFreeSpins := 0
	for _, g := range mixedGames(t) {
		from, name := seed(g.seed), g.String()
		want := g.table.Draw(from, g.price())
		got, stops := drawAtStops(t, g.table, from, g.price(), nil)
		requireSameRound(t, want, got, name)
		got, _ = drawAtStops(t, g.table, from, g.price(), stops[:(len(stops)+1)/2])
		requireSameRound(t, want, got, name)
		if len(stops) > 2 {
			withFreeSpins++
		}
	}
	assert.Positive(t, withFreeSpins)
}

var twoFreeSpins = sketch{
	reels: "x S | y z | A B", freeReels: "x A y | A x y z | z y x B A",
	rules: oneLine + `"feature": {"freeSpin": {"scatter": 1, "spins": 2}}`,
}

func TestChosenStopsOverruleAnySeed(t *testing.T) {
	table, chosen := midTable(t, twoFreeSpins.load(t)), [][]int{{1, 0, 1}, {1, 0, 4}, {2, 3, 0}}
	for n := range uint64(20) {
		round, stops := drawAtStops(t, table, seed(n), 100, chosen)
		assert.Equal(t, []string{"S | y | B", "A | A | A", "y | z | z"}, screens(round))
		assert.Equal(t, chosen, stops)
		assert.EqualValues(t, 100, round.Win)
	}
}

func TestStopsThatCannotBeUsedAreRefused(t *testing.T) {
	table := midTable(t, twoFreeSpins.load(t))
	for cause, chosen := range map[string][][]int{
		"the stops of the main spin: want one for each of 3 reels, found 2":       {{0, 0}},
		"the stops of the main spin: want 0 to 1 on reel 3, found 2":              {{0, 0, 2}},
		"the stops of free spin 1: want 0 to 2 on reel 1, found -1":               {{1, 0, 0}, {-1, 0, 0}},
		"stops are given for free spin 1, but the round ends after the main spin": {{0, 0, 0}, {0, 0, 0}},
	} {
		_, err := table.DrawAtStops(seed(0), 100, chosen)
		assert.EqualError(t, err, cause)
	}
}
