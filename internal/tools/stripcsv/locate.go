package stripcsv

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// locate finds the first stop, the reels' columns and that of any stop numbers.
func (t *table) locate(header Header) error {
	for i, r := range t.rows {
		if header == NoHeader {
			break
		}
		labels := t.reelLabels(r)
		if labels != nil && header == DetectHeader && t.couldBeStop(r) {
			return fmt.Errorf("row %d could be the header or the first stop, since the reels' numbers are symbols too: pass --header yes or --header no", r.Line)
		}
		if labels != nil {
			t.rows = t.rows[i+1:]
			return t.locateByLabels(r, labels)
		}
		if 2*t.names.countSymbols(r.Cells) > t.rules.Cols {
			break
		}
	}
	// The first stop fills every reel, so a shorter row without symbols is a title.
	first := slices.IndexFunc(t.rows, func(r row) bool { return len(r.Filled()) >= t.rules.Cols || t.names.countSymbols(r.Cells) > 0 })
	if first < 0 {
		return fmt.Errorf("no row has a symbol, or a cell for each of the %d reels. Row %d is %s. Columns must be separated by commas, semicolons, tabs or pipes",
			t.rules.Cols, t.rows[0].Line, spreadsheet.Quote(t.rows[0].Text()))
	}
	top := t.rows[first]
	if t.rows = t.rows[first:]; header == WithHeader {
		t.rows = t.rows[1:]
	} else if header == DetectHeader && t.names.countSymbols(top.Cells) == 0 {
		return fmt.Errorf("row %d, %s, has no symbol of the paytable, and does not number the reels: if it is the header, pass --header yes. The paytable has %s",
			top.Line, spreadsheet.Quote(top.Text()), strings.Join(t.rules.Symbols, ", "))
	}
	return t.locateByPlace()
}

// A label is a header's cell that numbers a reel.
type label struct{ column, number int }

var (
	numbered = regexp.MustCompile(`^(.*?)(\d{1,2})(\D*)$`)
	// plainLabel is what may be a label although it is a symbol too.
	plainLabel = regexp.MustCompile(`(?i)^(r|reel_?)?\d$`)
)

// reelLabels returns the most cells of a row that differ only in a number, if they can be a header's.
func (t *table) reelLabels(r row) (labels []label) {
	alike := map[string][]label{}
	for column, cell := range r.Cells {
		parts := numbered.FindStringSubmatch(folded(cell))
		if parts == nil || t.names.isSymbol(cell) && !plainLabel.MatchString(cell) {
			continue
		}
		number, _ := strconv.Atoi(parts[2]) // The pattern has matched.
		words := strings.NewReplacer(" ", "", "_", "").Replace(parts[1] + "#" + parts[3])
		if alike[words] = append(alike[words], label{column, number}); len(alike[words]) > len(labels) {
			labels = alike[words]
		}
	}
	has := func(number int) bool {
		return slices.ContainsFunc(labels, func(l label) bool { return l.number == number })
	}
	if !has(1) || !has(2) {
		return nil
	}
	if !slices.ContainsFunc(labels, func(l label) bool { return t.names.isSymbol(r.Cells[l.column]) }) {
		return labels
	}
	// Among symbols, only a full count from the first reel to the last is a header.
	for i, l := range labels {
		if l.number != labels[0].number+i || len(labels) < t.rules.Cols {
			return nil
		}
	}
	return labels
}

// couldBeStop reports whether a row is all symbols, but for a number in front.
func (t *table) couldBeStop(r row) bool {
	cells := r.Filled()
	if _, isNumber := stopNumber(cells[0]); isNumber && len(cells) > t.rules.Cols {
		cells = cells[1:]
	}
	return t.names.countSymbols(cells) == len(cells)
}

func (t *table) locateByLabels(header row, labels []label) error {
	leftmost := labels[0].column
	slices.SortStableFunc(labels, func(a, b label) int { return a.number - b.number })
	for i, l := range labels {
		if i > 0 && l.number == labels[i-1].number {
			return blame(header, l.column, "names the same reel as column %s: give each set of reels a file of its own", letter(labels[i-1].column))
		} else if l.number != labels[0].number+i {
			return blame(header, l.column, "follows reel %d: a reel is missing", labels[i-1].number)
		}
		t.reels = append(t.reels, l.column)
	}
	if len(labels) != t.rules.Cols {
		return fmt.Errorf("row %d names %d reels, but the game has %d", header.Line, len(labels), t.rules.Cols)
	}
	for _, column := range t.usedColumns() {
		if slices.Contains(t.reels, column) {
			continue
		}
		if _, isNumber := stopNumber(cellOf(t.rows[0], column)); isNumber && column < leftmost && t.stops == noColumn && !namesWeights(header, column) {
			t.stops = column
		} else if err := t.leaveOut(header, column); err != nil {
			return err
		}
	}
	return nil
}

func namesWeights(header row, column int) bool {
	return strings.Contains(strings.ToLower(cellOf(header, column)), "weight")
}

// leaveOut passes over a column beside the reels, unless the odds may depend on it.
func (t *table) leaveOut(header row, column int) error {
	name := cellOf(header, column)
	if namesWeights(header, column) {
		return blame(header, column, "cannot be kept, since every stop is equally likely: repeat each row by its weight, and delete the column")
	}
	for _, r := range t.rows {
		if name == "" && t.names.isSymbol(cellOf(r, column)) {
			return blame(r, column, "is a symbol in a column that has no header: move it to its reel, or name the column to have it left out")
		}
	}
	t.notes = append(t.notes, fmt.Sprintf("column %s, %s, is no reel and was left out", letter(column), spreadsheet.Quote(name)))
	return nil
}

func (t *table) usedColumns() (columns []int) {
	for column := range width(t.rows) {
		if slices.ContainsFunc(t.rows, func(r row) bool { return !t.names.isEmpty(cellOf(r, column)) }) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (t *table) locateByPlace() error {
	if t.reels = t.usedColumns(); t.reels == nil {
		return errors.New("there are no symbols below the header")
	}
	first, reels := t.reels[0], t.rules.Cols
	if t.countsStops(first) {
		if len(t.reels) == reels && t.names.isSymbol(cellOf(t.rows[0], first)) {
			return fmt.Errorf("column %s could be reel 1, or the stop numbers of a file that lacks a reel: add a header row that names the reels, such as Reel 1", letter(first))
		}
		t.stops, t.reels = first, t.reels[1:]
	}
	switch found := len(t.reels); {
	case found == reels:
		return nil
	case found > reels+1 && len(t.rows) == reels:
		return fmt.Errorf("the file has %d rows of %d columns, as if each reel were a row: transpose it, to a column a reel", reels, found)
	case found > reels:
		extra := t.reels[reels]
		r := t.rows[slices.IndexFunc(t.rows, func(r row) bool { return !t.names.isEmpty(cellOf(r, extra)) })]
		return blame(r, extra, "is past the last of the game's %d reels, which start in column %s: delete what is no reel, or add a header row that names the reels, such as Reel 1",
			reels, letter(t.reels[0]))
	default:
		return fmt.Errorf("the game has %d reels, but the file has columns for %d, from row %d, %s", reels, found, t.rows[0].Line, spreadsheet.Quote(t.rows[0].Text()))
	}
}

// countsStops reports whether a column starts at 0 or 1 and counts up. Where numbers are symbols, it must do so to its end.
func (t *table) countsStops(column int) bool {
	start, isNumber := stopNumber(cellOf(t.rows[0], column))
	if !isNumber || start > 1 {
		return false
	}
	if len(t.reels) > t.rules.Cols && !t.names.isSymbol(cellOf(t.rows[0], column)) {
		return true
	}
	for i, r := range t.rows {
		if stop, _ := stopNumber(cellOf(r, column)); stop != start+i {
			return false
		}
	}
	return len(t.rows) > 1 || len(t.reels) > t.rules.Cols
}
