package auditlog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
)

// Line is one line of the log.
type Line struct {
	ID int64     `json:"id"`
	At time.Time `json:"at"`
	Author
	Approval
	Action Action         `json:"action"`
	Target string         `json:"target"`
	Before jsontext.Value `json:"before"`
	After  jsontext.Value `json:"after"`
}

// Page is some lines.
type Page = db.Page[Line]

const selectLines = `SELECT id, created_at, actor, reason, approver, request_id, action, target, old_value, new_value FROM audit_log `

func lineFields(l *Line) []any {
	return []any{&l.ID, &l.At, &l.By, &l.Reason, &l.Approver, &l.Request, &l.Action, &l.Target, db.JSON(&l.Before), db.JSON(&l.After)}
}

// Filter chooses the lines that match all of its fields. A zero field matches any.
type Filter struct {
	// Target may be the start of a transfer's id.
	Target string
	// Person did it, or approved it.
	Person string
	Action Action
	// From is the first moment that matches, and Until the first that no longer does.
	From, Until time.Time
}

// conditions are SQL that ends in AND, with its arguments.
type conditions struct {
	sql  string
	args []any
}

func (c conditions) and(applies bool, sql string, args ...any) conditions {
	if !applies {
		return c
	}
	return conditions{c.sql + sql + ` AND `, slices.Concat(c.args, args)}
}

// Read returns a page of the lines that match, newest first.
func Read(ctx context.Context, r db.Reader, f Filter, before int64) (page Page, err error) {
	where := conditions{}.and(f.Action != "", `action = ?`, f.Action).
		and(!f.From.IsZero(), `created_at >= ?`, f.From).and(!f.Until.IsZero(), `created_at < ?`, f.Until)
	switch {
	case f == Filter{}:
		page, err = readByID(ctx, r, "PRIMARY", where, before)
	case f.Target != "":
		pattern, isTransfer := ids.TransferPattern(f.Target)
		where = where.and(isTransfer, `target LIKE ?`, pattern).and(!isTransfer, `target = ?`, f.Target)
		page, err = readByID(ctx, r, "audit_log_target", where.and(f.Person != "", `? IN (actor, approver)`, f.Person), before)
	default:
		page, err = readByTime(ctx, r, f.indexes(where), before)
	}
	if err != nil {
		return page, fmt.Errorf("read the audit log: %w", err)
	}
	return page, nil
}

func readByID(ctx context.Context, r db.Reader, index string, where conditions, before int64) (Page, error) {
	return db.PageBefore(ctx, r, before, func(l Line) int64 { return l.ID }, lineFields,
		selectLines+`FORCE INDEX (`+index+`) WHERE `+where.sql+`id < ? ORDER BY id DESC LIMIT ?`, where.args...)
}

// indexes returns those that hold the matching lines in the order of time, each with its conditions.
func (f Filter) indexes(where conditions) map[string]conditions {
	did, approved := where.and(true, `actor = ?`, f.Person), where.and(true, `approver = ?`, f.Person)
	switch {
	case f.Person != "" && f.Action != "":
		return map[string]conditions{"audit_log_actor_action": did, "audit_log_approver_action": approved}
	case f.Person != "":
		return map[string]conditions{"audit_log_actor": did, "audit_log_approver": approved}
	case f.Action != "":
		return map[string]conditions{"audit_log_action": where}
	}
	return map[string]conditions{"audit_log_time": where}
}

// readByTime takes a page from each index and merges them, since MySQL would sort all the lines that match an OR.
func readByTime(ctx context.Context, r db.Reader, indexes map[string]conditions, before int64) (page Page, err error) {
	var last time.Time
	if before != 0 {
		last, err = db.One(ctx, r, db.Value[time.Time], `SELECT created_at FROM audit_log WHERE id = ?`, before)
		if db.IsMissing(err) {
			return page, refusal.Invalid.Errorf("before must be the id of a line")
		}
		if err != nil {
			return page, err
		}
	}
	for index, where := range indexes {
		where = where.and(before != 0, `(created_at < ? OR (created_at = ? AND id < ?))`, last, last, before)
		lines, err := db.All(ctx, r, lineFields,
			selectLines+`FORCE INDEX (`+index+`) WHERE `+where.sql+`TRUE ORDER BY created_at DESC, id DESC LIMIT ?`, append(where.args, db.PageSize+1)...)
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, lines...)
	}
	slices.SortFunc(page.Items, func(a, b Line) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(b.ID, a.ID)) })
	if len(page.Items) > db.PageSize {
		page.Items, page.Next = page.Items[:db.PageSize], page.Items[db.PageSize-1].ID
	}
	return page, nil
}

// maxChoices bounds each list of Choices.
const maxChoices = 1000

// Choices are the people and the actions that the log has, in order.
type Choices struct {
	People  []string `json:"people"`
	Actions []string `json:"actions"`
}

// ReadChoices returns what a Filter can find.
func ReadChoices(ctx context.Context, r db.Reader) (c Choices, err error) {
	if c.People, err = distinct(ctx, r, "actor"); err == nil {
		c.Actions, err = distinct(ctx, r, "action")
	}
	return c, err
}

// distinct steps from each value to the next, since SELECT DISTINCT may read the whole index.
func distinct(ctx context.Context, r db.Reader, column string) (values []string, err error) {
	query := fmt.Sprintf(`SELECT %[1]s FROM audit_log FORCE INDEX (audit_log_%[1]s) WHERE %[1]s > ? ORDER BY %[1]s LIMIT 1`, column)
	for value := ""; len(values) < maxChoices; values = append(values, value) {
		if value, err = db.One(ctx, r, db.Value[string], query, value); db.IsMissing(err) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("list each %s of the audit log: %w", column, err)
		}
	}
	return values, nil
}
