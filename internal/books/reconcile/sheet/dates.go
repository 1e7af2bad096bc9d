package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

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

// dateSurvey is what the dates show of their order and their precision.
type dateSurvey struct {
	// orders are those in which every date so far is possible.
	orders []DateOrder
	// hasTimes is false while all dates are at midnight. Such are days, to which an export has added a time.
	hasTimes bool
	// In a workbook: the first date that is text and shows no order, and the first true date whose day could be a month.
	firstText, firstSwappable *draft
	// pastTwelfth is whether any true date's could not.
	pastTwelfth bool
	// zone is from the flag or the header, and is set once the survey is over.
	zone *time.Location
}

func newDateSurvey(o Options) dateSurvey {
	if o.DateOrder != "" {
		return dateSurvey{orders: []DateOrder{o.DateOrder}}
	}
	return dateSurvey{orders: slices.Clone(dateOrders)}
}

func (t *table) readStamp(d *draft) error {
	date, clock := d.value(Date), d.value(Time)
	if date == "" {
		return nil
	}
	s, ok := t.calendar.stamp(date)
	if !ok {
		s, ok = parseStamp(date)
	}
	if !ok {
		return t.blame(d, Date, "is not a date: write it as 2027-01-31 23:59:59, or leave the column out with --column date= and give --from and --to")
	}
	// A spreadsheet writes a date cell with a midnight, so the column of times has the say.
	if clock != "" && s.clock == 0 && !t.calendar.setClock(&s, clock) && !s.setClock(clock) {
		return t.blame(d, Time, "is not a time of day: write it as 23:59:59, or leave the column out with --column time=")
	}
	d.stamp = s
	return nil
}

func (t *table) surveyDate(d *draft) error {
	survey, s := &t.dates, d.stamp
	survey.hasTimes = survey.hasTimes || s.clock != 0
	if month, day := atoi(s.parts[1]), atoi(s.parts[2]); s.typed && day > 12 {
		survey.pastTwelfth = true
	} else if s.typed && day != month {
		survey.firstSwappable = cmp.Or(survey.firstSwappable, d)
	}
	if s.order != "" || s.span == 0 {
		return nil
	}
	if survey.orders = slices.DeleteFunc(survey.orders, func(o DateOrder) bool { _, ok := s.day(o); return !ok }); len(survey.orders) == 0 {
		why := "the dates above it: write them all one way"
		if t.DateOrder != "" {
			why = "--date-order " + string(t.DateOrder)
		}
		return t.blame(d, Date, "does not fit the order of day, month and year in %s", why)
	}
	survey.firstText, t.Reading.DateOrder = cmp.Or(survey.firstText, d), survey.orders[0]
	return nil
}

func (t *table) settleDates() error {
	s := &t.dates
	// Excel opens a CSV of the other order so: it makes 03/04 a date, the wrong one, and leaves 13/04 as text.
	if s.firstText != nil && s.firstSwappable != nil && !s.pastTwelfth {
		day, _ := s.firstSwappable.stamp.day(YearFirst)
		return t.blame(s.firstText, Date, "is text, but line %d has a true date, %s, whose day and month the spreadsheet may have swapped: "+
			"use the file that it was made from, or leave the column out with --column date= and give --from and --to", s.firstSwappable.Line, day.Format("2 January 2006"))
	}
	s.zone = t.Zone
	if found := titleZone.FindStringSubmatch(t.title(Date) + " " + t.title(Time)); found != nil && s.zone == nil {
		s.zone = parseOffset(cmp.Or(found[1], "Z"))
	}
	return nil
}

// readDate takes an order in which every date is possible, provided that all such orders agree.
func (t *table) readDate(d *draft) error {
	s, orders, zone := d.stamp, t.dates.orders, t.dates.zone
	if s.span == 0 {
		return nil
	}
	day, _ := s.day(orders[0])
	for _, order := range orders[1:] {
		// Those who write 03.04.2027 put the day first.
		if another, _ := s.day(order); !day.Equal(another) && (!s.dotted || orders[0] != DayFirst) {
			return t.blame(d, Date, "may be %s or %s, and no other date settles it: give --date-order %s or --date-order %s",
				day.Format("2 January 2006"), another.Format("2 January 2006"), orders[0], order)
		}
	}
	if s.zoneName != "" && t.Zone == nil {
		return t.blame(d, Date, "names its zone as %s, and such names are not unique: give --zone, as in --zone Europe/Berlin or --zone +01:00", spreadsheet.Quote(s.zoneName))
	}
	if !t.dates.hasTimes {
		s.span = Day
	}
	in := cmp.Or(s.zone, zone, time.UTC)
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, int(s.clock/time.Second), int(s.clock%time.Second), in)
	d.row.When = Moment{at.In(cmp.Or(t.Zone, in)), s.span, s.zone == nil && zone == nil}
	return nil
}
