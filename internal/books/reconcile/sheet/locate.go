package sheet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

const maxTitleLines = 100

// locate finds the header, and with it the separator: the one that splits some
// line into the columns that are needed. It returns the records above the header too.
func locate(text string, o Options) (rest *spreadsheet.Splitter, h header, titles []record, err error) {
	var widest record
	var broken error
	for _, rest := range spreadsheet.Splitters(text, spreadsheet.RowKind{Name: "transfer", Sign: anyUUID}) {
		titles, found, err := findHeader(rest, o)
		if found != nil {
			h, err = readHeader(*found, o)
			return rest, h, titles, err
		}
		widest, broken = widestOf(append([]record{widest}, titles...)), cmp.Or(broken, err)
	}
	return nil, h, nil, explainNoHeader(widest, broken, "Columns must be separated by commas, semicolons, tabs or pipes", o)
}

// findHeader reads up to the first record that can be the header, which is nil if there is none near the top.
func findHeader(from records, o Options) (titles []record, found *record, err error) {
	for from.More() {
		r, err := from.Next()
		switch {
		case r.Line > maxTitleLines:
			return titles, nil, nil
		case err != nil:
			return titles, nil, err
		case missingField(r, o) == "":
			return titles, &r, nil
		}
		titles = append(titles, r)
	}
	return titles, nil, nil
}

func widestOf(all []record) (widest record) {
	for _, r := range all {
		if len(r.Filled()) > len(widest.Filled()) {
			widest = r
		}
	}
	return widest
}

func explainNoHeader(widest record, broken error, hint string, o Options) error {
	switch {
	case broken != nil && len(widest.Filled()) < 2:
		return broken
	case widest.Line == 0:
		return errors.New("the file is empty: even a list of no transfers needs its header")
	case anyUUID.MatchString(widest.Text()):
		return fmt.Errorf("line %d is a transfer, and no header is above it: add a row that names the columns, such as req_id,amount,date", widest.Line)
	}
	return fmt.Errorf("no header was found in the first %d lines. Line %d, %s, has no column for the %s: name it with --column %[4]s=HEADER. %s",
		maxTitleLines, widest.Line, spreadsheet.Quote(widest.Text()), missingField(widest, o), hint)
}
