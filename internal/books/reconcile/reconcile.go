// Package reconcile holds a merchant's list of transfers against ours.
//
// Rows are matched by id, whatever their dates, so no clock or time zone can
// make a row extra or different. The period decides one thing only: which of
// our transfers the file should have had.
//
// Rows and findings wait in a spool. Memory has only a few numbers for each row.
package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Options say whose file it is, and what it is meant to cover.
type Options struct {
	Merchant ids.Merchant
	// Currencies are the merchant's, each of which gets a total.
	Currencies []string
	// Only, if set, is the one currency whose transfers the file should have had.
	Only string
	// From and To default to the file's first and last day.
	From, To Bound
	// Zone is the one that the file was read with, if any.
	Zone *time.Location
}

const rowsPerQuery = 500

// comparison is one run.
type comparison struct {
	Result
	file   *sheet.Sheet
	listed index
	only   string
	timing
	undone
	// toldOfAlteredPlayers keeps that note to one.
	toldOfAlteredPlayers bool
}

// Run compares a file with one consistent view of our transfers. It changes nothing.
func Run(ctx context.Context, database *db.DB, file *sheet.Sheet, o Options) (Result, error) {
	c := &comparison{Result: newResult(file, o.Currencies), file: file, only: o.Only, listed: make(index, 0, file.Rows.Len())}
	err := file.Rows.Each(func(row sheet.Row) error {
		c.listed.add(&row)
		c.noteDate(&row)
		return ctx.Err()
	})
	if err = cmp.Or(err, c.checkDates(o)); err != nil {
		return c.Result, err
	}
	c.listed.sort()
	order := c.listed.grouped()
	err = database.Snapshot(ctx, func(r db.Reader) error {
		books := books{r, o.Merchant}
		if err := c.placeListed(ctx, books, order); err != nil {
			return err
		}
		if err := c.placeEmptyRollbacks(); err != nil {
			return err
		}
		if err := c.settlePeriod(o); err != nil {
			return err
		}
		return books.during(ctx, c.Period.From.Add(-c.margin), c.Period.To.Add(c.margin), c.placeUnlisted)
	})
	c.noteUnlistedCurrencies()
	return c.Result, err
}

// placeListed judges the file's rows, in an order that has those of one id together.
func (c *comparison) placeListed(ctx context.Context, books books, order []int32) error {
	// These wait for a row of another id, which may come only with the next query.
	var ours *Transfer
	var theirs []*sheet.Row
	for numbers := range slices.Chunk(order, rowsPerQuery) {
		rows := make([]*sheet.Row, len(numbers))
		for i, number := range numbers {
			row, err := c.file.Rows.At(int(number))
			if rows[i] = &row; err != nil {
				return err
			}
		}
		found, err := books.named(ctx, rows)
		if err != nil {
			return err
		}
		for i, row := range rows {
			if ours != nil && ours.ID != row.ID {
				if err := c.compare(ours, theirs); err != nil {
					return err
				}
				theirs = nil
			}
			ours = found[row.ID]
			if c.totalTheirs(row, ours); ours != nil {
				theirs = append(theirs, row)
				c.noteGap(numbers[i], row, ours)
			} else if err := c.placeUnknown(row); err != nil {
				return err
			}
		}
	}
	if ours == nil {
		return nil
	}
	return c.compare(ours, theirs)
}

// placeUnlisted judges one of our transfers by its absence from the file.
func (c *comparison) placeUnlisted(t *Transfer) (err error) {
	switch {
	case c.listed.has(t.ID), c.only != "" && t.Currency != c.only:
	case t.FinishedAt == nil:
		err = c.InFlight.Add(Finding{ID: t.ID, Ours: t})
	case t.Status != cashier.TransferDone || t.Amount == 0: // No money moved, so a merchant need not list it.
	case t.Kind == cashier.Rollback && !c.charged[t.Bet]:
	case c.surelyWithin(t):
		note := c.beyondRows(t)
		c.missingBeyondRows = c.missingBeyondRows || note != ""
		c.totalOurs(t)
		err = c.Missing.Add(Finding{ID: t.ID, Ours: t, Note: note})
	default:
		err = c.AtEdge.Add(Finding{ID: t.ID, Ours: t, Note: c.whichEdge(t)})
	}
	if c.Missing.Len()+c.AtEdge.Len()+c.InFlight.Len() > sheet.MaxRows {
		return fmt.Errorf("more than %d of our transfers in the period are not in the file: check --merchant, or narrow --from and --to", sheet.MaxRows)
	}
	return err
}
