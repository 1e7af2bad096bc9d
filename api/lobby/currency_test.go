package lobby_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestFirstLaunchFixesThePlayersCurrency(t *testing.T) {
	c := newCasino(t)
	testbed.AddCurrencies(t, c.DB)
	require.NoError(t, c.Catalog.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error {
		// No level in dollars is so low, so a launch that went by the merchant's first currency would be denied.
		terms.Market.MaxBet, terms.OtherCurrencies = 1, []catalog.OtherCurrency{{Code: "JPY", MaxBet: 500}, {Code: "KWD", MaxBet: 500}}
		return nil
	}))
	launch := func(fields string) apitest.Reply { return c.launch(c.launchBody(`"merchant_uid":"ann"` + fields)) }
	launch("").Refused(http.StatusForbidden, "largest bet")
	launch(`,"currency":"EUR"`).Refused(http.StatusBadRequest, `currency must be "USD", "JPY", "KWD" or left out`)
	launch(`,"currency":"JPY","currency_code":"KWD"`).Refused(http.StatusBadRequest, "two currencies")
	assert.Zero(t, c.count("player"))

	for _, fields := range []string{`,"currencyCode":"jpy"`, ""} {
		assert.Equal(t, "JPY", apitest.BodyAs[map[string]string](launch(fields))["currency"])
	}
	other := launch(`,"currency":"KWD"`)
	other.Refused(http.StatusConflict, "this player plays in JPY")
	assert.Equal(t, "other_currency", other.Refusal().Code)
}
