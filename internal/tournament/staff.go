package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/auditlog"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/refusal"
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

// AskToSettle closes a running tournament's window now, and has its workflow go on
// at once. The request goes into the audit log even when it is refused, or changes nothing.
func (ts *Tournaments) AskToSettle(ctx context.Context, by auditlog.Author, id ids.Tournament) error {
	var before logged
	err := ts.with(ctx, id, func(_ context.Context, tx *db.Tx, t *row) error {
		if before = t.logged(); before.Status == Running {
			t.window.To = t.now
		}
		if t.phase() == Closing {
			t.dueAt = new(promo.AtOnce(t.now))
			t.save(tx)
		}
		return auditlog.Append(tx, by, auditlog.SettleAsked, Target(id), before, t.logged())
	})
	if err != nil {
		return fmt.Errorf("ask to settle tournament %d: %w", id, err)
	}
	if before.Status != Running && before.Status != Closing {
		return refusal.Conflict.Errorf("tournament %d is %s", id, before.Status)
	}
	return nil
}

// Cancel ends a tournament without prizes, unless it has been settled.
func (ts *Tournaments) Cancel(ctx context.Context, by auditlog.Author, id ids.Tournament) error {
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
		return auditlog.Append(tx, by, auditlog.TournamentCancelled, Target(id), before, t.logged())
	})
	if err != nil {
		return fmt.Errorf("cancel tournament %d: %w", id, err)
	}
	return nil
}
