package reconcile

import (
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// undone is for the bets that were rolled back. Only the merchant knows whether it had booked one, so its file may have
// both the bet and the rollback, or neither, or a rollback that moved nothing. What it must not have is the bet alone.
type undone struct {
	charged map[ids.Transfer]bool // The bets that the file has as done.
	empty   []emptyRollback
}

// emptyRollback waits until it is known whether its bet was charged.
type emptyRollback struct {
	ours *Transfer
	row  *sheet.Row
	rows []*sheet.Row
}

// isUndone reports whether there is a transfer, and it is one of such a pair. Neither has a part in the totals.
func (t *Transfer) isUndone() bool {
	return t != nil && (t.Kind == cashier.Rollback || t.Status == cashier.TransferRolledBack)
}

// noteUndone reports whether it has kept the rows for later.
func (u *undone) noteUndone(ours *Transfer, row *sheet.Row, rows []*sheet.Row) bool {
	moved := row.Status != sheet.Failed && row.Amount != 0
	if ours.Status == cashier.TransferRolledBack && moved {
		if u.charged == nil {
			u.charged = map[ids.Transfer]bool{}
		}
		u.charged[ours.ID] = true
	}
	if ours.Kind != cashier.Rollback || ours.FinishedAt == nil || moved {
		return false
	}
	u.empty = append(u.empty, emptyRollback{ours, row, rows})
	return true
}

func (c *comparison) placeEmptyRollbacks() error {
	for _, r := range c.empty {
		if !c.charged[r.ours.Bet] {
			c.Agreed += len(r.rows)
		} else if err := c.judge(r.ours, r.row, r.rows, 1); err != nil {
			return err
		}
	}
	return nil
}
