package admin

import (
	"cmp"
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func (a *Admin) auditLog(ctx context.Context, c call) (page office.LogPage, err error) {
	start, badStart := before[int64](c)
	from, badFrom := day(c, "from")
	to, badTo := day(c, "to")
	if err := cmp.Or(badStart, badFrom, badTo); err != nil {
		return page, err
	}
	filter := auditlog.Filter{Target: c.Query("target"), Person: c.Query("by"), Action: auditlog.Action(c.Query("action")), From: from}
	if !to.IsZero() {
		if to.Before(from) {
			return page, refusal.Invalid.Errorf("the last day cannot be before the first")
		}
		filter.Until = to.Add(24 * time.Hour)
	}
	return a.Office.AuditLog(ctx, filter, start)
}

// day reads a UTC date in the query. One that is left out is zero.
func day(c call, name string) (time.Time, error) {
	if c.Query(name) == "" {
		return time.Time{}, nil
	}
	date, err := time.Parse(time.DateOnly, c.Query(name))
	if err != nil || date.Year() < 1970 || date.Year() > 9998 { // MySQL must hold the day after it too.
		return date, refusal.Invalid.Errorf("%s must be a date such as 2026-01-31", name)
	}
	return date, nil
}

func (a *Admin) logChoices(ctx context.Context, _ call) (auditlog.Choices, error) {
	return a.Office.LogChoices(ctx)
}
