package stripcsv

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/spreadsheet"
)

const (
	noColumn = -1
	// maxRows leaves room for titles, and for an empty row after each stop.
	maxRows = 3 * engine.MaxStripLength
)

type row = spreadsheet.Record

// A table is a file whose cells are still text.
type table struct {
	rules *engine.Rules
	names names
	// rows are those with text. Once the columns are located, they are those below the header.
	rows []row
	// reels has the column of each reel, and stops that of the stop numbers.
	reels []int
	stops int
	notes []string
}

// split takes the separator that sets the most symbols apart.
func (t *table) split(text string) (rows []row, err error) {
	most := -1
	for _, splitter := range spreadsheet.Splitters(text, spreadsheet.RowKind{Name: "row"}) {
		found, broken := filledRows(splitter)
		symbols := 0
		for _, r := range found {
			symbols += t.names.countSymbols(r.Cells)
		}
		if symbols > most || symbols == most && width(found) > width(rows) {
			rows, err, most = found, broken, symbols
		}
	}
	if err == nil && rows == nil {
		err = errors.New("the file is empty")
	}
	return rows, err
}

func filledRows(splitter *spreadsheet.Splitter) (rows []row, err error) {
	for splitter.More() {
		r, err := splitter.Next()
		switch {
		case err != nil:
			return append(rows, r), err // Its first cells still speak for this separator.
		case r.Filled() == nil:
		case len(rows) == maxRows:
			return rows, fmt.Errorf("row %d: the file goes on, but a reel has at most %d stops", r.Line, engine.MaxStripLength)
		default:
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func width(rows []row) (columns int) {
	for _, r := range rows {
		columns = max(columns, len(r.Cells))
	}
	return columns
}

// cellOf is empty where the row is short.
func cellOf(r row, column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// letter names a column as a spreadsheet does.
func letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // It knows more columns than a record can have.
	return name
}

// blame continues a sentence that begins with the cell.
func blame(r row, column int, format string, args ...any) error {
	cell := "the empty cell"
	if text := cellOf(r, column); text != "" {
		cell = spreadsheet.Quote(text)
	}
	return fmt.Errorf("row %d, column %s: %s %s", r.Line, letter(column), cell, fmt.Sprintf(format, args...))
}

// stopNumber reads a cell as a spreadsheet may show a whole number.
func stopNumber(cell string) (int, bool) {
	n, err := strconv.Atoi(strings.NewReplacer(",", "", ".", "").Replace(folded(cell)))
	return n, err == nil
}

// checkOrder finds rows that were lost or sorted, and a second set of reels below the first.
func (t *table) checkOrder() error {
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
		_, numbered := t.stopOf(r)
		return !numbered && !t.hasReelCell(r)
	})
	for i := 1; i < len(t.rows); i++ {
		above, r := t.rows[i-1], t.rows[i]
		before, counted := t.stopOf(above)
		stop, numbered := t.stopOf(r)
		next := above.Line + 1 + strings.Count(above.Text(), "\n")
		switch {
		case !t.hasReelCell(r):
		case t.stops != noColumn && !numbered:
			return blame(r, t.stops, "is no stop number: number the row, or delete it if it is no stop")
		case counted && stop != before+1:
			return blame(r, t.stops, "follows stop %d: a row is missing or out of order, or another set of reels begins, which needs a file of its own", before)
		case t.stops == noColumn && r.Line > next && !t.doubleSpaced():
			return fmt.Errorf("row %d has no symbols, and more follow in row %d. It could be a stop that is missing, or the start of another set of reels: "+
				"fill it, delete it, or give each set a file of its own", next, r.Line)
		}
	}
	return nil
}

func (t *table) stopOf(r row) (int, bool) {
	if t.stops == noColumn {
		return 0, false
	}
	return stopNumber(cellOf(r, t.stops))
}

func (t *table) hasReelCell(r row) bool {
	return slices.ContainsFunc(t.reels, func(column int) bool { return !t.names.isEmpty(cellOf(r, column)) })
}

// doubleSpaced is how some programs write every file on Windows.
func (t *table) doubleSpaced() bool {
	for i, r := range t.rows {
		if r.Line != t.rows[0].Line+2*i {
			return false
		}
	}
	return len(t.rows) > 2
}

func (t *table) readReels() ([][]string, error) {
	reels := make([][]string, len(t.reels))
	for stop, r := range t.rows {
		for reel, column := range t.reels {
			if t.names.isEmpty(cellOf(r, column)) {
				continue
			}
			name, err := t.readSymbol(r, reel)
			switch above := len(reels[reel]); {
			case err != nil:
				return nil, err
			case above < stop:
				return nil, blame(t.rows[above], column, "could end reel %d, but that goes on in row %d: a blank stop needs a symbol of its own, and any other gap must be closed", reel+1, r.Line)
			case stop == engine.MaxStripLength:
				return nil, blame(r, column, "is one too many: a reel has at most %d stops", engine.MaxStripLength)
			}
			reels[reel] = append(reels[reel], name)
		}
	}
	if reel := slices.IndexFunc(reels, func(strip []string) bool { return strip == nil }); reel >= 0 {
		return nil, fmt.Errorf("column %s: reel %d has no symbols", letter(t.reels[reel]), reel+1)
	}
	return reels, nil
}

func (t *table) readSymbol(r row, reel int) (string, error) {
	column := t.reels[reel]
	switch meant := t.names.meant(cellOf(r, column)); {
	case meant == nil:
		return "", blame(r, column, "is no symbol: the paytable has %s", strings.Join(t.rules.Symbols, ", "))
	case len(meant) > 1:
		return "", blame(r, column, "could be %s: spell it as the paytable does", strings.Join(meant, " or "))
	case !t.rules.MayShow(t.rules.SymbolNamed(meant[0]), reel):
		return "", blame(r, column, "is a wild, which a ways game cannot have on its first reel")
	default:
		return meant[0], nil
	}
}
