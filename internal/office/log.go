package office

import (
	"context"
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// LogLine is a line of the audit log.
type LogLine struct {
	auditlog.Line
	// Currency is that of its target, if that has one. A value that names its own goes by that.
	Currency string `json:"currency,omitzero"`
}

// LogPage is some of those.
type LogPage = db.Page[LogLine]

// AuditLog returns a page of the lines that match.
func (o *Office) AuditLog(ctx context.Context, filter auditlog.Filter, before int64) (LogPage, error) {
	found, err := auditlog.Read(ctx, o.DB, filter, before)
	page := LogPage{Next: found.Next}
	if err != nil {
		return page, err
	}
	currencies, err := o.currenciesOfTargets(ctx, found.Items)
	for _, line := range found.Items {
		page.Items = append(page.Items, LogLine{line, currencies[line.Target]})
	}
	return page, err
}

// LogChoices returns the people and the actions that the audit log can be filtered by.
func (o *Office) LogChoices(ctx context.Context) (auditlog.Choices, error) {
	return auditlog.ReadChoices(ctx, o.DB)
}

// targetCurrencies has, for each kind of target, a query for the ids and the currencies of a list of them.
var targetCurrencies = map[string]string{
	"merchant": `SELECT id, currency FROM merchant WHERE id IN `,
	"player":   `SELECT uid, currency FROM player FORCE INDEX (PRIMARY) WHERE uid IN `,
	"request":  `SELECT r.id, ` + requestCurrency + ` FROM staff_request r FORCE INDEX (PRIMARY) ` + joinConcerned + `WHERE r.id IN `,
}

// currenciesOfTargets looks them up, since a line is never rewritten and many name none. No target's currency ever changes.
func (o *Office) currenciesOfTargets(ctx context.Context, lines []auditlog.Line) (map[string]string, error) {
	numbers, transfers := map[string][]int64{}, []string{""}
	for _, line := range lines {
		kind, id, hasKind := strings.Cut(line.Target, ":")
		if number, ok := ids.Parse[int64](id); ok && targetCurrencies[kind] != "" {
			numbers[kind] = append(numbers[kind], number)
		} else if !hasKind {
			transfers = append(transfers, line.Target)
		}
	}
	type row struct{ id, currency string }
	found := map[string]string{}
	read := func(prefix, query string, args []any) db.Read {
		return db.NewRead(func(r *row) []any { return []any{&r.id, &r.currency} }, func(r *row) error { found[prefix+r.id] = r.currency; return nil }, query, args...)
	}
	list, args := db.List(transfers)
	reads := []db.Read{read("", `SELECT id, currency FROM transfer FORCE INDEX (PRIMARY) WHERE id IN `+list, args)}
	for kind, wanted := range numbers {
		list, args := db.List(wanted)
		reads = append(reads, read(kind+":", targetCurrencies[kind]+list, args))
	}
	if err := db.Together(ctx, o.DB, reads...); err != nil {
		return nil, fmt.Errorf("read the currencies of the audit log's targets: %w", err)
	}
	return found, nil
}
