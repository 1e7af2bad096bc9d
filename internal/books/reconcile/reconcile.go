// Package reconcile holds a merchant's list of transfers against ours.
//
// Rows are matched by id, whatever their dates, so no clock or time zone can
// make a row extra or different. The period decides one thing only: which of
// our transfers the file should have had.
package reconcile

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Options say whose file it is, and what it is meant to cover.
type Options struct {
	Merchant ids.Merchant
	// From and To default to the file's first and last day.
	From, To Bound
	// Zone is the one that the file was read with, if any.
	Zone *time.Location
}

// comparison is one run.
type comparison struct {
	Result
	file *sheet.Sheet
	// theirs has the rows of each id, and listed the ids in the file's order.
	theirs map[ids.Transfer][]*sheet.Row
	listed []ids.Transfer
	ours   map[ids.Transfer]*Transfer
	timing
}

// Run compares a file with one consistent view of our transfers. It changes nothing.
func Run(ctx context.Context, database *db.DB, file *sheet.Sheet, o Options) (Result, error) {
	c := &comparison{file: file, theirs: map[ids.Transfer][]*sheet.Row{}}
	c.Reading, c.Skipped, c.Rows = file.Reading, file.Skipped, len(file.Rows)
	for i := range file.Rows {
		row := &file.Rows[i]
		if c.theirs[row.ID] == nil {
			c.listed = append(c.listed, row.ID)
		}
		c.theirs[row.ID] = append(c.theirs[row.ID], row)
	}
	err := database.Snapshot(ctx, func(r db.Reader) (err error) {
		books := books{r, o.Merchant}
		if c.ours, err = books.named(ctx, c.listed); err != nil {
			return err
		}
		if err := c.settlePeriod(o); err != nil {
			return err
		}
		for _, id := range c.listed {
			if err := c.compare(id); err != nil {
				return err
			}
		}
		return books.during(ctx, c.Period.From.Add(-c.margin), c.Period.To.Add(c.margin), c.placeUnlisted)
	})
	return c.Result, err
}

// placeUnlisted judges one of our transfers by its absence from the file.
func (c *comparison) placeUnlisted(t *Transfer) error {
	switch {
	case c.theirs[t.ID] != nil:
	case t.FinishedAt == nil:
		c.InFlight = append(c.InFlight, Finding{ID: t.ID, Ours: t})
	case t.Status != cashier.TransferDone || t.Amount == 0: // No money moved, so a merchant need not list it.
	case c.surelyWithin(t):
		c.Missing = append(c.Missing, Finding{ID: t.ID, Ours: t, Note: c.beyondRows(t)})
	default:
		c.AtEdge = append(c.AtEdge, Finding{ID: t.ID, Ours: t, Note: c.whichEdge(t)})
	}
	if len(c.Missing)+len(c.AtEdge)+len(c.InFlight) > sheet.MaxRows {
		return fmt.Errorf("more than %d of our transfers in the period are not in the file: check --merchant, or narrow --from and --to", sheet.MaxRows)
	}
	return nil
}
