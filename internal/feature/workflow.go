package feature

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
)

// Workflow is a Temporal workflow that each unfinished row of a table has. It takes the row's id.
type Workflow struct {
	// Type is the name of its function in package workflows.
	Type string
	// IDPrefix and the row's id make the workflow's id.
	IDPrefix string
	// Table has an id, and a due_at that is NULL once the row is finished, unless that deletes it. See Due.
	Table string
	// OtherColumn is one more, for a table that grows with play. When a query needs
	// only its index and the statistics are stale, MySQL scans all of that index.
	OtherColumn string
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

// Due returns the ids of such rows of a workflow's table, which has an index on due_at named after it.
func Due[ID ~int64](ctx context.Context, r db.Reader, w Workflow, when Urgency, limit int) ([]ID, error) {
	due, err := db.All(ctx, r, func(id *ID) []any { return []any{id, new(sql.RawBytes)} },
		`SELECT id, `+cmp.Or(w.OtherColumn, "id")+` FROM `+w.Table+` FORCE INDEX (`+w.Table+`_due) WHERE `+string(when)+` ORDER BY due_at LIMIT ?`, limit)
	if err != nil {
		return nil, fmt.Errorf("find the due rows of %s: %w", w.Table, err)
	}
	return due, nil
}
