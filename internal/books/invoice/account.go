package invoice

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

var errTestMerchant = refusal.Conflict.Errorf("a test merchant is never invoiced")

// account is how far a merchant's invoices have come.
type account struct {
	catalog.Merchant
	clock             report.Clock
	added, lastClosed Month
	// schedule has the earliest first.
	schedule []DatedTerms
}

func readAccount(ctx context.Context, r db.Reader, owner catalog.Merchant) (account, error) {
	a, err := db.One(ctx, r, func(a *account) []any { return []any{&a.added, &a.lastClosed} },
		`SELECT created_at, (SELECT MAX(month) FROM invoice WHERE merchant_id = ?) FROM merchant WHERE id = ?`, owner.ID, owner.ID)
	if err == nil {
		a.schedule, err = db.All(ctx, r, func(t *DatedTerms) []any { return []any{&t.From, db.JSON(&t.Terms)} },
			`SELECT month, terms FROM billing_terms WHERE merchant_id = ? ORDER BY month`, owner.ID)
	}
	if err == nil {
		a.clock, err = report.ReadClock(ctx, r)
	}
	if err != nil {
		return a, fmt.Errorf("read the billing of merchant %d: %w", owner.ID, err)
	}
	a.Merchant = owner
	return a, nil
}

func (a account) thisMonth() Month { return MonthOf(a.clock.Now) }

// next returns the month to close next. The merchant must have terms.
func (a account) next() Month {
	if a.lastClosed.IsZero() {
		return a.schedule[0].From
	}
	return a.lastClosed.Add(1)
}

func (a account) termsFor(month Month) (terms Terms) {
	for _, t := range a.schedule {
		if !t.From.After(month) {
			terms = t.Terms
		}
	}
	return terms
}

// checkOpen refuses a month, of those without an invoice, that cannot have a preview either.
func (a account) checkOpen(month Month) error {
	switch {
	case a.Test:
		return errTestMerchant
	case len(a.schedule) == 0:
		return refusal.Conflict.Errorf("the merchant has no billing terms: set them first")
	case a.schedule[0].From.After(month):
		return refusal.Conflict.Errorf("the merchant's billing terms begin with %s, so %s is not invoiced", a.schedule[0].From, month)
	case month.After(a.thisMonth()):
		return refusal.Conflict.Errorf("%s has not begun", month)
	}
	return nil
}

// obstacle says why an open month cannot be closed now, or returns "".
func (a account) obstacle(month Month) string {
	switch {
	case !a.thisMonth().After(month):
		return fmt.Sprintf("%s is not over", month)
	case !a.clock.IsFinal(month.days().Last):
		return fmt.Sprintf("%s is still being counted, which takes a minute after midnight if a worker is running", month)
	case len(a.schedule) > 0 && month.After(a.next()):
		return fmt.Sprintf("%s must be closed first", a.next())
	}
	return ""
}

// Summary is what a list shows of an Invoice.
type Summary struct {
	Number   string       `json:"number"`
	Merchant ids.Merchant `json:"merchantId"`
	Month    Month        `json:"month"`
	ClosedAt time.Time    `json:"closedAt"`
	Sections []Due        `json:"sections"`
}

// Due is what such a list shows of a Section.
type Due struct {
	Currency string       `json:"currency"`
	Decimals int          `json:"decimals"`
	Due      money.Amount `json:"due"`
}

// List returns a merchant's invoices, newest first.
func (is Invoices) List(ctx context.Context, merchant ids.Merchant) ([]Summary, error) {
	return list(ctx, is.Reports.DB, merchant)
}

func list(ctx context.Context, r db.Reader, merchant ids.Merchant) ([]Summary, error) {
	all, err := db.All(ctx, r, document[Summary], `SELECT document FROM invoice FORCE INDEX (PRIMARY) WHERE merchant_id = ? ORDER BY month DESC`, merchant)
	if err != nil {
		return nil, fmt.Errorf("list the invoices of merchant %d: %w", merchant, err)
	}
	return all, nil
}

// Billing is a merchant's terms and invoices. Each list has the newest first.
type Billing struct {
	Terms    []DatedTerms `json:"terms"`
	Invoices []Summary    `json:"invoices"`
	// Open are the months that have terms and have begun, but have no invoice.
	Open []Month `json:"open"`
	// Changeable are the months from which terms can be set or withdrawn.
	Changeable []Month `json:"changeable"`
	ThisMonth  Month   `json:"thisMonth"`
}

// Billing returns a merchant's.
func (is Invoices) Billing(ctx context.Context, merchant ids.Merchant) (b Billing, err error) {
	owner, err := is.Reports.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return b, err
	}
	err = is.Reports.DB.Snapshot(ctx, func(snapshot db.Reader) error {
		a, err := readAccount(ctx, snapshot, owner)
		if err != nil {
			return err
		}
		b.ThisMonth = a.thisMonth()
		for i := range a.schedule {
			b.Terms = append(b.Terms, a.schedule[len(a.schedule)-1-i])
		}
		for earliest, m := a.changeable(); !a.Test && !earliest.After(m); m = m.Add(-1) {
			b.Changeable = append(b.Changeable, m)
			if a.checkOpen(m) == nil {
				b.Open = append(b.Open, m)
			}
		}
		b.Invoices, err = list(ctx, snapshot, merchant)
		return err
	})
	return b, err
}
