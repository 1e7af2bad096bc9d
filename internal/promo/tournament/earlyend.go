package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const earlyEndKind = "early_end"

// secondWithin is how long an EarlyEnd waits. After that the ranking is no longer the one that its asker saw.
const secondWithin = time.Hour

// EarlyEnd is a request to close a running tournament's window now.
type EarlyEnd struct {
	Tournament ID           `json:"tournamentId"`
	Merchant   ids.Merchant `json:"merchantId"`
	Currency   string       `json:"currency"`
	Name       string       `json:"name"`
	FirstPrize money.Amount `json:"firstPrize"`
}

// NeedsSecondError is the refusal of a tournament that one person may not end. It holds what to ask a second for.
type NeedsSecondError struct{ EarlyEnd }

func (NeedsSecondError) Error() string {
	return "its first prize is above the approval limit, so it ends early only if somebody else also asks within an hour"
}

// AskToSettle closes a running tournament's window now, and has its workflow go on
// at once. The request goes into the audit log even when it is refused, or changes nothing.
//
// Whoever chooses the moment chooses the winner. So with a first prize above what one
// person may give, it returns a NeedsSecondError. That limit is given in the deployment's first currency.
func (ts *Tournaments) AskToSettle(ctx context.Context, by auditlog.Author, id ID, approvalLimit money.Amount) error {
	var status Status
	var end EarlyEnd
	err := ts.with(ctx, id, func(ctx context.Context, tx *db.Tx, t *row) error {
		end = EarlyEnd{id, t.window.Merchant, t.window.Currency, t.plan.Name, t.plan.PrizeAt(1)}
		needsSecond, err := end.gains().Above(ctx, tx, approvalLimit)
		if err != nil {
			return err
		}
		err = t.askToSettle(tx, by, !needsSecond)
		status = t.phase()
		return err
	})
	if err != nil {
		return fmt.Errorf("ask to settle tournament %d: %w", id, err)
	}
	switch status {
	case Closing:
		return nil
	case Running:
		return refusal.Conflict.Wrap(NeedsSecondError{end})
	}
	return refusal.Conflict.Errorf("tournament %d is %s", id, status)
}

func (t *row) askToSettle(tx *db.Tx, by auditlog.Author, mayClose bool) error {
	before := t.logged()
	if before.Status == Running && mayClose {
		t.window.To = t.now
	}
	if t.phase() == Closing {
		t.dueAt = new(promo.AtOnce(t.now))
		t.save(tx)
	}
	return auditlog.Append(tx, by, ActionSettleAsked, Target(t.id), before, t.logged())
}

// About implements feature.Change.
func (e EarlyEnd) About() (string, ids.Merchant) { return earlyEndKind, e.Merchant }

// Validate implements feature.Change.
func (e EarlyEnd) Validate(ctx context.Context, tx *db.Tx) (feature.Gains, error) {
	_, err := e.lockRunning(ctx, tx)
	return e.gains(), err
}

func (e EarlyEnd) gains() feature.Gains { return feature.Gains{e.Currency: e.FirstPrize} }

// Execute implements feature.Change.
func (e EarlyEnd) Execute(ctx context.Context, tx *db.Tx, by auditlog.Author) error {
	t, err := e.lockRunning(ctx, tx)
	if err != nil {
		return err
	}
	return t.askToSettle(tx, by, true)
}

func (e EarlyEnd) lockRunning(ctx context.Context, tx *db.Tx) (*row, error) {
	t, err := lock(ctx, tx, e.Tournament)
	if err == nil && t.phase() != Running {
		err = refusal.Conflict.Errorf("tournament %d is %s", t.id, t.phase())
	}
	return t, err
}

// Obsolete implements feature.Change.
func (e EarlyEnd) Obsolete(ctx context.Context, r db.Reader, w feature.Waiting) (string, error) {
	t, err := find(ctx, r, e.Tournament, "")
	switch {
	case err != nil:
		return "", err
	case t.phase() != Running:
		return fmt.Sprint("the tournament is already ", t.phase()), nil
	case w.Now.Sub(w.Since) >= secondWithin:
		return "nobody approved it within an hour", nil
	}
	return "", nil
}
