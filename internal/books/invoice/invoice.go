// Package invoice says what a merchant and the house owe each other for a month. It moves no money.
//
// An invoice is worked out from the rollups of days that are final, and is then stored whole, in a table
// that slotd cannot change. Whatever happens later is dated later, and so goes on a later invoice.
// docs/operate/invoices.md works one out.
package invoice

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// The actions in the audit log. Their target is the merchant.
const (
	ActionTermsSet       auditlog.Action = "billing.terms_set"
	ActionTermsWithdrawn auditlog.Action = "billing.terms_withdrawn"
	ActionClosed         auditlog.Action = "invoice.closed"
	ActionCorrected      auditlog.Action = "invoice.corrected"
)

// Invoices keeps merchants' terms and invoices.
type Invoices struct {
	Reports report.Reports
}

// Invoice is one month of a merchant. Each currency is a Section, and nothing sums two of them.
type Invoice struct {
	// Number is made of the merchant and the month, so a database restore cannot give it to another invoice.
	Number   string       `json:"number"`
	Merchant ids.Merchant `json:"merchantId"`
	Name     string       `json:"merchant"`
	Month    Month        `json:"month"`
	Terms    Terms        `json:"terms"`
	Sections []Section    `json:"sections"`
	// Digest stands for all of the above.
	Digest string `json:"digest"`

	// ClosedAt is zero in a preview, whose Obstacle says why it cannot be closed now, if it cannot.
	ClosedAt time.Time `json:"closedAt,omitzero"`
	Obstacle string    `json:"obstacle,omitzero"`
}

var errNotClosed = errors.New("has not been closed")

// Closed returns the invoice of a month that has been closed.
func (is Invoices) Closed(ctx context.Context, merchant ids.Merchant, month Month) (Invoice, error) {
	return readClosed(ctx, is.Reports.DB, merchant, month)
}

func readClosed(ctx context.Context, r db.Reader, merchant ids.Merchant, month Month) (Invoice, error) {
	v, err := db.One(ctx, r, document[Invoice], `SELECT document FROM invoice WHERE merchant_id = ? AND month = ?`, merchant, month)
	if db.IsMissing(err) {
		return v, refusal.NotFound.Errorf("%s %w, so it has no invoice", month, errNotClosed)
	}
	if err != nil {
		return v, fmt.Errorf("read the invoice of merchant %d for %s: %w", merchant, month, err)
	}
	return v, nil
}

func document[T any](v *T) []any { return []any{db.JSON(v)} }

// Preview returns a month's invoice as it would be now, or as it is if it has been closed.
func (is Invoices) Preview(ctx context.Context, merchant ids.Merchant, month Month) (v Invoice, err error) {
	owner, err := is.Reports.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return v, err
	}
	err = is.Reports.DB.Snapshot(ctx, func(snapshot db.Reader) error {
		if v, err = readClosed(ctx, snapshot, merchant, month); !errors.Is(err, errNotClosed) {
			return err
		}
		a, err := readAccount(ctx, snapshot, owner)
		if err != nil {
			return err
		}
		v, err = is.draft(ctx, snapshot, a, month)
		v.Obstacle = a.obstacle(month)
		return err
	})
	return v, err
}

// Close makes a month's invoice, or returns the one that it has. If previewed is the Digest
// of a preview, it refuses to make an invoice that says anything else.
func (is Invoices) Close(ctx context.Context, by auditlog.Author, merchant ids.Merchant, month Month, previewed string) (v Invoice, err error) {
	if err := is.Reports.DB.AwaitCommits(ctx); err != nil {
		return v, err
	}
	err = is.change(ctx, by, merchant, func(ctx context.Context, tx *db.Tx, a account) error {
		if v, err = readClosed(ctx, tx, merchant, month); !errors.Is(err, errNotClosed) {
			return err
		}
		if v, err = is.draft(ctx, tx, a, month); err != nil {
			return err
		}
		if obstacle := a.obstacle(month); obstacle != "" {
			return refusal.Conflict.Errorf("%s", obstacle)
		}
		if previewed != "" && previewed != v.Digest {
			return refusal.Conflict.Errorf("the invoice for %s has changed since that preview: look at it again", month)
		}
		v.ClosedAt = a.clock.Now
		tx.Insert(`invoice (merchant_id, month, document)`, merchant, month, db.JSON(&v))
		return auditlog.Append(tx, by, ActionClosed, catalog.MerchantTarget(merchant), auditlog.Nothing, closing{month, v.Digest})
	})
	return v, err
}

// closing is what the audit log keeps of an invoice.
type closing struct {
	Month  Month  `json:"month"`
	Digest string `json:"digest"`
}

// change runs work while nobody else can change any terms or invoices.
func (is Invoices) change(ctx context.Context, by auditlog.Author, merchant ids.Merchant, work func(context.Context, *db.Tx, account) error) error {
	if err := by.Check(); err != nil {
		return err
	}
	owner, err := is.Reports.Catalog.Merchant(ctx, merchant)
	if err != nil {
		return err
	}
	if owner.Test {
		return errTestMerchant
	}
	return is.Reports.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := tx.LockNamed(ctx, "billing"); err != nil {
			return err
		}
		a, err := readAccount(ctx, tx, owner)
		if err != nil {
			return err
		}
		return work(ctx, tx, a)
	})
}

// draft works out a month that is open. It goes through the open ones before it, for the losses that they leave.
func (is Invoices) draft(ctx context.Context, r db.Reader, a account, month Month) (v Invoice, err error) {
	if err := a.checkOpen(month); err != nil {
		return v, err
	}
	if !a.lastClosed.IsZero() {
		if v, err = readClosed(ctx, r, a.ID, a.lastClosed); err != nil {
			return v, err
		}
	}
	for m := a.next(); !m.After(month); m = m.Add(1) {
		before := v.Sections
		v = Invoice{Number: fmt.Sprint(a.ID, "-", m), Merchant: a.ID, Name: a.Name, Month: m, Terms: a.termsFor(m)}
		if v.Sections, err = is.sections(ctx, r, a, m, before); err != nil {
			return v, err
		}
	}
	content, err := json.Marshal(v)
	v.Digest = fmt.Sprintf("%x", sha256.Sum256(content))
	return v, err
}
