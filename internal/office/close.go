package office

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// CloseObsolete closes the waiting requests that should never be carried out, so that nobody has to weigh them.
func (o *Office) CloseObsolete(ctx context.Context) (failures error) {
	for before := int64(0); ; {
		page, err := o.Requests(ctx, true, before)
		if err != nil {
			return errors.Join(failures, err)
		}
		for _, r := range page.Items {
			// A first look without the lock, since most go on waiting.
			why, err := o.whyObsolete(ctx, o.DB, r)
			if why != "" {
				err = o.closeIfObsolete(ctx, r.ID)
			}
			failures = errors.Join(failures, err)
		}
		if before = page.Next; before == 0 {
			return failures
		}
	}
}

func (o *Office) closeIfObsolete(ctx context.Context, id int64) error {
	err := o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		r, err := lockRequest(ctx, tx, id)
		if err != nil || r.Status != Waiting {
			return err
		}
		why, err := o.whyObsolete(ctx, tx, r)
		if err != nil || why == "" {
			return err
		}
		before := r.logged()
		r.Status, r.Decided.Reason = Closed, wire.Clip(why, 1000)
		r.saveDecision(tx)
		return auditlog.Append(tx, auditlog.Author{By: "slotd", Reason: r.Decided.Reason}, auditlog.Closed, r.target(), before, r.logged())
	})
	if err != nil {
		return fmt.Errorf("close request %d: %w", id, err)
	}
	return nil
}

func (o *Office) whyObsolete(ctx context.Context, from db.Reader, r Request) (string, error) {
	// Somebody who has lost the right to ask no longer counts as one of two people.
	if barred, err := staff.Barred(ctx, from, r.Asked.By, staff.Operator); err != nil || barred {
		return reasonIf(barred, "the account of %s may no longer ask for it", r.Asked.By), err
	}
	details, err := o.orderOf(r)
	if err != nil {
		return "", err
	}
	now, err := db.Now(ctx, from)
	if err != nil {
		return "", err
	}
	return details.obsolete(ctx, o, from, r, now)
}

func reasonIf(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// An adjustment stays: even a balance that is too low to take from may come back.
func (*Adjustment) obsolete(context.Context, *Office, db.Reader, Request, time.Time) (string, error) {
	return "", nil
}

func (r *Resolution) obsolete(ctx context.Context, _ *Office, from db.Reader, _ Request, _ time.Time) (string, error) {
	t, err := cashier.LookUpTransfer(ctx, from, r.Transfer)
	return reasonIf(t.Finished(), "the transfer is already %s", t.Status), err
}

func (m *Move) obsolete(ctx context.Context, o *Office, from db.Reader, _ Request, _ time.Time) (string, error) {
	return m.obstacle(ctx, o, from)
}

// superseded reports whether a request's target has been changed since it was made, other than by an
// earlier request. Approving it would undo that later decision unseen.
func (r Request) superseded(ctx context.Context, from db.Reader, change auditlog.Action, target string) (bool, error) {
	changes, err := auditlog.CountSince(ctx, from, change, target, r.At)
	if err != nil || changes == 0 {
		return false, err
	}
	same, args := r.sameSubject()
	byEarlier, err := db.One(ctx, from, db.Value[int], `
		SELECT COUNT(*) FROM staff_request r FORCE INDEX (staff_request_concerns)
		WHERE merchant_id = ? AND uid = 0 AND decided_at > ? AND status = ? AND kind = ? AND id < ?
			AND details->'$.currency' <=> JSON_EXTRACT(?, '$.currency') `+same,
		append([]any{r.Concerns.Merchant, r.At, Done, r.Kind, r.ID, string(r.Details)}, args...)...)
	return changes > byEarlier, err
}

func (m *NewMath) obsolete(ctx context.Context, _ *Office, from db.Reader, r Request, _ time.Time) (string, error) {
	if r.Findings != nil && len(r.Findings.Faults) > 0 {
		return "this math failed its simulation: " + r.Findings.Faults[0], nil
	}
	changed, err := r.superseded(ctx, from, auditlog.MathChanged, catalog.GameTarget(m.Game))
	return reasonIf(changed, "the game's math has changed since it was uploaded"), err
}
