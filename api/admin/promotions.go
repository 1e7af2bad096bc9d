package admin

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// promotionCurrency is the one that a request is stored with, for its approver to see.
// It leaves a wrong one as it is, since making the change will refuse it in its own words.
func (a *Admin) promotionCurrency(ctx context.Context, merchant ids.Merchant, named string) (string, error) {
	currency, err := promo.ChooseCurrency(ctx, a.Tournaments.DB, merchant, named)
	if isRefusal(err) {
		return named, nil
	}
	return currency, err
}

func (a *Admin) warnOfLeastBet(ctx context.Context, merchant ids.Merchant, currency string, least money.Amount, field string, games ...ids.Game) (warnings, error) {
	m, err := a.Catalog.Merchant(ctx, merchant)
	if err != nil && !isRefusal(err) {
		return nil, err
	}
	if err != nil || !slices.Contains(m.Currencies(), currency) {
		return nil, nil //nolint:nilerr // The change is refused.
	}
	bets, err := a.Catalog.Bets(ctx, m, currency)
	return bets.WarnOfLeastBet(least, field, games...), err
}

// putOutOfReach names the merchant's competitions in which a bet can count before a change, and none after it. The bets are of one currency.
func (a *Admin) putOutOfReach(ctx context.Context, m catalog.Merchant, before, after catalog.Bets) (names []string, _ error) {
	currency, of := before.Currency.Code, " of "+m.Name
	if len(m.OtherCurrencies) > 0 {
		of += " in " + currency
	}
	conditions, err := a.Tournaments.Conditions(ctx, m.ID, currency)
	if err != nil {
		return nil, err
	}
	rules, err := a.Boards.Rules(ctx, m.ID, currency)
	if rules != nil && rules.Enabled {
		conditions = append(conditions, promo.Condition{Of: "the daily boards", Games: []ids.Game{rules.Game}, LeastBet: rules.LeastBet})
	}
	for _, c := range conditions {
		if c.CanBeMet(before) && !c.CanBeMet(after) {
			names = append(names, c.Of+of)
		}
	}
	return names, err
}
