package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Day is the Span of a date that has no time.
const Day = 24 * time.Hour

// stamp is a date as it is written. An empty one has no span.
type stamp struct {
	parts [3]string
	// order is set if the date itself shows it.
	order  DateOrder
	dotted bool
	// typed means that it is a workbook's true date, and not text.
	typed bool

	clock, span time.Duration
	zone        *time.Location
	zoneName    string
}

var (
	dateToken   = regexp.MustCompile(`\d+|\pL+`)
	clockStart  = regexp.MustCompile(`(?:^|[ tT_,])(\d{1,2}(?::\d\d| ?[aApP]\.?[mM]\b).*)$`)
	compactDate = regexp.MustCompile(`^(20\d\d)(\d\d)(\d\d)(?:[T _]?(\d\d)(\d\d)(\d\d)(Z?))?$`)
	plainNumber = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)

	months = []string{
		"january januar janvier enero janeiro", "february februar février febrero fevereiro", "march märz mrz mars marzo março",
		"april avril abril", "may mai mayo maio", "june juni juin junio junho", "july juli juillet julio julho", "august août agosto",
		"september septembre septiembre setembro", "october oktober octobre octubre outubro", "november novembre noviembre novembro",
		"december dezember décembre diciembre dezembro",
	}
	fillers = strings.Fields("st nd rd th of de at 年 月 日 mon tue tues wed thu thur thurs fri sat sun " +
		"monday tuesday wednesday thursday friday saturday sunday")
)

func parseStamp(cell string) (s stamp, ok bool) {
	cell = norm.NFKC.String(cell)
	if p := compactDate.FindStringSubmatch(cell); p != nil {
		if cell = strings.Join(p[1:4], "-"); p[4] != "" {
			cell += " " + strings.Join(p[4:7], ":") + p[7]
		}
	} else if p := plainNumber.FindStringSubmatch(cell); p != nil {
		return parseCount(p[1], p[2])
	}
	s.span = Day
	if at := clockStart.FindStringSubmatchIndex(cell); at != nil {
		if !s.setClock(cell[at[2]:]) {
			return s, false
		}
		cell = cell[:at[0]]
	}
	if !s.setDate(strings.ToLower(cell)) {
		return s, false
	}
	return s, slices.ContainsFunc(dateOrders, func(o DateOrder) bool { _, ok := s.day(o); return ok })
}

func (s *stamp) setDate(text string) bool {
	tokens := slices.DeleteFunc(dateToken.FindAllString(text, -1), func(token string) bool { return slices.Contains(fillers, token) })
	if len(tokens) != len(s.parts) {
		return false
	}
	s.parts, s.dotted = [3]string(tokens), strings.Count(text, ".") >= 2
	for i, order := range []DateOrder{MonthFirst, DayFirst} {
		if month := monthNamed(tokens[i]); month != 0 {
			s.parts[i], s.order = strconv.Itoa(month), order
		}
	}
	if len(tokens[0]) == 4 && isDigits(tokens[0]) {
		s.order = YearFirst
	}
	return true
}

// monthNamed returns the one month whose name begins so, or 0.
func monthNamed(prefix string) (month int) {
	if len(prefix) < 3 || isDigits(prefix) {
		return 0
	}
	for i, names := range months {
		if strings.Contains(" "+names, " "+prefix) {
			if month != 0 {
				return 0
			}
			month = i + 1
		}
	}
	return month
}

// day reads the date in the given order, unless it shows its own.
func (s stamp) day(order DateOrder) (day time.Time, ok bool) {
	if s.order != "" {
		order = s.order
	}
	var n [3]int
	for i, letter := range "ymd" {
		part := s.parts[strings.IndexRune(string(order), letter)]
		if letter == 'y' && len(part) == 2 {
			part = "20" + part
		}
		n[i], _ = strconv.Atoi(part) // 0 is no year, month or day.
	}
	day = time.Date(n[0], time.Month(n[1]), n[2], 0, 0, 0, 0, time.UTC)
	return day, n[0] >= 2000 && n[0] < 2200 && int(day.Month()) == n[1] && day.Day() == n[2]
}

// parseCount reads a spreadsheet's count of days, or a Unix time, which the number of digits tells apart.
func parseCount(whole, fraction string) (s stamp, ok bool) {
	n, err := strconv.ParseInt(whole, 10, 64)
	if err != nil {
		return s, false
	}
	var at time.Time
	switch len(whole) {
	case 5:
		at, s.span = time.Date(1899, time.December, 30+int(n), 0, 0, 0, 0, time.UTC), Day
		if fraction != "" {
			var clock time.Duration
			clock, s.span = partOfDay(fraction)
			at = at.Add(clock)
		}
	case 10, 13, 16, 19:
		seconds, _ := strconv.ParseInt(whole[:10], 10, 64) // A part of what was just parsed.
		at, s.span, s.zone = time.Unix(seconds, 0).UTC(), time.Second, time.UTC
	default:
		return s, false
	}
	ok = s.setTime(at)
	return s, ok
}

func (s *stamp) setTime(at time.Time) bool {
	s.parts, s.order, s.clock = [3]string(strings.Split(at.Format(time.DateOnly), "-")), YearFirst, at.Sub(at.Truncate(Day))
	_, ok := s.day(YearFirst)
	return ok
}
