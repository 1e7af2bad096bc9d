package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// secondWithin is how long a request to settle early waits for a second.
const secondWithin = time.Hour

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
//
// Whoever chooses the moment chooses the winner. So with a first prize above what one
// person may give, the window closes only when a second has asked too.
func (ts *Tournaments) AskToSettle(ctx context.Context, by auditlog.Author, id ID, approvalLimit money.Amount) error {
	var before, after logged
	err := ts.with(ctx, id, func(ctx context.Context, tx *db.Tx, t *row) error {
		seconded, err := auditlog.ByAnother(ctx, tx, by, ActionSettleAsked, Target(id), secondWithin)
		if err != nil {
			return err
		}
		if before = t.logged(); before.Status == Running && (seconded || t.plan.PrizeAt(1) <= approvalLimit) {
			t.window.To = t.now
		}
		after = t.logged()
		if t.phase() == Closing {
			t.dueAt = new(promo.AtOnce(t.now))
			t.save(tx)
		}
		return auditlog.Append(tx, by, ActionSettleAsked, Target(id), before, after)
	})
	if err != nil {
		return fmt.Errorf("ask to settle tournament %d: %w", id, err)
	}
	switch after.Status {
	case Closing:
		return nil
	case Running:
		return refusal.Conflict.Errorf("its first prize is above the approval limit, so it ends early only if somebody else also asks within an hour")
	}
	return refusal.Conflict.Errorf("tournament %d is %s", id, after.Status)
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
