package auditlog

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/db"
)

// Line is one line of the log.
type Line struct {
	ID int64     `json:"id"`
	At time.Time `json:"at"`
	Author
	Action Action         `json:"action"`
	Target string         `json:"target"`
	Before jsontext.Value `json:"before"`
	After  jsontext.Value `json:"after"`
}

// Page is some lines.
type Page = db.Page[Line]

// Read returns a page of the lines about a target, or with "" of all lines.
func Read(ctx context.Context, r db.Reader, target string, before int64) (Page, error) {
	where, args := `FORCE INDEX (PRIMARY) WHERE `, []any(nil)
	if target != "" {
		where, args = `FORCE INDEX (audit_log_target) WHERE target = ? AND `, []any{target}
	}
	page, err := db.PageBefore(ctx, r, before, func(l Line) int64 { return l.ID },
		func(l *Line) []any {
			return []any{&l.ID, &l.At, &l.By, &l.Reason, &l.Action, &l.Target, db.JSON(&l.Before), db.JSON(&l.After)}
		}, `
		SELECT id, created_at, actor, reason, action, target, old_value, new_value
		FROM audit_log `+where+`id < ? ORDER BY id DESC LIMIT ?`, args...)
	if err != nil {
		return page, fmt.Errorf("read the audit log: %w", err)
	}
	return page, nil
}
