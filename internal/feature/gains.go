package feature

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Gains is the most that one player could get from a change, by currency code.
type Gains map[string]money.Amount

// Above reports whether any is above the approval limit in its own currency. The limit is given in the deployment's first.
func (g Gains) Above(ctx context.Context, r db.Reader, limit money.Amount) (bool, error) {
	for code, most := range g {
		currency, err := catalog.ReadCurrency(ctx, r, code)
		if err != nil {
			return false, err
		}
		if most > currency.Scale.Of(limit) {
			return true, nil
		}
	}
	return false, nil
}
