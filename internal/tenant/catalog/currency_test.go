package catalog_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func giveCurrencies(t *testing.T, c *catalog.Catalog, m ids.Merchant, others ...catalog.OtherCurrency) error {
	return c.EditMerchant(t.Context(), testbed.Author, m, func(terms *catalog.Terms) error { terms.OtherCurrencies = others; return nil })
}

func TestDecimalsComeFromISOOrAreStatedOnce(t *testing.T) {
	t.Parallel()
	database := testbed.DB(t)
	c, scale := testbed.Catalog(database), new(money.Unscaled)
	add := func(code string, decimals *int, scale *money.Scale) error {
		return c.AddCurrency(t.Context(), testbed.Author, code, catalog.CurrencyTerms{Decimals: decimals, Scale: scale})
	}
	edit := func(code string, terms catalog.CurrencyTerms) error {
		return c.EditCurrency(t.Context(), testbed.Author, code, terms)
	}
	assert.ErrorContains(t, add("jpy", nil, scale), "capital letters")
	assert.ErrorContains(t, add("JPY", nil, nil), "needs a scale")
	assert.ErrorContains(t, add("JPY", nil, new(money.Scale(0))), "scale must be")
	assert.ErrorContains(t, add("JPY", new(2), scale), "JPY has 0 decimals")
	assert.ErrorContains(t, add("BTC", nil, scale), "must be stated")
	assert.ErrorContains(t, add("ETH", new(18), scale), "decimals must be 0 to 8")
	assert.ErrorContains(t, add("USD", nil, scale), "exists already")
	require.NoError(t, add("KWD", nil, scale))
	require.NoError(t, add("BTC", new(8), scale))

	assert.ErrorContains(t, edit("BTC", catalog.CurrencyTerms{Decimals: new(6)}), "cannot change")
	assert.ErrorContains(t, edit("USD", catalog.CurrencyTerms{Scale: new(money.Scale(5))}), "cannot change")
	require.NoError(t, edit("BTC", catalog.CurrencyTerms{Scale: new(money.Scale(5))}))
	all, err := c.Currencies(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []catalog.Currency{
		{Code: "USD", Decimals: 2, Scale: money.Unscaled, First: true}, {Code: "BTC", Decimals: 8, Scale: 5}, {Code: "KWD", Decimals: 3, Scale: money.Unscaled},
	}, all)

	// A deployment that began in such a code had no way to state them.
	testbed.Exec(t, database, `UPDATE deployment SET currency = 'USDT'; UPDATE currency SET code = 'USDT' WHERE code = 'USD'`)
	require.NoError(t, edit("USDT", catalog.CurrencyTerms{Decimals: new(6)}))
	assert.ErrorContains(t, edit("USDT", catalog.CurrencyTerms{Decimals: new(2)}), "USDT has 6 decimals")
}

func TestSettingsFollowTheScaleAndLimitsDoNot(t *testing.T) {
	database, c := open(t)
	testbed.AddCurrencies(t, database)
	m, game := addMerchant(t, c), ids.Game(testbed.Name())
	_, err := c.AddGame(t.Context(), testbed.Author, testbed.Lucky.Files(t, game), catalog.GameOptions{BetLevels: []money.Amount{20, 1000, 200_000}})
	require.NoError(t, err)
	require.NoError(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "JPY", MaxBet: 2000, DailyLossLimit: 7}, catalog.OtherCurrency{Code: "USDT"}))
	in := func(currency string) string {
		s, err := c.FreshSettings(t.Context(), m.ID, currency, game)
		require.NoError(t, err)
		rule, _ := s.Jackpot()
		return fmt.Sprint(s.BetLevels, s.JackpotSeed, rule.FullBet, s.Threshold().Amount(), s.Market.DailyLossLimit)
	}
	assert.Equal(t, "[20 1000 200000] 100000 1000 50000 0", in(""))
	assert.Equal(t, "[40 2000] 200000 2000 100000 7", in("JPY"))
	assert.Equal(t, "[200000 10000000] 1000000000 10000000 500000000 0", in("USDT"), "the top level would pass the engine's largest bet")
	_, err = c.FreshSettings(t.Context(), m.ID, "KWD", game)
	assert.ErrorIs(t, err, catalog.ErrNotFound)

	setLevels := func(code string, levels ...money.Amount) error {
		return c.Configure(t.Context(), testbed.Author, m.ID, game, func(config *catalog.Config) error { config.CurrencyLevels[code] = levels; return nil })
	}
	assert.ErrorContains(t, setLevels("USD", 50), "are betLevels")
	assert.ErrorContains(t, setLevels("XYZ", 50), "not among")
	assert.ErrorContains(t, setLevels("JPY", 0), "in JPY: bet level 0")
	require.NoError(t, setLevels("JPY", 5000, 50))
	assert.Equal(t, "[50] 200000 2000 100000 7", in("JPY"))
	require.NoError(t, setLevels("JPY"))
	assert.Equal(t, "[40 2000] 200000 2000 100000 7", in("JPY"))
}

func TestNoCurrencyEscapesTheMarketsLimits(t *testing.T) {
	database, c := open(t)
	testbed.AddCurrencies(t, database)
	m := addMerchant(t, c)
	limit := func(amount money.Amount) error {
		return c.EditMerchant(t.Context(), testbed.Author, m.ID, func(terms *catalog.Terms) error { terms.Market.DailyLossLimit = amount; return nil })
	}
	yen := catalog.OtherCurrency{Code: "JPY"}
	require.NoError(t, limit(500))
	assert.ErrorContains(t, giveCurrencies(t, c, m.ID, yen), "has a daily loss limit, so JPY needs one too")
	require.NoError(t, limit(0))
	require.NoError(t, giveCurrencies(t, c, m.ID, yen))
	assert.ErrorContains(t, limit(500), "JPY needs one too")

	assert.ErrorContains(t, giveCurrencies(t, c, m.ID, yen, yen), "listed twice")
	assert.ErrorContains(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "USD"}), "first currency")
	assert.ErrorContains(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "XYZ"}), "add it there first")
}

func TestPlayersCurrencyIsFixedAndTheirMerchantKeepsIt(t *testing.T) {
	database, c := open(t)
	testbed.AddCurrencies(t, database)
	m := addMerchant(t, c)
	save := func(name, currency string) (string, error) {
		p, err := c.SavePlayer(t.Context(), m.ID, name, catalog.Profile{Currency: currency, Nickname: &currency})
		return p.Currency, err
	}
	_, err := save("ann", "JPY")
	assert.ErrorContains(t, err, "has no currency")
	require.NoError(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "JPY"}, catalog.OtherCurrency{Code: "KWD"}))
	for _, asked := range []string{"JPY", ""} {
		got, err := save("ann", asked)
		require.NoError(t, err)
		assert.Equal(t, "JPY", got)
	}
	_, err = save("ann", "USD")
	assert.ErrorIs(t, err, catalog.ErrOtherCurrency)
	assert.Empty(t, testbed.Get[string](t, database, `SELECT nickname FROM player WHERE merchant_id = ?`, m.ID), "a refusal changes nothing")

	assert.ErrorContains(t, giveCurrencies(t, c, m.ID), "some players have their money in JPY")
	require.NoError(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "JPY"}))
	m, err = c.Merchant(t.Context(), m.ID)
	require.NoError(t, err)
	assert.Equal(t, []string{"USD", "JPY"}, m.Currencies())
}

func TestLaunchThatMeetsTheLossOfItsCurrencyMakesNoPlayer(t *testing.T) {
	database, c := open(t)
	testbed.AddCurrencies(t, database)
	m := addMerchant(t, c)
	require.NoError(t, giveCurrencies(t, c, m.ID, catalog.OtherCurrency{Code: "JPY"}))
	saved := make(chan error, 1)
	require.NoError(t, database.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := tx.Change(ctx, `DELETE FROM merchant_currency WHERE merchant_id = ? AND currency = 'JPY'`, m.ID)
		go func() {
			_, err := c.SavePlayer(t.Context(), m.ID, "ann", catalog.Profile{Currency: "JPY"})
			saved <- err
		}()
		for waits := 0; waits == 0 && len(saved) == 0; {
			waits = testbed.Get[int](t, database, `SELECT COUNT(*) FROM performance_schema.data_locks
				WHERE object_schema = DATABASE() AND object_name = 'merchant_currency' AND lock_status = 'WAITING'`)
		}
		return err
	}))
	assert.ErrorContains(t, <-saved, "has no currency")
}
