package sheet

import (
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

// calendar reads a workbook's dates and times, which are counts of days. Unlike those in a text, they are exact however few their decimals.
// A nil one reads nothing.
type calendar struct {
	// from1904 is for a workbook that counts as old Macs did.
	from1904 bool
}

// count returns a cell's whole days, and the time of day that is left.
func (c *calendar) count(cell string) (days int, clock time.Duration, ok bool) {
	if c == nil || !storedNumber.MatchString(cell) {
		return 0, 0, false
	}
	n, _ := strconv.ParseFloat(cell, 64) // The pattern has matched.
	// Larger numbers are Unix times and the like.
	if n < 0 || n >= 100_000 {
		return 0, 0, false
	}
	// A whole second may be stored as a hair less, but 23:59:59.7 must stay in its day.
	since := time.Duration(n * float64(Day)).Round(time.Millisecond).Truncate(time.Second)
	return int(since / Day), since % Day, true
}

func (c *calendar) stamp(cell string) (s stamp, ok bool) {
	days, clock, ok := c.count(cell)
	if !ok {
		return s, false
	}
	day, err := excelize.ExcelDateToTime(float64(days), c.from1904)
	if s.typed, s.span = true, time.Second; clock == 0 {
		s.span = Day
	}
	ok = err == nil && s.setTime(day.Add(clock))
	return s, ok
}

// setClock also takes a whole date that is shown as a time, but no bare number such as 1030.
func (c *calendar) setClock(s *stamp, cell string) bool {
	days, clock, ok := c.count(cell)
	if _, isDate := c.stamp(cell); !ok || (days > 0 && !isDate) {
		return false
	}
	s.clock, s.span = clock, time.Second
	return true
}
