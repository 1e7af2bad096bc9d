package walletcall

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// ErrHeld is why no call is made during a hold.
var ErrHeld = errors.New("an operator is holding all transfers")

// SetHold stops or resumes every call, and every admission, on all servers.
// It is for books that cannot be trusted. A restore has a hold of its own, on each merchant.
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

// Held reports whether SetHold has stopped them.
func Held(ctx context.Context, r db.Reader) (bool, error) {
	held, err := db.One(ctx, r, db.Value[bool], `SELECT transfers_held FROM deployment`)
	if err != nil {
		return false, fmt.Errorf("read the hold on transfers: %w", err)
	}
	return held, nil
}
