package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// logged is a tournament in the audit log.
type logged struct {
	Status   Status    `json:"status"`
	EndsAt   time.Time `json:"endsAt"`
	Entrants int64     `json:"entrants"`
	Winners  int       `json:"winners,omitzero"`
}

func (t *row) logged() logged {
	return logged{Status: t.phase(), EndsAt: t.window.To, Entrants: t.entrants}
}

// Cancel ends a tournament without prizes, unless it has been settled.
func (ts *Tournaments) Cancel(ctx context.Context, by auditlog.Author, id ID) error {
	err := ts.with(ctx, id, func(ctx context.Context, tx *db.Tx, t *row) error {
		won, err := t.end(ctx, tx, Cancelled, `status IN ('scheduled', 'running')`)
		if err != nil {
			return err
		}
		if !won {
			return refusal.Conflict.Errorf("tournament %d is already %s", id, t.status)
		}
		before := t.logged()
		t.status, t.dueAt = Cancelled, new(promo.AtOnce(t.now)) // So that its workflow wakes, and ends.
		t.save(tx)
		return auditlog.Append(tx, by, ActionCancelled, Target(id), before, t.logged())
	})
	if err != nil {
		return fmt.Errorf("cancel tournament %d: %w", id, err)
	}
	return nil
}
