package spreadsheet

import (
	"fmt"
	"regexp"
	"strings"
)

// MaxColumns is the most cells that a record may have.
const MaxColumns = 1000

const separators = ",;\t|"

var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t -~])"?[,;\t| ]*(\n|$)`)

// Record is the cells of one row, and the line on which it begins.
type Record struct {
	Line  int
	Cells []string
}

// Filled returns the cells that are not empty.
func (r Record) Filled() (cells []string) {
	for _, cell := range r.Cells {
		if cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Text returns those cells for a message.
func (r Record) Text() string { return strings.Join(r.Filled(), " | ") }

// RowKind is what a file has a row for.
type RowKind struct {
	Name string
	// Sign, if set, is found in such a row and in no cell's later lines. It shows that a quote was left open.
	Sign *regexp.Regexp
}

// Splitter cuts text into records. encoding/csv will not do: strict, it refuses
// ="…" and padded quotes, and lazy, it lets one open quote swallow the rows after it.
type Splitter struct {
	Separator byte

	rest string
	line int
	kind RowKind
}

// Splitters returns one for each separator that the text may have, or for the one that its first line names.
func Splitters(text string, kind RowKind) (all []*Splitter) {
	line, choices := 1, separators
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		text, line, choices = text[len(found[0]):], 2, found[1]
	}
	for _, separator := range []byte(choices) {
		all = append(all, &Splitter{separator, text, line, kind})
	}
	return all
}

// More reports whether there is another record.
func (s *Splitter) More() bool { return s.rest != "" }

// Next returns it, with every cell made [Clean].
func (s *Splitter) Next() (Record, error) {
	r := Record{Line: s.line}
	for len(r.Cells) < MaxColumns {
		cell, err := s.cell()
		if err != nil {
			return r, fmt.Errorf("line %d, column %d: %w", r.Line, len(r.Cells)+1, err)
		}
		r.Cells = append(r.Cells, Clean(cell))
		if s.rest == "" {
			return r, nil
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end == '\n' {
			s.line++
			return r, nil
		}
	}
	return r, fmt.Errorf("line %d has more than %d columns", r.Line, MaxColumns)
}

func (s *Splitter) openQuote() error {
	return fmt.Errorf("a quote opens here and is not closed before the next %s: close it or take it out", s.kind.Name)
}

func (s *Splitter) cell() (string, error) {
	inside, isQuoted := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(s.rest, " "), "="), `"`)
	quoted := ""
	if isQuoted {
		end := closingQuote(inside)
		if end < 0 {
			return "", s.openQuote()
		}
		quoted, s.rest = inside[:end], inside[end+1:]
		if _, later, found := strings.Cut(quoted, "\n"); found && strings.IndexByte(quoted, s.Separator) >= 0 && s.kind.Sign != nil && s.kind.Sign.MatchString(later) {
			return "", s.openQuote()
		}
		s.line += strings.Count(quoted, "\n")
	}
	end := 0
	for end < len(s.rest) && s.rest[end] != s.Separator && s.rest[end] != '\n' {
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
