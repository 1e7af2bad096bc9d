package bet

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// DebtPolicy is what becomes of the part of a reversal that a wallet could not pay.
type DebtPolicy string

// The policies.
const (
	ReviewDebts  DebtPolicy = "review"  // Staff record that the merchant collected it, or write it off.
	RecoverDebts DebtPolicy = "recover" // It is also taken from later returns and deposits.
)

// Terms are those on which a merchant has the book.
type Terms struct {
	// Enabled lets its players in, and lets them bet. Bets that are placed settle either way.
	Enabled bool `json:"enabled"`
	// Acceptance is who decides new bets.
	Acceptance Decider    `json:"acceptance"`
	DebtPolicy DebtPolicy `json:"debtPolicy"`
}

// These read the terms of merchant m.
const (
	termsColumns = `IFNULL(t.enabled, FALSE), IFNULL(t.acceptance, 'local'), IFNULL(t.debt_policy, 'review')`
	joinTerms    = ` LEFT JOIN sport_merchant t FORCE INDEX (PRIMARY) ON t.merchant_id = m.id `
)

func termsFields(t *Terms) []any { return []any{&t.Enabled, &t.Acceptance, &t.DebtPolicy} }

func readTerms(ctx context.Context, r db.Reader, merchant ids.Merchant) (Terms, error) {
	t, err := db.One(ctx, r, termsFields, `SELECT `+termsColumns+` FROM merchant m`+joinTerms+`WHERE m.id = ?`, merchant)
	if db.IsMissing(err) {
		return t, refusal.NotFound.Errorf("merchant %d was %w", merchant, catalog.ErrNotFound)
	}
	if err != nil {
		return t, fmt.Errorf("read the terms of merchant %d: %w", merchant, err)
	}
	return t, nil
}

// Terms returns a merchant's.
func (bs *Bets) Terms(ctx context.Context, merchant ids.Merchant) (Terms, error) {
	return readTerms(ctx, bs.DB, merchant)
}

// EditTerms changes them, and returns how they then stand.
func (bs *Bets) EditTerms(ctx context.Context, by auditlog.Author, merchant ids.Merchant, change func(*Terms) error) (t Terms, err error) {
	err = bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := catalog.CheckExist(ctx, tx, merchant); err != nil {
			return err
		}
		tx.Write(`INSERT INTO sport_merchant (merchant_id) VALUES (?) ON DUPLICATE KEY UPDATE merchant_id = merchant_id`, merchant) // For its lock.
		before, err := readTerms(ctx, tx, merchant)
		if err != nil {
			return err
		}
		t = before
		if err := change(&t); err != nil || t == before {
			return refusal.Invalid.Wrap(err)
		}
		switch {
		case t.Acceptance != Local && t.Acceptance != Provider:
			return refusal.Invalid.Errorf("acceptance must be %s or %s", Local, Provider)
		case t.DebtPolicy != ReviewDebts && t.DebtPolicy != RecoverDebts:
			return refusal.Invalid.Errorf("debtPolicy must be %s or %s", ReviewDebts, RecoverDebts)
		case t.Acceptance == Provider && before.Acceptance != Provider && bs.Provider.URL == "":
			return refusal.Conflict.Errorf("acceptance cannot be %s while SLOTD_SPORTS_TICKET_URL is not set", Provider)
		}
		tx.Write(`UPDATE sport_merchant SET enabled = ?, acceptance = ?, debt_policy = ? WHERE merchant_id = ?`, t.Enabled, t.Acceptance, t.DebtPolicy, merchant)
		return auditlog.Append(tx, by, ActionTermsChanged, catalog.MerchantTarget(merchant), before, t)
	})
	if err != nil {
		return t, fmt.Errorf("change the terms of merchant %d: %w", merchant, err)
	}
	return t, nil
}
