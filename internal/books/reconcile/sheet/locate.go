package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const (
	separators    = ",;\t|"
	maxTitleLines = 100
)

var separatorLine = regexp.MustCompile(`^(?i)"?sep=([\t -~])"?[,;\t| ]*(\n|$)`)

// locate finds the header, and with it the separator: the one that splits some
// line into the columns that are needed. It returns the records above the header too.
func locate(text string, o Options) (rest splitter, h header, titles []record, err error) {
	start, choices := splitter{rest: text, line: 1}, separators
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		start, choices = splitter{rest: text[len(found[0]):], line: 2}, found[1]
	}
	var widest record
	var broken error
	for _, separator := range []byte(choices) {
		rest = start
		rest.separator = separator
		titles, found, err := findHeader(&rest, o)
		if found != nil {
			h, err = readHeader(*found, o)
			return rest, h, titles, err
		}
		widest, broken = widestOf(append([]record{widest}, titles...)), cmp.Or(broken, err)
	}
	return rest, h, nil, explainNoHeader(widest, broken, "Columns must be separated by commas, semicolons, tabs or pipes", o)
}

// findHeader reads up to the first record that can be the header, which is nil if there is none near the top.
func findHeader(from records, o Options) (titles []record, found *record, err error) {
	for from.more() {
		r, err := from.next()
		switch {
		case r.line > maxTitleLines:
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
		if len(r.filled()) > len(widest.filled()) {
			widest = r
		}
	}
	return widest
}

func explainNoHeader(widest record, broken error, hint string, o Options) error {
	switch {
	case broken != nil && len(widest.filled()) < 2:
		return broken
	case widest.line == 0:
		return errors.New("the file is empty: even a list of no transfers needs its header")
	case anyUUID.MatchString(widest.text()):
		return fmt.Errorf("line %d is a transfer, and no header is above it: add a row that names the columns, such as req_id,amount,date", widest.line)
	}
	return fmt.Errorf("no header was found in the first %d lines. Line %d, %s, has no column for the %s: name it with --column %[4]s=HEADER. %s",
		maxTitleLines, widest.line, Quote(widest.text()), missingField(widest, o), hint)
}

// filled returns the cells that are not empty.
func (r record) filled() (cells []string) {
	for _, cell := range r.cells {
		if cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (r record) text() string { return strings.Join(r.filled(), " | ") }
