package report

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/refusal"
)

const (
	// MaxDays is the longest period that can be asked for.
	MaxDays = 93
	day     = 24 * time.Hour
	// closingTime is far longer than a transaction that began before midnight may last.
	closingTime = time.Minute
)

// Period is the UTC days from one to another, both included.
type Period struct{ First, Last time.Time }

func parsePeriod(from, to string) (p Period, err error) {
	if p.First, err = time.Parse(time.DateOnly, from); err != nil || p.First.Year() < 2000 {
		return p, refusal.Invalid.Errorf("from must be a date of this century such as 2026-01-31, not %.32q", from)
	}
	if p.Last, err = time.Parse(time.DateOnly, to); err != nil {
		return p, refusal.Invalid.Errorf("to must be a date such as 2026-01-31, not %.32q", to)
	}
	if p.Last.Before(p.First) || p.Last.Sub(p.First) >= MaxDays*day {
		return p, refusal.Invalid.Errorf("to must be the same day as from, or up to %d days later", MaxDays-1)
	}
	return p, nil
}

// Clock is the present time, and how far the rollups have come.
type Clock struct {
	Now      time.Time
	followed time.Time
}

// ReadClock reads it. Rollups that are read afterwards have all of each day that it calls final.
func ReadClock(ctx context.Context, r db.Reader) (Clock, error) {
	return db.One(ctx, r, func(c *Clock) []any { return []any{&c.Now, &c.followed} },
		`SELECT NOW(6), COALESCE((SELECT created_at FROM outbox ORDER BY id LIMIT 1), NOW(6))`)
}

// IsFinal reports whether a day is over, and all of it has been counted.
func (c Clock) IsFinal(date time.Time) bool { return c.followed.Sub(date) > day+closingTime }

// begun leaves out the days that have not begun.
func (c Clock) begun(p Period) Period {
	if today := c.Now.Truncate(day); p.Last.After(today) {
		p.Last = today
	}
	return p
}
