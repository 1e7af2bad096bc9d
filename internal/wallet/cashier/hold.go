package cashier

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// SetHold stops or resumes every transfer, and every admission, on all servers.
// It is for a restored database, whose balances may be older than the merchants'.
// It reports whether that changed anything.
func SetHold(ctx context.Context, database *db.DB, held bool, author auditlog.Author) (changed bool, err error) {
	if err := author.Check(); err != nil {
		return false, err
	}
	err = database.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		was, err := db.One(ctx, tx, db.Value[bool], `SELECT transfers_held FROM deployment FOR UPDATE`)
		if changed = was != held; err != nil || !changed {
			return err
		}
		tx.Write(`UPDATE deployment SET transfers_held = ?`, held)
		action := auditlog.Released
		if held {
			action = auditlog.Held
		}
		return auditlog.Append(tx, author, action, "deployment", was, held)
	})
	if err != nil {
		return false, fmt.Errorf("change the hold on transfers: %w", err)
	}
	return changed, nil
}

// TransfersHeld reports whether SetHold has stopped them.
func TransfersHeld(ctx context.Context, r db.Reader) (bool, error) {
	held, err := db.One(ctx, r, db.Value[bool], `SELECT transfers_held FROM deployment`)
	if err != nil {
		return false, fmt.Errorf("read the hold on transfers: %w", err)
	}
	return held, nil
}

// holdForReconciling also stops trusting "new": the merchant may have heard of
// the transfer after the backup was taken, so it must not be failed without a call.
func (l locked) holdForReconciling(t *Transfer, to merchant.Wallet) {
	t.send(to)
	l.holdBack(t, "an operator is holding all transfers")
}
