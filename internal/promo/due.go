package promo

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
)

// Urgency picks rows by when their workflow should act.
type Urgency string

// The urgencies.
const (
	Overdue Urgency = `due_at < NOW(6) - INTERVAL 2 SECOND`
	FarOff  Urgency = `due_at > NOW(6) + INTERVAL 10 SECOND`
)

// Due returns the ids of such rows of a table, which has an index on due_at named after it.
func Due[ID ~int64](ctx context.Context, r db.Reader, table string, when Urgency, limit int) ([]ID, error) {
	due, err := db.All(ctx, r, db.Value[ID],
		`SELECT id FROM `+table+` FORCE INDEX (`+table+`_due) WHERE `+string(when)+` ORDER BY due_at LIMIT ?`, limit)
	if err != nil {
		return nil, fmt.Errorf("find the due rows of %s: %w", table, err)
	}
	return due, nil
}

// AtOnce is a due time that is overdue already, so that the next sweep starts or wakes the workflow.
func AtOnce(now time.Time) time.Time { return now.Add(-2 * time.Second) }
