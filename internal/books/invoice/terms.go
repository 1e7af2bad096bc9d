package invoice

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const maxMonthsAhead = 12

// Bearer is who bears a cost. The merchant has paid it to its players in any case.
type Bearer string

// The bearers.
const (
	Merchant Bearer = "merchant" // The invoice leaves it out.
	House    Bearer = "house"    // It is taken off what is due.
	Shared   Bearer = "shared"   // It is taken off the revenue, so each bears it as they share that.
)

// Costs has a value for each kind of money that players get other than by a bet.
type Costs[T any] struct {
	Prizes     T `json:"prizes"`
	Gifts      T `json:"gifts"` // With staff's other adjustments.
	Rebates    T `json:"rebates"`
	FreeRounds T `json:"freeRounds"`
}

// Terms say how a month is invoiced. They hold for every currency.
type Terms struct {
	// RevenueShare is the house's part of the net revenue.
	RevenueShare money.Rate    `json:"revenueShare"`
	Bearers      Costs[Bearer] `json:"bearers"`
	// FreeRoundsCap limits the free rounds that the house bears or shares, to a part of the revenue before them.
	// A merchant grants as many as it likes, so without it they would spend the house's money.
	FreeRoundsCap money.Rate `json:"freeRoundsCap"`
}

// DatedTerms apply to whole months, from one until that of the next.
type DatedTerms struct {
	From Month `json:"from"`
	Terms
}

func (t Terms) check() error {
	bearer := func(name string, b Bearer) error {
		if b == Merchant || b == House || b == Shared {
			return nil
		}
		return wire.At("bearers."+name, fmt.Errorf(`bearers.%s must be "merchant", "house" or "shared", not %.32q`, name, b))
	}
	var leastCap money.Rate
	if t.Bearers.FreeRounds != Merchant {
		leastCap = 1
	}
	return cmp.Or(wire.CheckRange("revenueShare", t.RevenueShare, 0, money.Whole), bearer("prizes", t.Bearers.Prizes),
		bearer("gifts", t.Bearers.Gifts), bearer("rebates", t.Bearers.Rebates), bearer("freeRounds", t.Bearers.FreeRounds),
		wire.CheckRange("freeRoundsCap", t.FreeRoundsCap, leastCap, money.Whole))
}

// changeable returns the first and the last month from which terms can be set.
func (a account) changeable() (earliest, latest Month) {
	if earliest = a.added; !a.lastClosed.IsZero() {
		earliest = a.lastClosed.Add(1)
	}
	return earliest, a.thisMonth().Add(maxMonthsAhead)
}

// termsFrom returns those that begin with a month, or nil. It refuses a month whose terms cannot change.
func (a account) termsFrom(month Month) (found *DatedTerms, err error) {
	switch earliest, latest := a.changeable(); {
	case earliest.After(month) && a.lastClosed.IsZero():
		err = fmt.Errorf("the merchant was added in %s, so its terms cannot begin earlier", earliest)
	case earliest.After(month):
		err = fmt.Errorf("%s is closed, so terms can change from %s at the earliest", a.lastClosed, earliest)
	case month.After(latest):
		err = fmt.Errorf("terms can begin in %s at the latest", latest)
	}
	for _, t := range a.schedule {
		if t.From == month {
			found = &t
		}
	}
	return found, refusal.Conflict.Wrap(wire.At("from", err))
}

// SetTerms adds terms, or replaces those that begin with the same month. A merchant's earliest terms begin its invoices.
func (is Invoices) SetTerms(ctx context.Context, by auditlog.Author, merchant ids.Merchant, t DatedTerms) error {
	if err := t.check(); err != nil {
		return refusal.Invalid.Wrap(err)
	}
	return is.change(ctx, by, merchant, func(_ context.Context, tx *db.Tx, a account) error {
		before, err := a.termsFrom(t.From)
		if err != nil || (before != nil && *before == t) {
			return err
		}
		tx.Upsert(`billing_terms (merchant_id, month, terms)`, `terms = new.terms`, merchant, t.From, db.JSON(&t.Terms))
		return auditlog.Append(tx, by, ActionTermsSet, catalog.MerchantTarget(merchant), before, t)
	})
}

// WithdrawTerms removes the terms that begin with a month, if there are any, so that those before them go on.
func (is Invoices) WithdrawTerms(ctx context.Context, by auditlog.Author, merchant ids.Merchant, from Month) error {
	return is.change(ctx, by, merchant, func(_ context.Context, tx *db.Tx, a account) error {
		before, err := a.termsFrom(from)
		if err != nil || before == nil {
			return err
		}
		tx.Write(`DELETE FROM billing_terms WHERE merchant_id = ? AND month = ?`, merchant, from)
		return auditlog.Append(tx, by, ActionTermsWithdrawn, catalog.MerchantTarget(merchant), before, auditlog.Nothing)
	})
}
