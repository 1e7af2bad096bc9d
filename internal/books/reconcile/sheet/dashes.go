package sheet

import (
	"strings"
	"unicode"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

func isDashRune(r rune) bool { return r == '−' || unicode.Is(unicode.Pd, r) }

// isDash reports whether a cell is what people type for an empty one.
func isDash(cell string) bool { return cell != "" && strings.TrimFunc(cell, isDashRune) == "" }

// isAccountingZero reports whether a cell is a dash, with or without the currency that an accounting format adds: "$ -", "- €".
func isAccountingZero(cell string, ours Decimals) bool {
	sign := strings.TrimFunc(cell, func(r rune) bool { return isDashRune(r) || spreadsheet.IsPadding(r) })
	return strings.ContainsFunc(cell, isDashRune) && (sign == "" || ours.isCurrency(sign))
}

// value is the cell, or empty for a dash.
func (d *draft) value(field Field) string {
	if cell := d.cell(field); !isDash(cell) {
		return cell
	}
	return ""
}

func withoutDashes(r record, ours Decimals) record {
	cells := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		if !isAccountingZero(cell, ours) {
			cells[i] = cell
		}
	}
	return record{Line: r.Line, Cells: cells}
}
