package stripcsv

import (
	"regexp"
	"slices"
	"strings"
)

// names finds the symbols that a cell can mean.
type names map[string][]string

func newNames(symbols []string) names {
	n := names{}
	for _, name := range symbols {
		n[folded(name)] = append(n[folded(name)], name)
	}
	return n
}

// meant has more than one symbol only if the cell is spelled as none of them.
func (n names) meant(cell string) []string {
	alike := n[folded(cell)]
	if slices.Contains(alike, cell) {
		return []string{cell}
	}
	return alike
}

func (n names) isSymbol(cell string) bool { return n.meant(cell) != nil }

func (n names) countSymbols(cells []string) (count int) {
	for _, cell := range cells {
		if n.isSymbol(cell) {
			count++
		}
	}
	return count
}

// wholeNumber has at most two decimals, since 1.000 may be a thousand.
var wholeNumber = regexp.MustCompile(`^0*(\d+)(?:[.,]0{0,2})?$`)

// folded undoes what a spreadsheet does to a name: true becomes TRUE, 07 becomes 7, and 7 becomes 7.00.
func folded(cell string) string {
	if found := wholeNumber.FindStringSubmatch(cell); found != nil {
		return found[1]
	}
	return strings.ToLower(cell)
}

// placeholders are what people and programs put below the end of a short reel.
var placeholders = []string{"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}

func (n names) isEmpty(cell string) bool {
	return slices.Contains(placeholders, strings.ToLower(cell)) && !n.isSymbol(cell)
}
