package admin

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// A scale sizes an approval limit, so the operators whom that limit binds cannot set one.
func (a *Admin) currencyRoutes() []Route {
	return []Route{
		{get, "/currencies", staff.Viewer, noBody(a.currencies)},
		{post, "/currencies", staff.Admin, withBody(a.addCurrency)},
		{patch, "/currencies/:code", staff.Admin, withBody(a.editCurrency)},
		{get, "/currencies/:code/preview", staff.Viewer, noBody(a.previewCurrency)},
	}
}

func (a *Admin) currencies(ctx context.Context, _ call) (listed []catalog.DescribedCurrency, _ error) {
	all, err := a.Catalog.Currencies(ctx)
	for _, currency := range all {
		listed = append(listed, currency.Described(all[0], a.Office.ApprovalLimit))
	}
	return listed, err
}

type newCurrency struct {
	withReason
	Code string `json:"code"`
	catalog.CurrencyDraft
}

func (a *Admin) addCurrency(ctx context.Context, c call, r newCurrency) (done, error) {
	return done{}, a.Catalog.AddDrafted(ctx, c.author(r.withReason), r.Code, r.CurrencyDraft)
}

func (a *Admin) editCurrency(ctx context.Context, c call, e edit) (warned, error) {
	before, err := catalog.ReadCurrency(ctx, a.Office.DB, c.Param("code"))
	if err != nil {
		return warned{}, err
	}
	var draft catalog.CurrencyDraft
	if err := apply[catalog.CurrencyDraft](e)(&draft); err != nil {
		return warned{}, err
	}
	after, terms, err := a.Catalog.Drafted(ctx, before.Code, draft)
	if err != nil {
		return warned{}, err
	}
	w, err := a.warnOfScale(ctx, before, after.Scale)
	if err != nil {
		return warned{}, err
	}
	return w.edit(c, func() error { return a.Catalog.EditCurrency(ctx, c.author(e.withReason), before.Code, terms) })
}

func (a *Admin) warnOfScale(ctx context.Context, currency catalog.Currency, scale money.Scale) (w warnings, _ error) {
	const field = "playsAs"
	if was, limit := currency.Scale.Of(a.Office.ApprovalLimit), scale.Of(a.Office.ApprovalLimit); limit > was {
		w = append(w, wire.Fault{Field: field, Problem: fmt.Sprintf("it raises what one person may pay alone from %s to %s", currency.Text(was), currency.Text(limit))})
	}
	jackpot, err := a.Catalog.LargestJackpot(ctx, currency.Code)
	if err != nil {
		return nil, err
	}
	if scale < currency.Scale && jackpot > 0 {
		w = append(w, wire.Fault{Field: field, Problem: "smaller bets can then win today's jackpots in full, and the largest holds " + currency.Text(jackpot)})
	}
	merchants, err := a.Catalog.Merchants(ctx)
	if err != nil {
		return nil, err
	}
	var harm betsLost
	for _, m := range merchants {
		if slices.Contains(m.Currencies(), currency.Code) {
			if err := a.noteLost(ctx, &harm, m, currency.Code, func(b catalog.Bets) catalog.Bets { return b.Rescaled(scale) }); err != nil {
				return nil, err
			}
		}
	}
	if len(harm.shut) > 0 {
		w = append(w, wire.Fault{Field: field, Problem: "it leaves the players of " + catalog.ListNames(harm.shut) + " no bet that they may place in some game"})
	}
	return append(w, warnOfLost(field, harm.competitions)...), nil
}

type previewResponse struct {
	Currency catalog.DescribedCurrency `json:"currency"`
	Games    []catalog.GameSizes       `json:"games"`
}

func (a *Admin) previewCurrency(ctx context.Context, c call) (r previewResponse, err error) {
	draft := catalog.CurrencyDraft{PlaysAs: c.Query("playsAs")}
	if text := c.Query("decimals"); text != "" {
		decimals, err := strconv.Atoi(text)
		if err != nil {
			return r, refusal.Invalid.Wrap(wire.At("decimals", fmt.Errorf("decimals must be a whole number, not %.32q", text)))
		}
		draft.Decimals = &decimals
	}
	currency, _, err := a.Catalog.Drafted(ctx, c.Param("code"), draft)
	if err != nil {
		return r, err
	}
	first, err := a.Catalog.Currency(ctx, a.FirstCurrency)
	if err != nil {
		return r, err
	}
	r.Currency = currency.Described(first, a.Office.ApprovalLimit)
	r.Games, err = a.Catalog.Sizes(ctx, currency)
	return r, err
}
