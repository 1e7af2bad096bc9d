package demo

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// currencies have 2, 0, 3 and 6 decimals. Their scales give round bets beside a first currency such as the dollar.
var currencies = map[string]catalog.CurrencyTerms{
	"EUR":  {Scale: new(money.Unscaled)},
	"JPY":  {Scale: new(2 * money.Unscaled)},
	"KWD":  {Scale: new(5 * money.Unscaled)},
	"USDT": {Scale: new(10_000 * money.Unscaled), Decimals: new(6)},
}

// giveCurrencies gives them to a merchant that has only its first. So it leaves alone what staff have chosen.
func giveCurrencies(ctx context.Context, c *catalog.Catalog, m catalog.Merchant) error {
	if len(m.OtherCurrencies) > 0 {
		return nil
	}
	var others []catalog.OtherCurrency
	for _, code := range slices.Sorted(maps.Keys(currencies)) {
		if code == m.Currency {
			continue
		}
		err := c.AddCurrency(ctx, byDemo, code, currencies[code])
		if refused, _ := errors.AsType[refusal.Error](err); err != nil && refused.Kind != refusal.Conflict {
			return err
		}
		others = append(others, catalog.OtherCurrency{Code: code})
	}
	return c.EditMerchant(ctx, byDemo, m.ID, func(t *catalog.Terms) error { t.OtherCurrencies = others; return nil })
}
