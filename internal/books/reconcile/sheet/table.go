package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/wire"
)

const digits = "0123456789"

var (
	anyUUID    = regexp.MustCompile(`(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{12}`)
	totalLabel = regexp.MustCompile(`(?i)^(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|gesamt|count|net|合计|合計|总计|итого)($|[^\pL\d_-])`)
)

// table is a sheet whose rows are still text.
type table struct {
	*Sheet
	Options
	header header
	// cells has a column for each field that the file has, in step with Rows.
	cells map[Field][]string
}

func readTable(text string, o Options, s *Sheet) (*table, error) {
	rest, h, titles, err := locate(text, o)
	if err != nil {
		return nil, err
	}
	t := &table{Sheet: s, Options: o, header: h, cells: map[Field][]string{}}
	s.Reading.Separator, s.Reading.Columns = string(rest.separator), map[Field]string{}
	for field, column := range h.columns {
		s.Reading.Columns[field] = h.name(column)
	}
	for _, r := range titles {
		if isUUID(t.of(r, ID)) && len(r.filled()) >= len(h.columns) {
			return nil, fmt.Errorf("line %d is a transfer, but the header is below it, on line %d: move the header to the top", r.line, h.line)
		}
		t.skip(r, "above the header")
	}
	for rest.more() {
		r, err := rest.next()
		if err == nil {
			err = t.add(r)
		}
		if err != nil {
			return nil, err
		}
		if len(s.Rows)+len(s.Skipped) > MaxRows {
			return nil, fmt.Errorf("the file has more than %d rows: split it by date", MaxRows)
		}
	}
	return t, nil
}

func (t *table) skip(r record, why string) {
	if text := r.text(); text != "" {
		t.Skipped = append(t.Skipped, Skipped{r.line, why, wire.Printable(text, maxShown)})
	}
}

// of returns a record's cell for a field, which is empty if either lacks it.
func (t *table) of(r record, field Field) string {
	if column, ok := t.header.columns[field]; ok && column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (t *table) add(r record) error {
	if r.filled() == nil {
		return nil
	}
	if !isUUID(t.of(r, ID)) {
		if !strings.ContainsAny(r.text(), digits) && missingField(r, t.Options) == "" && !slices.Equal(r.filled(), t.header.filled()) {
			return fmt.Errorf("line %d is a second header, unlike the one on line %d: put each table in a file of its own", r.line, t.header.line)
		}
		if why := t.whyNoTransfer(r); why != "" {
			t.skip(r, why)
			return nil
		}
	}
	for column := len(r.cells) - 1; column >= 0 && (column >= len(t.header.cells) || t.header.cells[column] == ""); column-- {
		if r.cells[column] != "" {
			return fmt.Errorf("line %d, column %d: %s is past the header's last column: quote any cell that has a %q in it, or give the column a name",
				r.line, column+1, Quote(r.cells[column]), t.Reading.Separator)
		}
	}
	t.Rows = append(t.Rows, Row{Line: r.line})
	for field := range t.header.columns {
		t.cells[field] = append(t.cells[field], t.of(r, field))
	}
	return nil
}

// whyNoTransfer is strict, since a transfer without our id must come out as extra.
func (t *table) whyNoTransfer(r record) string {
	id, filled := t.of(r, ID), r.filled()
	amounts := t.of(r, Amount) + t.of(r, Debits) + t.of(r, Credits)
	switch {
	case anyUUID.MatchString(r.text()):
		return ""
	case slices.Equal(filled, t.header.filled()):
		return "the header again"
	case totalLabel.MatchString(filled[0]) && (id == filled[0] || !strings.ContainsAny(t.of(r, Date), digits)):
		return "a total"
	case strings.Join(filled, "") == amounts && strings.ContainsAny(amounts, digits):
		return "an amount alone, as of a total"
	case len(filled) == 1, strings.HasPrefix(filled[0], "#") && !strings.ContainsAny(amounts, digits), !strings.ContainsAny(r.text(), digits):
		return "a note"
	}
	return ""
}

// cell is empty for a field that the file does not have.
func (t *table) cell(row int, field Field) string {
	if column := t.cells[field]; column != nil {
		return column[row]
	}
	return ""
}

// blame says what is wrong with a cell. The format continues a sentence that begins with the cell.
func (t *table) blame(row int, field Field, format string, args ...any) error {
	return t.Blame(t.Rows[row].Line, field, "%s %s", Quote(t.cell(row, field)), fmt.Sprintf(format, args...))
}

// title returns a field's header.
func (t *table) title(field Field) string { return t.of(t.header.record, field) }
