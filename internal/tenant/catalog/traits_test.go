package catalog_test

import (
	"bytes"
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
	ox, reef := shipped[1], shipped[2]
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
