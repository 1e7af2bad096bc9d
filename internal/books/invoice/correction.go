package invoice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	maxNote = 200
	// maxCorrections of the largest amount still have a sum that an Amount holds.
	maxCorrections = 100
)

// Correction is a line by which staff put a closed invoice right, as when it had the wrong terms. A corrected bet needs none.
type Correction struct {
	Corrects Month  `json:"corrects"`
	Currency string `json:"currency"`
	// Amount is added to what the merchant owes.
	Amount money.Amount `json:"amount"`
	// Note is for the merchant to read.
	Note string `json:"note"`
}

const correctionColumns = `corrects, currency, amount, note`

func correctionFields(c *Correction) []any {
	return []any{&c.Corrects, &c.Currency, &c.Amount, &c.Note}
}

func (c Correction) check() error {
	if c.Amount == 0 {
		return wire.At("amount", errors.New("amount cannot be 0"))
	}
	return cmp.Or(wire.CheckRange("amount", c.Amount, -money.Max, money.Max), wire.CheckLength("note", c.Note, 1, maxNote))
}

// Correct puts a correction on the next invoice, once for each key, and returns that invoice's month.
func (is Invoices) Correct(ctx context.Context, by auditlog.Author, key string, merchant ids.Merchant, c Correction) (on Month, err error) {
	c.Note = strings.TrimSpace(c.Note)
	if err := cmp.Or(wire.CheckLength("key", key, 1, 64), c.check()); err != nil {
		return on, refusal.Invalid.Wrap(err)
	}
	err = is.change(ctx, by, merchant, func(ctx context.Context, tx *db.Tx, a account) error {
		earlier, err := db.One(ctx, tx, func(c *Correction) []any { return append(correctionFields(c), &on) },
			`SELECT `+correctionColumns+`, month FROM invoice_correction WHERE merchant_id = ? AND request_key = ?`, merchant, key)
		if err == nil && earlier != c {
			return refusal.Conflict.Errorf("that key was used for another correction")
		}
		if !db.IsMissing(err) {
			return err
		}
		on, err = addCorrection(ctx, tx, a, key, c)
		if err != nil {
			return err
		}
		return auditlog.Append(tx, by, ActionCorrected, catalog.MerchantTarget(merchant), auditlog.Nothing, c)
	})
	return on, err
}

func addCorrection(ctx context.Context, tx *db.Tx, a account, key string, c Correction) (on Month, _ error) {
	wrong, err := readClosed(ctx, tx, a.ID, c.Corrects)
	if err != nil {
		return on, err
	}
	if indexOf(wrong.Sections, c.Currency) < 0 {
		return on, refusal.Invalid.Wrap(wire.At("currency", fmt.Errorf("the invoice for %s has nothing in %.32q", c.Corrects, c.Currency)))
	}
	on = a.next()
	others, err := readCorrections(ctx, tx, a.ID, on)
	if err != nil {
		return on, err
	}
	if len(others) >= maxCorrections {
		return on, refusal.Conflict.Errorf("an invoice can carry at most %d corrections", maxCorrections)
	}
	tx.Insert(`invoice_correction (merchant_id, month, number, request_key, `+correctionColumns+`)`,
		a.ID, on, len(others)+1, key, c.Corrects, c.Currency, c.Amount, c.Note)
	return on, nil
}

func readCorrections(ctx context.Context, r db.Reader, merchant ids.Merchant, on Month) ([]Correction, error) {
	all, err := db.All(ctx, r, correctionFields,
		`SELECT `+correctionColumns+` FROM invoice_correction WHERE merchant_id = ? AND month = ? ORDER BY number`, merchant, on)
	if err != nil {
		return nil, fmt.Errorf("read the corrections of merchant %d: %w", merchant, err)
	}
	return all, nil
}
