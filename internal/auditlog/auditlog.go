// Package auditlog records what people did by hand. A line is written in the
// transaction of its change, and never changed or deleted.
package auditlog

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/wire"
)

// Action is what was done.
type Action string

// The actions.
const (
	Resolved     Action = "transfer.resolved"
	Contradicted Action = "transfer.contradicted"
	Held         Action = "transfers.held"
	Released     Action = "transfers.released"
)

// once reports whether MySQL should refuse a second line for the same target.
func (a Action) once() bool { return a == Resolved || a == Contradicted }

// Author is who did something, and why. It is their own word: slotd does not check the name.
type Author struct {
	By     string `json:"by"`
	Reason string `json:"reason"`
}

// Check refuses an Author who leaves either question open.
func (a Author) Check() error {
	return cmp.Or(
		wire.CheckLength("by", strings.TrimSpace(a.By), 1, 64), wire.CheckLength("by", a.By, 1, 64),
		wire.CheckLength("reason", strings.TrimSpace(a.Reason), 1, 1000), wire.CheckLength("reason", a.Reason, 1, 1000),
	)
}

// Append queues a line with the values before and after.
func Append[Old, New any](tx *db.Tx, author Author, action Action, target string, before Old, after New) error {
	oldValue, oldErr := json.Marshal(before)
	newValue, newErr := json.Marshal(after)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return fmt.Errorf("log %s: %w", action, err)
	}
	tx.Write(`INSERT INTO audit_log (actor, action, target, reason, old_value, new_value, once) VALUES (?, ?, ?, ?, ?, ?, NULLIF(?, FALSE))`,
		author.By, action, target, author.Reason, string(oldValue), string(newValue), action.once())
	return nil
}

// Find returns the author of an action that happens to a target only once, if it has.
func Find(ctx context.Context, r db.Reader, action Action, target string) (author Author, found bool, err error) {
	author, err = db.One(ctx, r, func(a *Author) []any { return []any{&a.By, &a.Reason} },
		`SELECT actor, reason FROM audit_log FORCE INDEX (audit_log_once) WHERE target = ? AND action = ?`, target, action)
	if db.IsMissing(err) {
		return author, false, nil
	}
	if err != nil {
		return author, false, fmt.Errorf("read the audit log: %w", err)
	}
	return author, true, nil
}

// Count returns how often an action has happened within the given time.
func Count(ctx context.Context, r db.Reader, action Action, within time.Duration) (int, error) {
	n, err := db.One(ctx, r, db.Value[int], `
		SELECT COUNT(*) FROM audit_log FORCE INDEX (audit_log_action)
		WHERE action = ? AND created_at > NOW(6) - INTERVAL ? MICROSECOND`, action, within.Microseconds())
	if err != nil {
		return 0, fmt.Errorf("count %s in the audit log: %w", action, err)
	}
	return n, nil
}
