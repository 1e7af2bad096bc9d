package promo

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// ErrDemo refuses a demo player, whose play money can earn nothing.
var ErrDemo = refusal.Forbidden.Errorf("demo play has no promotions")

// ChooseCurrency returns the merchant's currency that is named for a promotion, or its first for "".
func ChooseCurrency(ctx context.Context, r db.Reader, merchant ids.Merchant, named string) (string, error) {
	codes, err := db.All(ctx, r, db.Value[string], `
		SELECT mc.currency FROM merchant m FORCE INDEX (PRIMARY) STRAIGHT_JOIN merchant_currency mc FORCE INDEX (PRIMARY) ON mc.merchant_id = m.id
		WHERE m.id = ? ORDER BY mc.currency <> m.currency, mc.currency`, merchant)
	if err != nil {
		return "", fmt.Errorf("read the currencies of merchant %d: %w", merchant, err)
	}
	if len(codes) == 0 {
		return "", refusal.NotFound.Errorf("merchant %d was %w", merchant, catalog.ErrNotFound)
	}
	m := catalog.Merchant{Currency: codes[0]}
	for _, code := range codes[1:] {
		m.OtherCurrencies = append(m.OtherCurrencies, catalog.OtherCurrency{Code: code})
	}
	return m.ChooseCurrency(named)
}

// CheckEligible refuses one of a merchant's players who can never take part in a promotion, such as "campaign 7".
func CheckEligible(player catalog.Player, promotion, currency string) error {
	switch {
	case player.Realm == catalog.Demo:
		return ErrDemo
	case player.Currency != currency:
		return refusal.Conflict.Errorf("%s is only for players in %s, and this player plays in %s", promotion, currency, player.Currency)
	}
	return nil
}

// Outsiders returns a query for an audit rule. It finds the rows of a table whose players are not eligible for their promotion.
// The table is x, with a uid, and its column names the promotion: a row of another table, with a merchant and a currency.
func Outsiders(table, column, promotions, what string) string {
	return `
		SELECT CONCAT('player ', p.uid, ', a ', p.realm, ' one of merchant ', p.merchant_id, ' in ', p.currency, ', has ` + what + ` ', o.id,
			', which is of merchant ', o.merchant_id, ' in ', o.currency)
		FROM ` + table + ` x STRAIGHT_JOIN ` + promotions + ` o FORCE INDEX (PRIMARY) ON o.id = x.` + column + `
			STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = x.uid
		WHERE p.merchant_id <> o.merchant_id OR p.currency <> o.currency OR p.realm = 'demo'`
}
