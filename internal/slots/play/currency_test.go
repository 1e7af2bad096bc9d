package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestEachCurrencyAndEachTestMerchantHasItsOwnJackpot(t *testing.T) {
	t.Parallel()
	live := fixture.New(t, testbed.DB(t))
	live.GiveCurrencies("JPY")
	before := fixture.NewWith(t, live.DB, catalog.NewMerchant{Test: true})
	game := live.Game(testbed.Lucky)
	// These come after the game, and get their pools the other way.
	live.GiveCurrencies("USDT")
	after, yenOnly := fixture.NewWith(t, live.DB, catalog.NewMerchant{Test: true}), fixture.NewWith(t, live.DB, catalog.NewMerchant{Currency: "JPY"})

	for _, test := range []struct {
		p        *fixture.Player
		bet, won money.Amount
	}{
		{live.Admit(game, 1000), 1000, 100_012},
		{before.Admit(game, 1000), 1000, 100_012},
		{after.Admit(game, 1000), 1000, 100_012},
		{live.AdmitIn("JPY", game, 1000), 1000, 100_006}, // Half of the full bet there.
		{live.AdmitIn("USDT", game, 10_000_000), 10_000_000, 1_000_125_000},
	} {
		step := test.p.Spin(test.bet)
		assert.Equal(t, test.won, step.JackpotWin, test.p.Currency)
		test.p.Finish(step)
		test.p.CashOut()
		assert.Equal(t, test.bet+test.won, test.p.AtMerchant())
	}
	assert.EqualValues(t, 200_006, fixture.Reply[protocol.Recovered](yenOnly.Admit(game, 1), protocol.Recover{}).Jackpot, "live merchants share a currency's")
	live.RequireCleanAudit()
}

func TestEachCurrencyAndEachTestMerchantHasItsOwnWaterLevel(t *testing.T) {
	t.Parallel()
	live := fixture.New(t, testbed.DB(t))
	live.GiveCurrencies("JPY")
	staging, game := fixture.NewWith(t, live.DB, catalog.NewMerchant{Test: true}), live.GameWith(testbed.Blank, catalog.GameOptions{})
	live.Dealer.Water, staging.Dealer.Water = water.New(live.DB, live.Redis), water.New(live.DB, live.Redis)
	for bet, p := range map[money.Amount]*fixture.Player{100: live.Admit(game, 1000), 400: live.AdmitIn("JPY", game, 1000), 500: staging.Admit(game, 1000)} {
		p.Finish(p.Spin(bet))
	}
	// On a Redis of its own, the levels are what the rounds in MySQL make.
	levels := water.New(live.DB, staging.Redis)
	require.NoError(t, levels.Maintain(t.Context()))
	all, err := levels.All(t.Context())
	require.NoError(t, err)
	assert.Subset(t, all, water.ByKey{
		{Game: game, Currency: "USD"}: 97_0000, {Game: game, Currency: "JPY"}: 388_0000, {Game: game, Currency: "EUR"}: 0,
		{Game: game, Currency: "USD", Owner: staging.Merchant}: 485_0000,
	})
	live.RequireCleanAudit()
}

func TestSpinGoesByItsPlayersCurrency(t *testing.T) {
	f := open(t)
	f.GiveCurrencies("JPY")
	f.EditTerms(func(terms *catalog.Terms) {
		terms.Market.DailyLossLimit, terms.OtherCurrencies[0].DailyLossLimit = 20, 50
	})
	p := f.AdmitIn("JPY", f.Game(testbed.Blank), 1000)
	assert.Equal(t, protocol.ReasonInvalidBet, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "a", Bet: 20}).Reason)
	p.Finish(p.Spin(40))
	assert.Equal(t, protocol.DailyLoss{Limit: 50, Left: 10}, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "b", Bet: 40}).DailyLoss)

	p.Currency = "USD"
	_, err := p.Send(protocol.Spin{ReqID: "c", Bet: 20})
	assert.ErrorContains(t, err, "the player's money is of")
	assert.EqualValues(t, 960, p.Balance())
}
