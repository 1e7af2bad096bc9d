package catalog_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/math"
)

func TestTraitsAreThoseOfTheTablesInForce(t *testing.T) {
	t.Parallel()
	shipped, err := math.Shipped()
	require.NoError(t, err)
	newest := map[string]math.Version{}
	for _, v := range shipped {
		newest[v.GameID] = v
	}
	ox, reef := newest["fortune_ox"], newest["lantern_reef"]
	traits := func(v math.Version, style string, mode catalog.Mode) catalog.Traits {
		game, err := engine.Load(v.Paytable, v.Strips)
		require.NoError(t, err)
		return (&catalog.Settings{Math: game, Config: catalog.Config{Style: style, Mode: mode}}).Traits()
	}
	want := catalog.Traits{
		Volatility: catalog.Span{Lowest: 295, Highest: 306}, HitRate: catalog.Span{Lowest: 3274, Highest: 3275}, LargestWin: 55700, WinCap: 500000,
		Features: []string{"lines", "wild", "cascades", "free_spins", "multipliers", "jackpot"},
	}
	assert.Equal(t, want, traits(ox, "calm", catalog.Water))
	want.Volatility, want.HitRate, want.LargestWin = catalog.Span{Lowest: 675, Highest: 675}, catalog.Span{Lowest: 1604, Highest: 1604}, 120350
	assert.Equal(t, want, traits(ox, "hot", catalog.Fixed))

	ox.Strips = bytes.Replace(ox.Strips, []byte(`, "volatility": 306`), nil, 1)
	assert.Zero(t, traits(ox, "calm", catalog.Water).Volatility, "the high table no longer states it")
	assert.NotZero(t, traits(ox, "calm", catalog.Fixed).Volatility)

	assert.Equal(t, []string{"ways", "wild", "scatter_pays", "free_spins", "multipliers", "jackpot"}, traits(reef, "calm", catalog.Water).Features)
	reef.Strips = bytes.ReplaceAll(reef.Strips, []byte(`"scatter"`), []byte(`"kelp"`))
	assert.Equal(t, []string{"ways", "wild", "jackpot"}, traits(reef, "calm", catalog.Water).Features)
}

func TestFeaturesNameEachMechanicThatTheReelsCanBring(t *testing.T) {
	t.Parallel()
	const line, spins = `"paylines": [[0, 0, 0]], `, `"scatters": {"S": {"spins": {"3": 5}}}, `
	for keys, want := range map[string]string{
		`"wins": "clusters", "cascade": {"enabled": false}`:                                         "clusters",
		`"wins": "anywhere", "multiplierSymbol": {"symbol": "S", "values": 2}`:                      "pays_anywhere multipliers",
		`"wins": "anywhere", "multiplierSymbol": {"symbol": "rare", "values": 2}`:                   "pays_anywhere",
		line + `"wilds": {"S": {"expands": "reel", "multiplier": 2}}`:                               "lines wild expanding_wilds multipliers",
		line + `"scatters": {"S": {"picks": {"3": 1}, "prizes": [100, 200]}}`:                       "lines bonus",
		line + spins + `"feature": {"freeSpin": {"multiplier": {"2": 1, "3": 1}}}`:                  "lines free_spins multipliers",
		line + spins + `"feature": {"freeSpin": {"rules": {"wilds": {"B": {"sticky": true}}}}}`:     "lines sticky_wilds free_spins",
		line + `"feature": {"holdAndWin": {"symbol": "S", "count": 3, "values": 100, "chance": 1}}`: "lines hold_and_win",
	} {
		game, err := engine.Load(
			[]byte(`{"gameId": "g", "version": 1, "grid": {"rows": 1, "cols": 3}, "symbols": ["A", "B", "S", "rare"], "pays": {"A": {"3": 100}}, `+keys+`}`),
			[]byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]}}}`))
		require.NoError(t, err, keys)
		traits := (&catalog.Settings{Math: game, Config: catalog.Config{Style: "calm", Mode: catalog.Fixed}}).Traits()
		assert.Equal(t, want, strings.Join(traits.Features, " "), keys)
	}
}
