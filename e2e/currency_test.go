package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// giveCurrencies adds some of testbed.Currencies to the casino's.
func (c *casino) giveCurrencies(codes ...string) {
	c.t.Helper()
	testbed.AddCurrencies(c.t, c.world.DB)
	var others []object
	for _, code := range codes {
		others = append(others, object{"code": code})
	}
	c.editTerms(object{"otherCurrencies": others})
}

func (c *casino) playerIn(currency, name string, balance money.Amount) *player {
	c.t.Helper()
	_, err := c.TopUpIn(c.t.Context(), currency, name, int64(balance))
	require.NoError(c.t, err)
	return &player{c, name}
}

func TestPlayersHearOnlyOfTheirOwnJackpotAndStayPresent(t *testing.T) {
	c := newCasino(t)
	c.giveCurrencies("JPY")
	m, err := c.world.AddMerchant(t.Context(), uniqueName("staging"), "--test")
	require.NoError(t, err)
	game, yen := c.game(testbed.Lucky), c.playerIn("JPY", "yoko", 2000)
	dollars, inYen, staging := c.player("ann", 1000).join(game), yen.join(game), (&casino{m, t, c.world}).player("tess", 1000).join(game)
	assert.Equal(t, []money.Amount{40, 200, 400, 1000, 2000}, inYen.Welcome.BetLevels)

	// A freeze takes the connection off its channels, and its end must bring the same ones back.
	for _, action := range []string{"freeze", "unfreeze"} {
		yen.merchantAction(action).OK()
		inYen.push(protocol.CodeFreeze)
	}
	leaver := c.player("cy", 1000) // Whoever is missing from presence goes when this one does.
	leaver.join(game).Close()
	leaver.awaitCashedOut(1000)

	for _, test := range []struct {
		d                  *device
		bet, seed, afterIt money.Amount
	}{{dollars, 200, 100_000, 100_002}, {staging, 500, 100_000, 100_003}, {inYen, 400, 200_000, 200_004}} {
		test.d.finish(test.d.spin("a", test.bet).Step)
		for heard := test.seed; heard != test.afterIt; {
			require.Equal(t, test.seed, heard)
			heard = test.d.push(protocol.CodeJackpot).Data.Jackpot
		}
	}
	inYen.Close()
	yen.awaitCashedOut(42_001)
	assert.Equal(t, "JPY JPY", yen.column("transfer", "currency"))
}

func pageShowsEachCurrencyInItsOwnUnits(t *testing.T) {
	c := shared.casino(t)
	c.giveCurrencies("JPY", "KWD", "USDT")
	game, b := c.game(testbed.Lucky), newTab(browser(t), t)
	for _, test := range []struct{ currency, balance, bet, share, fullBet string }{
		{"JPY", "¥123,456,789", "¥40", "¥4,000", "¥2,000"},
		{"KWD", "KWD\u00a0123,456.789", "KWD\u00a00.060", "KWD\u00a06.000", "KWD\u00a03.000"},
		{"USDT", "123.456789\u00a0USDT", "0.20\u00a0USDT", "20.00\u00a0USDT", "10.00\u00a0USDT"},
	} {
		b.open(c.playerIn(test.currency, test.currency, 123_456_789).gameURL(game, `,"currency":"`+test.currency+`"`)).await(readyToBet)
		assert.Equal(t, []string{test.balance, test.bet}, b.texts(testID("balance")+","+testID("bet")))
		b.awaitText(".jackpot", test.share+" at this bet")
		b.lookAtGame("in-" + test.currency)
		b.click("Rules")
		b.awaitScreen("rules", "A bet of "+test.fullBet+" or more")
	}
}
