package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"time"
)

// Moment is when a row says that its transfer was booked.
type Moment struct {
	// Time is zero if the row has no date. It is in the zone in which the file counts its days.
	time.Time
	// Span is how long after Time it may have been: a day for a date alone.
	Span time.Duration
	// ZoneAssumed means that neither the file nor a flag gave a zone, and that Time is in UTC for want of one.
	ZoneAssumed bool
}

// DateOrder is the order of a date's three numbers.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

var (
	dateOrders = []DateOrder{DayFirst, MonthFirst, YearFirst}
	titleZone  = regexp.MustCompile(`(?i)(?:utc|gmt) ?([+-][\d:]+)?`)
)

func (t *table) readDates() error {
	if !t.header.has(Date) {
		return nil
	}
	stamps := make([]stamp, len(t.Rows))
	for i := range stamps {
		var err error
		if stamps[i], err = t.stamp(i); err != nil {
			return err
		}
	}
	// Dates that are all at midnight are days, to which an export has added a time.
	onlyDays := !slices.ContainsFunc(stamps, func(s stamp) bool { return s.clock != 0 })
	order, err := t.dateOrder(stamps)
	if err != nil {
		return err
	}
	zone := t.Zone
	if found := titleZone.FindStringSubmatch(t.title(Date) + " " + t.title(Time)); found != nil && zone == nil {
		zone = parseOffset(cmp.Or(found[1], "Z"))
	}
	for i, s := range stamps {
		if s.span == 0 {
			continue
		}
		if s.zoneName != "" && t.Zone == nil {
			return t.blame(i, Date, "names its zone as %s, and such names are not unique: give --zone, as in --zone Europe/Berlin or --zone +01:00", Quote(s.zoneName))
		}
		if onlyDays {
			s.span = Day
		}
		day, _ := s.day(order)
		in := cmp.Or(s.zone, zone, time.UTC)
		at := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, int(s.clock/time.Second), int(s.clock%time.Second), in)
		t.Rows[i].When = Moment{at.In(cmp.Or(t.Zone, in)), s.span, s.zone == nil && zone == nil}
	}
	return nil
}

func (t *table) stamp(row int) (stamp, error) {
	date, clock := t.cell(row, Date), t.cell(row, Time)
	if date == "" {
		return stamp{}, nil
	}
	s, ok := parseStamp(date)
	if !ok {
		return s, t.blame(row, Date, "is not a date: write it as 2027-01-31 23:59:59, or leave the column out with --column date= and give --from and --to")
	}
	// A spreadsheet writes a date cell with a midnight, so the column of times has the say.
	if clock != "" && s.clock == 0 && !s.setClock(clock) {
		return s, t.blame(row, Time, "is not a time of day: write it as 23:59:59, or leave the column out with --column time=")
	}
	return s, nil
}

// dateOrder returns an order in which every date is possible, provided that all such orders agree.
func (t *table) dateOrder(stamps []stamp) (DateOrder, error) {
	orders, why := slices.Clone(dateOrders), "the dates above it: write them all one way"
	if t.DateOrder != "" {
		orders, why = []DateOrder{t.DateOrder}, "--date-order "+string(t.DateOrder)
	}
	for i, s := range stamps {
		if s.order != "" || s.span == 0 {
			continue
		}
		if orders = slices.DeleteFunc(orders, func(o DateOrder) bool { _, ok := s.day(o); return !ok }); len(orders) == 0 {
			return "", t.blame(i, Date, "does not fit the order of day, month and year in %s", why)
		}
		t.Reading.DateOrder = orders[0]
	}
	for i, s := range stamps {
		for _, order := range orders[1:] {
			one, _ := s.day(orders[0])
			// Those who write 03.04.2027 put the day first.
			if another, _ := s.day(order); !one.Equal(another) && (!s.dotted || orders[0] != DayFirst) {
				return "", t.blame(i, Date, "may be %s or %s, and no other date settles it: give --date-order %s or --date-order %s",
					one.Format("2 January 2006"), another.Format("2 January 2006"), orders[0], order)
			}
		}
	}
	return orders[0], nil
}
