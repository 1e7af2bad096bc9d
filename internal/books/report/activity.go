package report

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// activityDays reaches back to the same day of the week before.
const activityDays = 8

// Activity is the live play of all merchants in one currency.
type Activity struct {
	Currency string `json:"currency"`
	Decimals int    `json:"decimals"`
	// Online counts the players who have been let in, and have not been missed since.
	Online int `json:"online"`
	// Days ends with today.
	Days []DayTakings `json:"days"`
}

// DayTakings is the Takings of a UTC day.
type DayTakings struct {
	Date string `json:"date"`
	Takings
}

// Activity returns that of the first currency, and of each other that has had any lately.
func (r Reports) Activity(ctx context.Context) ([]Activity, error) {
	now, err := db.Now(ctx, r.DB)
	if err != nil {
		return nil, fmt.Errorf("read the time: %w", err)
	}
	period := Period{Last: now.Truncate(day)}
	period.First = period.Last.AddDate(0, 0, 1-activityDays)

	type sum struct {
		currency string
		subjectSum
	}
	type count struct {
		currency string
		players  int
	}
	sums, online := map[string][]*subjectSum{}, map[string]int{}
	err = db.Together(ctx, r.DB,
		db.NewRead(func(s *sum) []any { return []any{&s.currency, &s.date, &s.subject, &s.category, &s.amount} },
			func(s *sum) error { sums[s.currency] = append(sums[s.currency], &s.subjectSum); return nil }, `
			SELECT d.currency, day, code, category, SUM(amount)
			FROM ledger_day d FORCE INDEX (ledger_day_date) STRAIGHT_JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code
				STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = d.merchant_id
			WHERE day BETWEEN ? AND ? AND category IN (?, ?, ?) AND NOT m.test GROUP BY d.currency, day, code`,
			period.First, period.Last, ledger.Play, ledger.Stake, ledger.Return),
		db.NewRead(func(c *count) []any { return []any{&c.currency, &c.players} },
			func(c *count) error { online[c.currency] = c.players; return nil }, `
			SELECT p.currency, COUNT(*) FROM session s FORCE INDEX (session_status) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = s.uid
			WHERE s.status = ? AND s.missing_since IS NULL AND p.realm = ? GROUP BY 1`, cashier.SessionCredited, catalog.Live))
	if err != nil {
		return nil, fmt.Errorf("sum the latest play: %w", err)
	}
	currencies, err := r.Catalog.Currencies(ctx)
	var all []Activity
	for _, c := range slices.DeleteFunc(currencies, func(c catalog.Currency) bool { return !c.First && online[c.Code]+len(sums[c.Code]) == 0 }) {
		all = append(all, Activity{c.Code, c.Decimals, online[c.Code], period.byDay(sums[c.Code])})
	}
	return all, err
}

func (p Period) byDay(sums []*subjectSum) (days []DayTakings) {
	for date := p.First; !date.After(p.Last); date = date.Add(day) {
		days = append(days, DayTakings{Date: date.Format(time.DateOnly)})
	}
	for _, s := range sums {
		days[s.date.Sub(p.First)/day].add(s)
	}
	return days
}
