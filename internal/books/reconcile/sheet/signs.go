package sheet

import "slices"

// readSigns learns which direction the file writes with a minus. An amount whose
// sign goes against that is left below zero, so that a reversal cannot pass for its transfer.
func (t *table) readSigns(figures []figure) error {
	first := slices.IndexFunc(figures, func(f figure) bool { return f.negative && !f.isZero() })
	if first < 0 && t.Negative == "" {
		return nil
	}
	negative := t.Negative
	if negative == "" {
		if t.Rows[first].Direction == "" {
			return t.blame(first, figures[first].field, "has a sign, but nothing says which way that is: give --negative debit or --negative credit")
		}
		negative = t.mostlyNegative(figures)
	}
	opposite := map[Word]Word{Debit: Credit, Credit: Debit}
	for i, f := range figures {
		switch row := &t.Rows[i]; {
		case f.isZero():
		case row.Direction == "" && f.negative && negative != "":
			row.Direction = negative
		case row.Direction == "" && negative != "":
			row.Direction = opposite[negative]
		case f.negative != (negative != "" && row.Direction == negative):
			row.Amount = -row.Amount
		}
	}
	return nil
}

// mostlyNegative returns "" for a file without signs, in which a minus is the exception.
func (t *table) mostlyNegative(figures []figure) Word {
	lead := map[Word]int{}
	for i, f := range figures {
		switch {
		case f.isZero():
		case f.negative:
			lead[t.Rows[i].Direction]++
		default:
			lead[t.Rows[i].Direction]--
		}
	}
	for _, way := range []Word{Debit, Credit} {
		if lead[way] > 0 {
			return way
		}
	}
	return ""
}
