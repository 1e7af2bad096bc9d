package stripgen_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/engine/stripgen"
)

const withModes = `{
  "gameId": "modes", "version": 1, "grid": {"rows": 2, "cols": 3}, "paylines": [[0, 0, 0], [1, 1, 1]], "betUnits": 2,
  "symbols": ["scatter", "A", "B", "C", "x"],
  "pays": {"A": {"1": 200, "2": 250, "3": 300}, "B": {"1": 140, "2": 160, "3": 200}, "C": {"1": 80, "2": 90, "3": 100}},
  "feature": {"freeSpin": {"scatter": 2, "spins": 3, "retrigger": false}},
  "betModes": {"ante": {"cost": 125}, "buy": {"cost": 350, "buys": "freeSpin"}}
}`

const modeTargets = `{
  "strips": {"length": {"min": 50, "max": 70}, "maxStack": 4},
  "freeStrips": {"symbols": {"scatter": {"reels": []}}},
  "styles": {"calm": {"rtp": {"mid": 95, "high": 96}, "featureShare": 25, "modes": {"buy": {"rtp": {"mid": 96, "high": 97}}}}}
}`

func generateGame(t *testing.T, paytable, targets string) (*engine.Game, *stripgen.Result) {
	loaded, err := stripgen.LoadTargets([]byte(paytable), []byte(targets))
	require.NoError(t, err)
	result, err := stripgen.Generate(t.Context(), loaded, stripgen.Options{})
	require.NoError(t, err)
	require.Empty(t, result.Failed())
	game, err := engine.Load([]byte(paytable), result.Strips)
	require.NoError(t, err)
	return game, result
}

func exactOf(t *testing.T, game *engine.Game, id string) (exact sim.ExactResult, stated float64) {
	table, ok := game.Table(id)
	require.True(t, ok, id)
	exact, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
	require.NoError(t, err)
	hundredths, _ := table.StatedRTP()
	return exact, float64(hundredths) / 100
}

func TestBetModesAndFreeSpinsGetReelsOfTheirOwn(t *testing.T) {
	t.Parallel()
	game, result := generateGame(t, withModes, modeTargets)
	for id, want := range map[string]float64{"calm.mid": 95, "calm.high": 96, "calm.mid.ante": 95, "calm.high.ante": 96, "calm.mid.buy": 96, "calm.high.buy": 97} {
		exact, stated := exactOf(t, game, id)
		assert.InDelta(t, want, exact.RTP, 0.2, id)
		assert.InDelta(t, exact.RTP, stated, 0.005, id)
		assert.Equal(t, id, result.Runs[id].Table)
	}
	for _, table := range game.Tables() {
		plain, _ := exactOf(t, game, table.ID())
		assert.InEpsilon(t, 0.25, plain.Split.Features()/plain.RTP, 0.05)
		free := table.Strips().FreeReels
		require.Len(t, free, 3)
		assert.NotContains(t, free[0], engine.Symbol(0), "freeStrips keeps the scatter off")

		more, _ := exactOf(t, game, table.ID()+".ante")
		assert.GreaterOrEqual(t, more.FreeRate, 1.25*plain.FreeRate)
		ante, _ := table.InMode("ante")
		assert.Equal(t, free, ante.Strips().FreeReels, "an ante brings the same feature")
	}
}

func TestStatedRTPIsExactWhereCascadesCanBeCounted(t *testing.T) {
	t.Parallel()
	game, result := generateGame(t, `{"gameId": "count", "version": 1, "grid": {"rows": 2, "cols": 3}, "wins": "anywhere",
		"symbols": ["A", "B", "C", "x", "y"], "pays": {"A": {"3": 150}, "B": {"3": 100}, "C": {"3": 70}}, "cascade": {"enabled": true, "refill": "strip", "multipliers": [1]}}`,
		`{"strips": {"maxStack": 2}, "styles": {"calm": {"rtp": {"mid": 60}}}}`)
	exact, stated := exactOf(t, game, "calm.mid")
	require.Equal(t, sim.Enumeration, exact.Method)
	assert.InDelta(t, exact.RTP, stated, 0.005)
	assert.InDelta(t, exact.RTP, result.Runs["calm.mid"].RTP, 0.2)
}

func TestFaultyTargetsOfModesAndFeaturesAreRefused(t *testing.T) {
	for _, c := range []struct{ old, new, cause string }{
		{`"buy"`, `"bonus"`, `unknown mode "bonus"`},
		{`{"mid": 96, "high": 97}`, `{"mid": 96}`, `modes.buy.rtp: want the same tiers as the style has`},
		{`"buy": {`, `"ante": {"freeStrips": {}}, "buy": {`, `only a mode that buys free spins gets reels of its own`},
		{`"buy": {`, `"buy": {"strips": {"symbols": {"scatter": {"reels": []}}}, `, `mode buy: the reels that may hold scatter cannot show enough of it on every screen`},
		{`"featureShare": 25`, `"holdRate": 1`, `the paytable has no hold and win`},
		{`"featureShare": 25`, `"featureShare": 0.25`, `want a number from 1 to 99 (percent of the RTP)`},
	} {
		require.Contains(t, modeTargets, c.old)
		_, err := stripgen.LoadTargets([]byte(withModes), []byte(strings.Replace(modeTargets, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.cause)
	}
}
