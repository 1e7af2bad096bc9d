package sheet

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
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
)

// figure is a row's amount, and the column that it is in.
type figure struct {
	number
	field Field
}

// amountSurvey is what the amounts show of their decimal mark and their units.
type amountSurvey struct {
	// mark is from the flag, or from witness, the first amount that allows only one.
	mark    Mark
	witness *draft
	// The first amount that has a mark and allows both, and the first that is not zero in a currency with decimals.
	firstOpen, firstMoved *draft
	// major is whether the amounts, read with each mark, cannot be in minor units.
	major map[Mark]bool

	titleCurrency string
	// The fewest and the most that any of the merchant's currencies has.
	fewestDecimals, mostDecimals int
}

func newAmountSurvey(o Options) amountSurvey {
	decimals := slices.Collect(maps.Values(o.Decimals))
	return amountSurvey{mark: o.Decimal, major: map[Mark]bool{}, fewestDecimals: slices.Min(decimals), mostDecimals: slices.Max(decimals)}
}

func (t *table) readFigure(d *draft) error {
	columns := []Field{Debits, Credits}
	if t.header.has(Amount) {
		columns = []Field{Amount}
	}
	d.figure = figure{field: columns[0]}
	for _, field := range columns {
		cell := d.cell(field)
		if cell == "" || isAccountingZero(cell, t.Decimals) {
			continue
		}
		n, err := parseNumber(cell, t.Decimals)
		switch {
		case err != nil:
			return t.blame(d, field, "%v", err)
		case !n.isZero() && !d.figure.isZero():
			return t.blame(d, field, "is beside a debit: a transfer goes one way")
		case d.figure.isZero():
			d.figure = figure{n, field}
		}
	}
	if d.row.Status == Done && d.cell(Amount)+d.cell(Debits)+d.cell(Credits) == "" {
		return t.Blame(d.Line, d.figure.field, "the amount is empty, and no status says that the transfer failed")
	}
	if d.figure.field == Amount || d.figure.isZero() {
		return nil
	}
	return t.setDirection(d, d.figure.field, Word(d.figure.field))
}

func (n number) isZero() bool { return !strings.ContainsAny(n.digits, "123456789") }

// surveyAmount takes the mark from the first amount that allows only one, and holds the rest to it.
func (t *table) surveyAmount(d *draft) error {
	s, f := &t.amounts, d.figure
	switch point, comma := f.fits(Point), f.fits(Comma); {
	case point && comma:
		if strings.ContainsAny(f.digits, ".,") {
			s.firstOpen = cmp.Or(s.firstOpen, d)
		}
	case s.mark == "" && point:
		s.mark, s.witness = Point, d
	case s.mark == "":
		s.mark, s.witness = Comma, d
	case s.mark == Point && point, s.mark == Comma && comma:
	case s.witness == nil:
		return t.blame(d, f.field, "does not fit --decimal %s", s.mark)
	default:
		return t.blame(d, f.field, "is written for a decimal %s, but line %d for a decimal %s: write them all one way", other[s.mark], s.witness.Line, s.mark)
	}
	if decimals, _ := t.decimalsOf(d.row.Currency); decimals == 0 { // ¥1500 is in both units, so it says nothing of the others.
		return nil
	}
	for _, mark := range []Mark{Point, Comma} {
		if !s.major[mark] && s.mark != other[mark] {
			// Nobody writes $1250 for $12.50, but a spreadsheet may well add .00 to a count of cents.
			_, err := f.scaled(mark, 0)
			s.major[mark] = errors.Is(err, errTooFine) || marks[markKey(f.currency)] != ""
		}
	}
	if !f.isZero() {
		s.firstMoved = cmp.Or(s.firstMoved, d)
	}
	return nil
}

func (t *table) settleAmounts() (err error) {
	s, title := &t.amounts, t.title(Amount)+t.title(Debits)
	if d := s.firstOpen; s.mark == "" && d != nil {
		return t.blame(d, d.figure.field, "may have thousands or decimals, and no other amount settles it: give --decimal point or --decimal comma")
	}
	s.mark = cmp.Or(s.mark, Point)
	t.Reading.Units, err = t.units(title)
	return err
}

// units never asks our books, which would hide a merchant who is out by a factor of 100.
func (t *table) units(title string) (Units, error) {
	d := t.amounts.firstMoved
	switch {
	case t.Units != "":
		return t.Units, nil
	case saysMinor.MatchString(title), t.amounts.mostDecimals == 0:
		return Minor, nil
	case saysMajor.MatchString(title), t.amounts.major[t.amounts.mark]:
		return Major, nil
	case d == nil:
		return Minor, nil
	}
	currency := cmp.Or(t.Currency, d.row.Currency, "its currency")
	return "", t.blame(d, d.figure.field, "may be in minor or in major units of %s, as no amount has a fraction: give --units minor or --units major", currency)
}

func (t *table) readAmount(d *draft) (err error) {
	decimals, known := t.decimalsOf(d.row.Currency)
	switch {
	case t.Reading.Units == Minor:
		decimals = 0
	case !known && !d.figure.isZero():
		return t.blame(d, d.figure.field, "has no currency, and the merchant's differ in their decimals: give --currency, or name its column with --column currency=HEADER")
	}
	if d.row.Amount, err = d.figure.scaled(t.amounts.mark, decimals); err != nil {
		return t.blame(d, d.figure.field, "%v", err)
	}
	t.signs.read(d)
	return nil
}
