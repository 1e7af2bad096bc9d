package testbed

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Currencies are those that tests use beside the first. They have 2, 0, 3 and 6 decimals.
var Currencies = map[string]catalog.CurrencyTerms{
	"EUR":  {Scale: new(money.Unscaled)},
	"JPY":  {Scale: new(2 * money.Unscaled)},
	"KWD":  {Scale: new(3 * money.Unscaled)},
	"USDT": {Scale: new(10_000 * money.Unscaled), Decimals: new(6)},
}

// AddCurrencies adds those that a database lacks. Tests that share it must not edit them.
func AddCurrencies(t testing.TB, database *db.DB) {
	t.Helper()
	for code, terms := range Currencies {
		err := Catalog(database).AddCurrency(t.Context(), Author, code, terms)
		if refused, _ := errors.AsType[refusal.Error](err); refused.Kind != refusal.Conflict {
			require.NoError(t, err)
		}
	}
}
