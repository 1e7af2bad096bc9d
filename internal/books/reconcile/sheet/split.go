package sheet

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// record is the cells of one row, and the line on which it begins.
type record struct {
	line  int
	cells []string
}

// splitter cuts text into records. encoding/csv will not do: strict, it refuses
// ="…" and padded quotes, and lazy, it lets one open quote swallow the rows after it.
type splitter struct {
	rest      string
	separator byte
	line      int
}

func (s *splitter) more() bool { return s.rest != "" }

func (s *splitter) next() (record, error) {
	r := record{line: s.line}
	for len(r.cells) < maxColumns {
		cell, err := s.cell()
		if err != nil {
			return r, fmt.Errorf("line %d, column %d: %w", r.line, len(r.cells)+1, err)
		}
		r.cells = append(r.cells, Clean(cell))
		if s.rest == "" {
			return r, nil
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end == '\n' {
			s.line++
			return r, nil
		}
	}
	return r, fmt.Errorf("line %d has more than %d columns", r.line, maxColumns)
}

var errOpenQuote = errors.New("a quote opens here and is not closed before the next transfer: close it or take it out")

func (s *splitter) cell() (string, error) {
	inside, isQuoted := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(s.rest, " "), "="), `"`)
	quoted := ""
	if isQuoted {
		end := closingQuote(inside)
		if end < 0 {
			return "", errOpenQuote
		}
		quoted, s.rest = inside[:end], inside[end+1:]
		if _, later, found := strings.Cut(quoted, "\n"); found && strings.IndexByte(quoted, s.separator) >= 0 && anyUUID.MatchString(later) {
			return "", errOpenQuote
		}
		s.line += strings.Count(quoted, "\n")
	}
	end := 0
	for end < len(s.rest) && s.rest[end] != s.separator && s.rest[end] != '\n' {
		end++
	}
	plain := s.rest[:end]
	s.rest = s.rest[end:]
	return strings.ReplaceAll(quoted, `""`, `"`) + plain, nil
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return i
		}
		i++
	}
	return -1
}

// Clean takes from a cell its padding, and what keeps a spreadsheet from changing it: ="…" or an apostrophe.
func Clean(cell string) string {
	cell = strings.TrimFunc(cell, isPadding)
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		cell = inner[:len(inner)-1]
	}
	return strings.TrimFunc(strings.TrimPrefix(cell, "'"), isPadding)
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
