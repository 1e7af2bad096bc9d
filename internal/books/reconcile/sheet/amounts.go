package sheet

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/slotd/slotd/internal/base/money"
)

// Units says whether amounts are in cents or in dollars.
type Units string

// The units.
const (
	Minor Units = "minor"
	Major Units = "major"
)

var (
	saysMinor = regexp.MustCompile(`(?i)minor|cents`)
	saysMajor = regexp.MustCompile(`(?i)major`)
	// titleCurrency finds the USD of "Amount (USD)".
	titleCurrency = regexp.MustCompile(`[(\[]([^)\]]+)[)\]]`)
)

// figure is a row's amount, and the column that it is in.
type figure struct {
	number
	field Field
}

func (t *table) readAmounts() error {
	if len(t.Rows) == 0 {
		return nil
	}
	figures := make([]figure, len(t.Rows))
	for i := range figures {
		var err error
		if figures[i], err = t.figure(i); err != nil {
			return err
		}
	}
	mark, err := t.decimalMark(figures)
	if err != nil {
		return err
	}
	if t.Reading.Units, err = t.units(figures, mark); err != nil {
		return err
	}
	decimals := 0
	if t.Reading.Units == Major {
		decimals = money.Decimals(t.Currency)
	}
	for i, f := range figures {
		if t.Rows[i].Amount, err = f.scaled(mark, decimals); err != nil {
			return t.blame(i, f.field, "%v", err)
		}
	}
	t.readCurrencyMarks(figures)
	return t.readSigns(figures)
}

func (t *table) figure(row int) (figure, error) {
	columns := []Field{Debits, Credits}
	if t.header.has(Amount) {
		columns = []Field{Amount}
	}
	found := figure{field: columns[0]}
	for _, field := range columns {
		cell := t.cell(row, field)
		if cell == "" || cell == "-" {
			continue
		}
		n, err := parseNumber(cell, t.Currency)
		switch {
		case err != nil:
			return found, t.blame(row, field, "%v", err)
		case !n.isZero() && !found.isZero():
			return found, t.blame(row, field, "is beside a debit: a transfer goes one way")
		case found.isZero():
			found = figure{n, field}
		}
	}
	// An accounting format writes zero as a dash.
	if found.digits == "" && t.Rows[row].Status == Done && t.cell(row, Amount)+t.cell(row, Debits)+t.cell(row, Credits) == "" {
		return found, t.Blame(t.Rows[row].Line, found.field, "the amount is empty, and no status says that the transfer failed")
	}
	if found.field == Amount || found.isZero() {
		return found, nil
	}
	return found, t.setDirection(row, found.field, Word(found.field))
}

func (n number) isZero() bool { return !strings.ContainsAny(n.digits, "123456789") }

// decimalMark takes the mark from the first amount that allows only one, and holds the rest to it.
func (t *table) decimalMark(figures []figure) (Mark, error) {
	mark, witness, open := t.Decimal, -1, -1
	for i, f := range figures {
		switch point, comma := f.fits(Point), f.fits(Comma); {
		case point && comma:
			if open < 0 && strings.ContainsAny(f.digits, ".,") {
				open = i
			}
		case mark == "" && point:
			mark, witness = Point, i
		case mark == "":
			mark, witness = Comma, i
		case f.fits(mark):
		case witness < 0:
			return "", t.blame(i, f.field, "does not fit --decimal %s", mark)
		default:
			return "", t.blame(i, f.field, "is written for a decimal %s, but line %d for a decimal %s: write them all one way", other[mark], t.Rows[witness].Line, mark)
		}
	}
	if mark == "" && open >= 0 {
		return "", t.blame(open, figures[open].field, "may have thousands or decimals, and no other amount settles it: give --decimal point or --decimal comma")
	}
	return cmp.Or(mark, Point), nil
}

// units never asks our books, which would hide a merchant who is out by a factor of 100.
func (t *table) units(figures []figure, mark Mark) (Units, error) {
	title := t.title(Amount) + t.title(Debits)
	switch {
	case t.Units != "":
		return t.Units, nil
	case saysMinor.MatchString(title), money.Decimals(t.Currency) == 0:
		return Minor, nil
	case saysMajor.MatchString(title):
		return Major, nil
	}
	open := -1
	for i, f := range figures {
		// Nobody writes $1250 for $12.50, but a spreadsheet may well add .00 to a count of cents.
		if _, err := f.scaled(mark, 0); errors.Is(err, errTooFine) || marks[markKey(f.currency)] != "" {
			return Major, nil
		}
		if open < 0 && !f.isZero() {
			open = i
		}
	}
	if open < 0 {
		return Minor, nil
	}
	return "", t.blame(open, figures[open].field, "may be in minor or in major units of %s, as no amount has a fraction: give --units minor or --units major", t.Currency)
}

// readCurrencyMarks lets a foreign currency show, wherever it is written.
func (t *table) readCurrencyMarks(figures []figure) {
	ours, inTitle := t.Currency, ""
	if found := titleCurrency.FindStringSubmatch(t.title(Amount) + t.title(Debits)); found != nil && isCurrency(found[1], ours) {
		inTitle = found[1]
	}
	for i, f := range figures {
		row := &t.Rows[i]
		written := f.currency
		if row.Currency == "" {
			written = cmp.Or(written, inTitle)
		}
		if written != "" && (row.Currency == "" || row.Currency == ours) {
			row.Currency = currencyOf(written, ours)
		}
	}
}
