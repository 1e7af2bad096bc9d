package feature

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
)

// Workflow is a Temporal workflow that each unfinished row of a table has. It takes the row's id.
type Workflow struct {
	// Type is the name of its function in package workflows.
	Type string
	// IDPrefix and the row's id make the workflow's id.
	IDPrefix string
	// Table has an id, and a due_at that is NULL once the row is finished. See Due.
	Table string
	// Urgent says that players wait for it, so it goes before the promotions' workflows.
	Urgent bool
}

// Waker starts a row's workflow, or has it look at the row again. Nothing depends on it but time: the sweeper finds whatever it drops.
type Waker interface {
	WakeRow(w Workflow, row int64)
}

// ID returns the id of a row's workflow.
func (w Workflow) ID(row int64) string { return fmt.Sprintf("%s-%d", w.IDPrefix, row) }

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
