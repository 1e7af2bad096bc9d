package sheet

import "cmp"

// signSurvey learns which direction the file writes with a minus.
type signSurvey struct {
	firstNegative *draft
	// lead is how many more amounts of each direction have a minus than lack one.
	lead map[Word]int
	// negative is set once the survey is over. It stays empty for a file without signs, in which a minus is the exception.
	negative Word
}

var opposite = map[Word]Word{Debit: Credit, Credit: Debit}

func (s *signSurvey) see(d *draft) {
	switch {
	case d.figure.isZero():
	case d.figure.negative:
		s.firstNegative = cmp.Or(s.firstNegative, d)
		s.lead[d.row.Direction]++
	default:
		s.lead[d.row.Direction]--
	}
}

func (t *table) settleSigns() error {
	switch s, d := &t.signs, t.signs.firstNegative; {
	case t.Negative != "" || d == nil:
		s.negative = t.Negative
	case d.row.Direction == "":
		return t.blame(d, d.figure.field, "has a sign, but nothing says which way that is: give --negative debit or --negative credit")
	case s.lead[Debit] > 0:
		s.negative = Debit
	case s.lead[Credit] > 0:
		s.negative = Credit
	}
	return nil
}

// read leaves an amount below zero if its sign goes against the file's custom, so that a reversal cannot pass for its transfer.
func (s *signSurvey) read(d *draft) {
	switch row, f := &d.row, d.figure; {
	case f.isZero():
	case row.Direction == "" && f.negative && s.negative != "":
		row.Direction = s.negative
	case row.Direction == "" && s.negative != "":
		row.Direction = opposite[s.negative]
	case f.negative != (s.negative != "" && row.Direction == s.negative):
		row.Amount = -row.Amount
	}
}
