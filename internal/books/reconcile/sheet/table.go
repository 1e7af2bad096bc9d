package sheet

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

const digits = "0123456789"

var (
	anyUUID    = regexp.MustCompile(`(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{12}`)
	totalLabel = regexp.MustCompile(`(?i)^(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|gesamt|count|net|合计|合計|总计|итого)($|[^\pL\d_-])`)
)

type record = spreadsheet.Record

// records is the rows of a text or of a worksheet.
type records interface {
	More() bool
	Next() (record, error)
}

// table is a sheet whose rows are still text.
type table struct {
	*Sheet
	Options
	header   header
	meanings map[string]Word
	// calendar is nil unless the file is a workbook.
	calendar *calendar
	drafts   spool.List[draft]

	amounts amountSurvey
	signs   signSurvey
	dates   dateSurvey
}

// draft is a transfer's cells, and what they say without the rest of their columns.
type draft struct {
	Line int
	// Cells are in the order of fields.
	Cells []string

	row    Row
	figure figure
	stamp  stamp
}

// cell is empty for a field that the file does not have.
func (d *draft) cell(field Field) string { return d.Cells[slices.Index(fields, field)] }

func newTable(o Options) *table {
	t := &table{Sheet: &Sheet{Rows: &spool.List[Row]{}, Skipped: &spool.List[Skipped]{}}, Options: o}
	t.meanings = t.vocabulary()
	t.amounts, t.signs, t.dates = newAmountSurvey(o), signSurvey{lead: map[Word]int{}}, newDateSurvey(o)
	return t
}

func (t *table) surveyRecords(ctx context.Context, titles []record, h header, rest records) error {
	t.header, t.Reading.Columns = h, map[Field]string{}
	for field, column := range h.columns {
		t.Reading.Columns[field] = h.name(column)
	}
	t.amounts.titleCurrency = t.titleCurrency()
	for _, r := range titles {
		if isUUID(t.of(r, ID)) && len(r.Filled()) >= len(h.columns) {
			return fmt.Errorf("line %d is a transfer, but the header is below it, on line %d: move the header to the top", r.Line, h.Line)
		}
		if err := t.skip(r, "above the header"); err != nil {
			return err
		}
	}
	for rest.More() {
		r, err := rest.Next()
		if err == nil {
			err = cmp.Or(t.add(r), ctx.Err())
		}
		if err != nil {
			return err
		}
		if t.drafts.Len()+t.Skipped.Len() > MaxRows {
			return fmt.Errorf("the file has more than %d rows: split it by date", MaxRows)
		}
	}
	return nil
}

func (t *table) parse(d *draft) error {
	d.row = Row{Line: d.Line}
	for _, read := range []func(*draft) error{t.readWords, t.readNames, t.readFigure, t.readCurrency, t.readStamp} {
		if err := read(d); err != nil {
			return err
		}
	}
	return nil
}

// settle decides what the columns have shown, and reads every row by that.
func (t *table) settle(ctx context.Context) error {
	if t.drafts.Len() == 0 {
		return nil
	}
	if err := cmp.Or(t.settleAmounts(), t.settleSigns(), t.settleDates()); err != nil {
		return err
	}
	return t.drafts.Each(func(d draft) error {
		for _, read := range []func(*draft) error{t.parse, t.readAmount, t.readDate} {
			if err := read(&d); err != nil {
				return err
			}
		}
		return cmp.Or(t.Rows.Add(d.row), ctx.Err())
	})
}

func (t *table) skip(r record, why string) error {
	if text := r.Text(); text != "" {
		return t.Skipped.Add(Skipped{r.Line, why, wire.Printable(text, spreadsheet.MaxShown)})
	}
	return nil
}

// of returns a record's cell for a field, which is empty if either lacks it.
func (t *table) of(r record, field Field) string {
	if column, ok := t.header.columns[field]; ok && column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

func (t *table) add(r record) error {
	if r.Filled() == nil {
		return nil
	}
	if !isUUID(t.of(r, ID)) {
		if !strings.ContainsAny(r.Text(), digits) && missingField(r, t.Options) == "" && !slices.Equal(r.Filled(), t.header.Filled()) {
			return fmt.Errorf("line %d is a second header, unlike the one on line %d: put each table in a file of its own", r.Line, t.header.Line)
		}
		if why := t.whyNoTransfer(r); why != "" {
			return t.skip(r, why)
		}
	}
	// Only a separator can push cells out of their columns. In a workbook, this is somebody's remark.
	for column := len(r.Cells) - 1; t.calendar == nil && column >= 0 && (column >= len(t.header.Cells) || t.header.Cells[column] == ""); column-- {
		if r.Cells[column] != "" {
			return fmt.Errorf("line %d, column %d: %s is past the header's last column: quote any cell that has a %q in it, or give the column a name",
				r.Line, column+1, spreadsheet.Quote(r.Cells[column]), t.Reading.Separator)
		}
	}
	d := &draft{Line: r.Line, Cells: make([]string, len(fields))}
	for i, field := range fields {
		d.Cells[i] = strings.Clone(t.of(r, field)) // A draft that is kept must not keep the file's whole text.
	}
	if err := t.parse(d); err != nil {
		return err
	}
	t.signs.see(d)
	return cmp.Or(t.surveyAmount(d), t.surveyDate(d), t.drafts.Add(*d))
}

// whyNoTransfer is strict, since a transfer without our id must come out as extra.
func (t *table) whyNoTransfer(r record) string {
	isHeader := slices.Equal(r.Filled(), t.header.Filled())
	r = withoutDashes(r, t.Decimals)
	id, filled := t.of(r, ID), r.Filled()
	amounts := t.of(r, Amount) + t.of(r, Debits) + t.of(r, Credits)
	switch {
	case anyUUID.MatchString(r.Text()):
		return ""
	case isHeader:
		return "the header again"
	case filled == nil:
		return "a note"
	case totalLabel.MatchString(filled[0]) && (id == filled[0] || !strings.ContainsAny(t.of(r, Date), digits)):
		return "a total"
	case strings.Join(filled, "") == amounts && strings.ContainsAny(amounts, digits):
		return "an amount alone, as of a total"
	case len(filled) == 1, strings.HasPrefix(filled[0], "#") && !strings.ContainsAny(amounts, digits), !strings.ContainsAny(r.Text(), digits):
		return "a note"
	}
	return ""
}

// blame says what is wrong with a cell. The format continues a sentence that begins with the cell.
func (t *table) blame(d *draft, field Field, format string, args ...any) error {
	return t.Blame(d.Line, field, "%s %s", spreadsheet.Quote(d.cell(field)), fmt.Sprintf(format, args...))
}

// title returns a field's header.
func (t *table) title(field Field) string { return t.of(t.header.record, field) }
