package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestBetModeKeepsTheLevelsWhosePriceCanBeBet(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	game := f.GameWith(testbed.Shop, catalog.GameOptions{Mode: catalog.Fixed, BetLevels: []money.Amount{20, 100, 500_000_000}})
	type levels = map[string][]money.Amount
	for _, c := range []struct {
		market  catalog.Market
		offered levels
		largest money.Amount
	}{
		{catalog.Market{}, levels{"ante": {20, 100, 500_000_000}, "buy": {20, 100}}, 625_000_000},
		{catalog.Market{MaxBet: 800}, levels{"ante": {20, 100}, "buy": {20, 100}}, 800},
		{catalog.Market{MaxBet: 124}, levels{"ante": {20}}, 100},
		{catalog.Market{MaxBet: 800, NoFeatureBuy: true}, levels{"ante": {20, 100}}, 125},
		{catalog.Market{DailyLossLimit: 799, NoAnte: true}, levels{"buy": {20, 100}}, 160},
	} {
		f.EditTerms(func(terms *catalog.Terms) { terms.Market = c.market })
		s, err := f.Catalog.FreshSettings(t.Context(), f.Merchant, "", game)
		require.NoError(t, err)
		offered := levels{}
		for _, mode := range s.BetModes() {
			offered[mode.Name] = mode.BetLevels
		}
		assert.Equal(t, c.offered, offered, "%+v", c.market)

		owner, err := f.Dealer.Catalog.Merchant(t.Context(), f.Merchant)
		require.NoError(t, err)
		bets, err := f.Catalog.Bets(t.Context(), owner, testbed.Currency)
		require.NoError(t, err)
		assert.Equal(t, c.largest, bets.Largest(game), "%+v", c.market)
	}
}
