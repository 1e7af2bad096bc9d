package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // The container image has no zones of its own.

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

var (
	// clockParts are the hour, minute, second, half of the day, and zone.
	clockParts  = regexp.MustCompile(`(?i)^(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.?m\.?)? ?(.*)$`)
	offsetParts = regexp.MustCompile(`^(?:UTC|GMT)? ?([+-])(\d\d?)(?::?(\d\d))?(?: ?[(\[]?[A-Za-z][\w/ ]*[)\]]?)?$`)
	zoneName    = regexp.MustCompile(`^[A-Z]{2,5}$`)
	dayFraction = regexp.MustCompile(`^0[.,](\d+)$`)
)

func (s *stamp) setClock(text string) bool {
	if p := dayFraction.FindStringSubmatch(text); p != nil {
		s.clock, s.span = partOfDay(p[1])
		return true
	}
	p := clockParts.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if p == nil || (p[2] == "" && p[4] == "") {
		return false
	}
	hour, minute, second := atoi(p[1]), atoi(p[2]), atoi(p[3])
	if hour > 23 || minute > 59 || second > 60 || (p[4] != "" && hour > 12) {
		return false
	}
	if p[4] != "" {
		if hour %= 12; strings.EqualFold(p[4], "p") {
			hour += 12
		}
	}
	s.clock, s.span = time.Duration(hour*3600+minute*60+second)*time.Second, time.Second
	if p[3] == "" {
		s.span = time.Minute
	}
	if p[5] == "" {
		return true
	}
	if s.zone = parseOffset(p[5]); s.zone == nil && zoneName.MatchString(p[5]) {
		s.zoneName = p[5]
	}
	return s.zone != nil || s.zoneName != ""
}

// atoi reads digits that a pattern has matched. None are 0.
func atoi(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// partOfDay reads the decimals of a spreadsheet's date, and says how exact so many are.
func partOfDay(decimals string) (clock, span time.Duration) {
	span = Day
	for _, digit := range decimals {
		span /= 10
		clock += time.Duration(digit-'0') * span
	}
	return clock.Round(time.Second), max(span, time.Second)
}

// parseOffset returns nil unless text is Z, UTC, or an offset such as +08:00.
func parseOffset(text string) *time.Location {
	switch strings.ToUpper(text) {
	case "Z", "UTC", "GMT":
		return time.UTC
	}
	p := offsetParts.FindStringSubmatch(text)
	if p == nil || atoi(p[2]) > 14 || atoi(p[3]) > 59 {
		return nil
	}
	seconds := atoi(p[2])*3600 + atoi(p[3])*60
	if p[1] == "-" {
		seconds = -seconds
	}
	return time.FixedZone(fmt.Sprintf("%s%02d:%s", p[1], atoi(p[2]), cmp.Or(p[3], "00")), seconds)
}

// ParseZone reads a zone's name, such as Asia/Manila, or an offset.
func ParseZone(text string) (*time.Location, error) {
	if zone := parseOffset(text); zone != nil {
		return zone, nil
	}
	zone, err := time.LoadLocation(text)
	if err != nil || text == "" {
		return nil, fmt.Errorf("%s is neither a zone such as Asia/Manila nor an offset such as +08:00", spreadsheet.Quote(text))
	}
	return zone, nil
}
