package uof

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// element is a start tag. Its methods read an attribute, and give the zero value for one that is missing or refused.
type element struct {
	*reader
	at    place
	name  string
	attrs []xml.Attr
}

func (e element) refuse(format string, args ...any) {
	e.fail(e.at, "<%.40s>: %s", e.name, fmt.Sprintf(format, args...))
}

func (e element) refuseValue(attr, cause string) {
	e.refuse("%s=%.40q: %s", attr, e.text(attr), cause)
}

// text is an attribute without the spaces around it. One without a prefix wins over one with.
func (e element) text(attr string) string {
	var plain, prefixed []string
	for _, a := range e.attrs {
		switch {
		case a.Name.Local != attr || a.Name.Space == "xmlns":
		case a.Name.Space == "":
			plain = append(plain, a.Value)
		default:
			prefixed = append(prefixed, a.Value)
		}
	}
	if plain == nil {
		plain = prefixed
	}
	if len(plain) > 1 {
		e.refuse("%s is given twice", attr)
	}
	if len(plain) != 1 {
		return ""
	}
	return strings.TrimSpace(plain[0])
}

func (e element) has(attr string) bool { return e.text(attr) != "" }

func (e element) require(attrs ...string) {
	for _, attr := range attrs {
		if !e.has(attr) {
			e.refuse("%s is missing", attr)
		}
	}
}

// id is text that identifies something, so it cannot be clipped.
func (e element) id(attr string, limit int) string {
	text := e.text(attr)
	if err := checkID(text, limit); err != nil {
		e.refuseValue(attr, err.Error())
	}
	return text
}

func checkID(text string, limit int) error {
	switch {
	case utf8.RuneCountInString(text) > limit:
		return fmt.Errorf("must be at most %d characters", limit)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return errNotPrintable
	}
	return nil
}

// displayName is the name attribute, on one line.
func (e element) displayName() string {
	return clip(strings.Join(strings.Fields(e.text("name")), " "))
}

func clip(name string) string {
	if utf8.RuneCountInString(name) <= MaxNameLength {
		return name
	}
	return string([]rune(name)[:MaxNameLength-1]) + "…"
}

func (e element) number(attr string, low, high int64) int64 {
	if !e.has(attr) {
		return 0
	}
	n, err := strconv.ParseInt(e.text(attr), 10, 64)
	if err != nil || n < low || n > high {
		e.refuseValue(attr, fmt.Sprintf("must be a whole number from %d to %d", low, high))
		return 0
	}
	return n
}

func (e element) flag(attr string, missing bool) bool {
	switch e.text(attr) {
	case "":
		return missing
	case "1", "true":
		return true
	case "0", "false":
	default:
		e.refuseValue(attr, "must be 0 or 1")
	}
	return false
}

// parsed reads an attribute with a function whose error is the cause.
func parsed[T any](e element, attr string, missing T, parse func(string) (T, error)) T {
	if !e.has(attr) {
		return missing
	}
	value, err := parse(e.text(attr))
	if err != nil {
		e.refuseValue(attr, err.Error())
		return missing
	}
	return value
}

// maxMillis ends the year 9999, which is the last that MySQL and JSON can write.
const maxMillis = 253_402_300_799_999

func (e element) instant(attr string) *time.Time {
	if !e.has(attr) {
		return nil
	}
	t, err := time.Parse(time.RFC3339, e.text(attr))
	if err != nil || t.UnixMilli() < 0 || t.UnixMilli() > maxMillis {
		e.refuseValue(attr, "must be a time since 1970 with its zone, such as 2030-05-08T19:00:00+00:00")
		return nil
	}
	return new(t.UTC())
}

// groups are names joined by "|".
func (e element) groups() []string {
	var groups []string
	for group := range strings.SplitSeq(e.id("groups", maxGroupsLength), "|") {
		if group = strings.TrimSpace(group); group != "" {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}
