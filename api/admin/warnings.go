package admin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// warnings are about a change that is allowed, but cannot work as it seems to be meant.
// They are found before the change and under no lock, since nothing depends on them.
type warnings []wire.Fault

// warned is the reply to a change that has nothing else to tell.
type warned struct {
	Warnings warnings `json:"warnings,omitempty"`
}

// stopIfAsked refuses the change, if the caller has asked to see its warnings first.
func (w warnings) stopIfAsked(c call) error {
	if len(w) == 0 || c.Query("warnings") != "stop" {
		return nil
	}
	return api.Error{Status: http.StatusConflict, Code: "warned", Message: w[0].Field + ": " + w[0].Problem, Faults: w}
}

// edit makes a change of settings that has these warnings.
func (w warnings) edit(c call, change func() error) (warned, error) {
	if err := w.stopIfAsked(c); err != nil {
		return warned{}, err
	}
	_, err := onceInForce(change())
	return warned{w}, err
}

// ask asks for a change that has the given warnings.
func (a *Admin) ask(ctx context.Context, c call, r withKey, change feature.Change, w warnings) (office.Request, error) {
	if err := w.stopIfAsked(c); err != nil {
		return office.Request{}, err
	}
	request, err := a.Office.Ask(ctx, c.author(r.withReason), r.Key, change)
	request.Warnings = w
	return request, err
}

func (a *Admin) warnOfTerms(ctx context.Context, merchant ids.Merchant, e edit) (w warnings, _ error) {
	m, err := a.Catalog.Merchant(ctx, merchant)
	if isRefusal(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	t, err := m.Edited(apply[catalog.Terms](e))
	if isRefusal(err) {
		return nil, nil
	}
	w = t.Rebate.Warnings(m.Rebate)
	if t.WalletKind != m.WalletKind {
		w = append(w, wire.Fault{Field: "walletKind", Problem: fmt.Sprintf("open sessions, rounds and sports bets end under the %s wallet, "+
			"so until they are over the merchant must serve the routes of both kinds at its present wallet URL", m.WalletKind)})
	}
	if t.Market.ProvablyFair && !m.Market.ProvablyFair {
		w = append(w, wire.Fault{Field: "market.provablyFair", Problem: "the strips of every game that these players open become public for good, with all their tables, " +
			"also those that other merchants play; and a client of the merchant's own must choose seeds before it can spin"})
	}
	for i, currency := range (catalog.Merchant{Currency: m.Currency, Terms: t}).Currencies() {
		fields := "market."
		if i > 0 {
			fields = fmt.Sprint("otherCurrencies.", i-1, ".")
		}
		more, err := a.warnOfLimits(ctx, m, currency, t.MarketIn(currency), fields)
		if err != nil {
			return nil, err
		}
		w = append(w, more...)
	}
	return w, nil
}

// warnOfLimits is for a merchant's new market in one currency, whose limits have fields that begin as given.
func (a *Admin) warnOfLimits(ctx context.Context, m catalog.Merchant, currency string, market catalog.Market, fields string) (warnings, error) {
	var was catalog.Market
	if slices.Contains(m.Currencies(), currency) {
		was = m.MarketIn(currency)
	}
	if market.MaxBet == was.MaxBet && market.DailyLossLimit == was.DailyLossLimit {
		return nil, nil
	}
	bets, err := a.Catalog.Bets(ctx, m, currency)
	if isRefusal(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	bets = bets.In(was)
	w := bets.WarnOfMarket(market)
	for i := range w {
		w[i].Field = strings.Replace(w[i].Field, "market.", fields, 1)
	}
	field := fields + "maxBet"
	if market.MaxBet == was.MaxBet {
		field = fields + "dailyLossLimit"
	}
	lost, err := a.putOutOfReach(ctx, m, bets, bets.In(market))
	return append(w, warnOfLost(field, lost)...), err
}

// warnOfLevels is for new bet levels. Those of the defaults concern every merchant who shares them.
func (a *Admin) warnOfLevels(ctx context.Context, merchant ids.Merchant, game ids.Game, e edit) (w warnings, _ error) {
	var set catalog.Config
	if isRefusal(apply[catalog.Config](e)(&set)) || len(set.BetLevels)+len(set.CurrencyLevels) == 0 {
		return nil, nil
	}
	merchants, err := a.Catalog.Merchants(ctx)
	if err != nil {
		return nil, err
	}
	owners, err := a.Catalog.OwnSettings(ctx, game)
	if err != nil {
		return nil, err
	}
	byField := map[string]betsLost{}
	for _, m := range merchants {
		if shares := merchant == 0 && !slices.Contains(owners, m.ID); m.ID != merchant && !shares {
			continue
		}
		for _, currency := range m.Currencies() {
			field := "betLevels"
			if _, own := set.CurrencyLevels[currency]; own {
				field = "currencyLevels." + currency
			}
			harm := byField[field]
			if err := a.noteLost(ctx, &harm, m, currency, func(b catalog.Bets) catalog.Bets { return b.WithLevels(game, set) }); err != nil {
				return nil, err
			}
			byField[field] = harm
		}
	}
	for _, field := range slices.Sorted(maps.Keys(byField)) {
		if shut := byField[field].shut; len(shut) > 0 {
			w = append(w, wire.Fault{Field: field, Problem: "the market profile of " + catalog.ListNames(shut) + " allows none of these bets, so nobody there could play"})
		} else {
			w = append(w, warnOfLost(field, byField[field].competitions)...)
		}
	}
	return w, nil
}

// betsLost names the merchants whom a change leaves no bet in some game, and the competitions that it puts out of reach.
type betsLost struct{ shut, competitions []string }

// noteLost adds what a change does to a merchant's bets in one currency.
func (a *Admin) noteLost(ctx context.Context, harm *betsLost, m catalog.Merchant, currency string, change func(catalog.Bets) catalog.Bets) error {
	before, err := a.Catalog.Bets(ctx, m, currency)
	if err != nil {
		return err
	}
	after := change(before)
	if name := m.Name; before.Shuts(after) {
		if len(m.OtherCurrencies) > 0 {
			name += " in " + currency
		}
		harm.shut = append(harm.shut, name)
	}
	lost, err := a.putOutOfReach(ctx, m, before, after)
	harm.competitions = append(harm.competitions, lost...)
	return err
}

func warnOfLost(field string, competitions []string) warnings {
	if len(competitions) == 0 {
		return nil
	}
	return warnings{{Field: field, Problem: "nobody could then place the least bet of " + catalog.ListNames(competitions)}}
}

// isRefusal marks a change that needs no warnings, since making it will refuse it in its own words.
func isRefusal(err error) bool {
	_, ok := errors.AsType[refusal.Error](err)
	return ok
}
