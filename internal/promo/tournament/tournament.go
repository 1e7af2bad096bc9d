// Package tournament ranks a merchant's players over a window, and pays the best of them.
//
// It is safe because the tournament's row lock orders every change; the final
// ranking is read from MySQL alone; and the one conditional update that settles it
// shares its transaction with the payments, whose keys MySQL accepts only once.
// Redis holds a copy of the ranking for players to watch.
package tournament

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Tournaments runs them. Set its fields before use.
type Tournaments struct {
	DB       *db.DB
	Redis    *redis.Client
	Cashier  *cashier.Cashier
	Notifier promo.Notifier
	// CommitMargin is usually promo.CommitMargin.
	CommitMargin time.Duration

	announced map[ID]revision // Only Follow uses it.
}

// Status is where a tournament stands.
type Status string

// The statuses. MySQL has Closing as Running.
const (
	Scheduled Status = "scheduled"
	Running   Status = "running"
	Closing   Status = "closing" // Its window is over, and its last rounds are being counted.
	Settled   Status = "settled"
	Cancelled Status = "cancelled"
)

// row is a tournament as it is stored, and MySQL's time once it had been read.
type row struct {
	id                ID
	uuid              string
	plan              Plan
	status            Status
	window            promo.Window
	counted           bool
	entrants, version int64
	dueAt             *time.Time
	shownUntil, now   time.Time
}

const selectRow = `
	SELECT id, uuid, merchant_id, currency, plan, status, starts_at, ends_at, feed_cursor, sealed_at, counted, entrants, version, due_at, shown_until, NOW(6)
	FROM tournament `

func rowFields(t *row) []any {
	w := &t.window
	return []any{
		&t.id, &t.uuid, &w.Merchant, &w.Currency, db.JSON(&t.plan), &t.status, &w.From, &w.To, &w.Cursor, &w.SealedAt,
		&t.counted, &t.entrants, &t.version, &t.dueAt, &t.shownUntil, &t.now,
	}
}

func readRows(ctx context.Context, r db.Reader, rest string, args ...any) ([]*row, error) {
	var rows []*row
	err := db.Each(ctx, r, rowFields, func(t *row) error {
		t.window.Games, t.window.LeastBet, t.window.Grace = t.plan.Games, t.plan.LeastBet, time.Duration(t.plan.GraceSeconds)*time.Second
		rows = append(rows, t)
		return nil
	}, selectRow+rest, args...)
	if err != nil {
		return nil, fmt.Errorf("read tournaments: %w", err)
	}
	return rows, nil
}

func find(ctx context.Context, r db.Reader, id ID, lock string) (*row, error) {
	rows, err := readRows(ctx, r, `WHERE id = ? `+lock, id)
	if err == nil && len(rows) == 0 {
		err = errNoTournament(id)
	}
	if err != nil {
		return nil, err
	}
	return rows[0], nil
}

func errNoTournament(id ID) error {
	return refusal.NotFound.Errorf("tournament %d was %w", id, db.ErrMissing)
}

// with runs one step under a tournament's lock.
func (ts *Tournaments) with(ctx context.Context, id ID, step func(context.Context, *db.Tx, *row) error) error {
	return ts.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		t, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		return step(ctx, tx, t)
	})
}

func lock(ctx context.Context, tx *db.Tx, id ID) (*row, error) {
	t, err := find(ctx, tx, id, `FOR UPDATE`)
	if err != nil {
		return nil, err
	}
	// Read again, since the wait for the lock may have outlasted the window.
	t.now, err = db.Now(ctx, tx)
	return t, err
}

// save queues all of the row that can change, but for its status.
func (t *row) save(tx *db.Tx) {
	tx.Write(`UPDATE tournament SET ends_at = ?, feed_cursor = ?, sealed_at = ?, counted = ?, entrants = ?, version = ?, due_at = ? WHERE id = ?`,
		t.window.To, t.window.Cursor, t.window.SealedAt, t.counted, t.entrants, t.version, t.dueAt, t.id)
}

func (t *row) over() bool { return t.status == Settled || t.status == Cancelled }

// phase goes by the clock, so that a workflow which is late changes nothing for players.
func (t *row) phase() Status {
	switch {
	case t.over():
		return t.status
	case t.now.Before(t.window.From):
		return Scheduled
	case t.now.Before(t.window.To):
		return Running
	}
	return Closing
}

// Target names a tournament in the audit log.
func Target(id ID) string { return auditlog.Target("tournament", id) }
