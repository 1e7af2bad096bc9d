package invoice

import (
	"database/sql/driver"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/report"
)

const monthLayout = "2006-01"

// Month is a UTC month. JSON has it as "2026-01", and MySQL as its first day.
type Month struct{ first time.Time }

// MonthOf returns the month of a time.
func MonthOf(t time.Time) Month {
	year, month, _ := t.UTC().Date()
	return Month{time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)}
}

// ParseMonth reads the month that somebody has given in a field.
func ParseMonth(field, text string) (Month, error) {
	first, err := time.Parse(monthLayout, text)
	if err != nil || first.Year() < 2000 || first.Year() > 2999 {
		return Month{}, refusal.Invalid.Wrap(wire.At(field, fmt.Errorf("%s must be a month such as 2026-01, not %.32q", field, text)))
	}
	return Month{first}, nil
}

func (m Month) String() string { return m.first.Format(monthLayout) }

// IsZero reports whether it is no month.
func (m Month) IsZero() bool { return m.first.IsZero() }

// After reports whether it comes after another.
func (m Month) After(other Month) bool { return m.first.After(other.first) }

// Add returns the month that is so many later.
func (m Month) Add(months int) Month { return Month{m.first.AddDate(0, months, 0)} }

func (m Month) days() report.Period {
	return report.Period{First: m.first, Last: m.first.AddDate(0, 1, -1)}
}

// MarshalText implements encoding.TextMarshaler.
func (m Month) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (m *Month) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMonth("month", string(text))
	return err
}

// Value implements driver.Valuer.
func (m Month) Value() (driver.Value, error) { return m.first.Format(time.DateOnly), nil }

// Scan implements sql.Scanner. It takes any time for its month, and NULL for none.
func (m *Month) Scan(column any) error {
	switch t := column.(type) {
	case nil:
		*m = Month{}
	case time.Time:
		*m = MonthOf(t)
	default:
		return fmt.Errorf("a %T is not a month", column)
	}
	return nil
}
