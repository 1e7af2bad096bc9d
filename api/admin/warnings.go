package admin

import (
	"context"
	"errors"
	"net/http"
	"slices"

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
	if t.Market == m.Market {
		return w, nil
	}
	bets, err := a.Catalog.Bets(ctx, m, m.Currency)
	if err != nil {
		return nil, err
	}
	field := "market.maxBet"
	if t.Market.MaxBet == m.Market.MaxBet {
		field = "market.dailyLossLimit"
	}
	lost, err := a.putOutOfReach(ctx, m, bets, bets.In(t.Market))
	return slices.Concat(w, bets.WarnOfMarket(t.Market), warnOfLost(field, lost)), err
}

// warnOfLevels is for new bet levels. Those of the defaults concern every merchant who shares them.
func (a *Admin) warnOfLevels(ctx context.Context, merchant ids.Merchant, game ids.Game, e edit) (w warnings, _ error) {
	var set catalog.Config
	if isRefusal(apply[catalog.Config](e)(&set)) || len(set.BetLevels) == 0 {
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
	var shut, lost []string
	for _, m := range merchants {
		if shares := merchant == 0 && !slices.Contains(owners, m.ID); m.ID != merchant && !shares {
			continue
		}
		before, err := a.Catalog.Bets(ctx, m, m.Currency)
		if err != nil {
			return nil, err
		}
		after := before.WithLevels(game, set)
		if before.Largest(game) > 0 && after.Largest(game) == 0 {
			shut = append(shut, m.Name)
		}
		more, err := a.putOutOfReach(ctx, m, before, after)
		if err != nil {
			return nil, err
		}
		lost = append(lost, more...)
	}
	if len(shut) > 0 {
		return warnings{{Field: "betLevels", Problem: "the market profile of " + catalog.ListNames(shut) + " allows none of these bets, so nobody there could play"}}, nil
	}
	return warnOfLost("betLevels", lost), nil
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
