package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

var (
	// storedNumber is a number as a workbook stores it. "E+" is left out: that is how a number which has lost digits looks.
	storedNumber = regexp.MustCompile(`^-?\d+(\.\d+)?(E-?\d+)?$`)
	// tellingFormat finds a number format that may add a currency or leading zeros.
	tellingFormat = regexp.MustCompile(`\p{Sc}[^-]|\p{Sc}$|["\\]\s*\pL|[A-Z]{3}[^A-Z]*[#0]|[#0][^A-Z]*[A-Z]{3}|^00`)
)

// worksheet gives a sheet's rows as records. It takes each cell's value and not what is shown
// of it, since a format may round an amount, or drop a date's seconds and its year.
type worksheet struct {
	values *excelize.Rows
	// shown goes in step with values. It doubles the time, so it is nil unless a format can say something.
	shown *excelize.Rows
	ours  Decimals
	// header has no columns until it is found.
	header header
	line   int
}

func openWorksheet(book *excelize.File, name string, ours Decimals) (w *worksheet, err error) {
	w = &worksheet{ours: ours}
	if w.values, err = book.Rows(name); err == nil && hasTellingFormats(book) {
		w.shown, err = book.Rows(name)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return w, nil
}

func hasTellingFormats(book *excelize.File) bool {
	if book.Styles == nil || book.Styles.NumFmts == nil {
		return false
	}
	for _, format := range book.Styles.NumFmts.NumFmt {
		if tellingFormat.MatchString(format.FormatCode) {
			return true
		}
	}
	return false
}

func (w *worksheet) close() {
	for _, rows := range []*excelize.Rows{w.values, w.shown} {
		if rows != nil {
			_ = rows.Close() // They were only read.
		}
	}
}

func (w *worksheet) More() bool {
	w.line++
	return (w.values.Next() && (w.shown == nil || w.shown.Next())) || w.values.Error() != nil
}

func (w *worksheet) Next() (record, error) {
	cells, err := w.values.Columns(excelize.Options{RawCellValue: true})
	var shown []string
	if err == nil && w.shown != nil {
		shown, err = w.shown.Columns()
	}
	r := record{Line: w.line}
	if err = cmp.Or(err, w.values.Error()); err != nil {
		return r, damaged(err)
	}
	for _, cell := range cells {
		r.Cells = append(r.Cells, spreadsheet.Clean(cell))
	}
	if len(r.Cells) > spreadsheet.MaxColumns {
		return r, fmt.Errorf("line %d has more than %d columns", r.Line, spreadsheet.MaxColumns)
	}
	for field, column := range w.header.columns {
		if column >= len(r.Cells) {
			continue
		}
		display := ""
		if column < len(shown) && shown[column] != cells[column] {
			display = spreadsheet.Clean(shown[column])
		}
		switch cell := &r.Cells[column]; field {
		case Amount, Debits, Credits:
			*cell = w.amount(*cell, display)
		case Player:
			*cell = playerNumber(*cell, display)
		}
	}
	return r, nil
}

// amount adds to a number the currency that its format shows.
func (w *worksheet) amount(value, shown string) string {
	if !storedNumber.MatchString(value) {
		return value
	}
	value = withoutNoise(value, w.ours)
	if _, fraction, _ := strings.Cut(value, "."); len(fraction) == 3 {
		value += "0" // A stored number's point never separates thousands.
	}
	if n, err := parseNumber(shown, w.ours); err == nil && n.currency != "" {
		return value + " " + n.currency
	}
	return value
}

// withoutNoise undoes what binary fractions do to a number: 1234.56 is stored as 1234.5599999999999, and 1000.1-1000 gives 0.10000000000002274.
// It keeps a spreadsheet's 15 digits and 7 decimals, or one more than any of our currencies has, so a true fraction of a minor unit still shows.
func withoutNoise(value string, ours Decimals) string {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(value, "-"), ".")
	if !strings.Contains(value, "E") && (fraction == "" || len(whole)+len(fraction) < 12) {
		return value
	}
	kept := 7
	for _, decimals := range ours {
		kept = max(kept, decimals+1)
	}
	n, _ := strconv.ParseFloat(value, 64) // One that is out of range ends up as no amount.
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'f', kept, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// wholeNumber is how Java's libraries store one of up to 15 digits.
var wholeNumber = regexp.MustCompile(`^\d{1,7}\.0$|^\d\.\d+E([7-9]|1[0-4])$`)

// playerNumber writes out a player whom the workbook has as a number, with the zeros that its format puts in front.
func playerNumber(value, shown string) string {
	if wholeNumber.MatchString(value) {
		n, _ := strconv.ParseFloat(value, 64) // The pattern has matched.
		value = strconv.FormatFloat(n, 'f', -1, 64)
	}
	if isDigits(shown) && strings.TrimLeft(shown, "0") == value {
		return shown
	}
	return value
}
