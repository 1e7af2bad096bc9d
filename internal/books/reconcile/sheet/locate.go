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
		rest, titles = start, nil
		rest.separator = separator
		for rest.more() && rest.line <= maxTitleLines {
			r, err := rest.next()
			if err != nil {
				broken = cmp.Or(broken, err)
				break
			}
			if missingField(r, o) == "" {
				h, err = readHeader(r, o)
				return rest, h, titles, err
			}
			if len(r.filled()) > len(widest.filled()) {
				widest = r
			}
			titles = append(titles, r)
		}
	}
	return rest, h, nil, explainNoHeader(widest, broken, o)
}

func explainNoHeader(widest record, broken error, o Options) error {
	switch {
	case broken != nil && len(widest.filled()) < 2:
		return broken
	case widest.line == 0:
		return errors.New("the file is empty: even a list of no transfers needs its header")
	case anyUUID.MatchString(widest.text()):
		return fmt.Errorf("line %d is a transfer, and no header is above it: add a row that names the columns, such as req_id,amount,date", widest.line)
	}
	return fmt.Errorf("no header was found in the first %d lines. Line %d, %s, has no column for the %s: name it with --column %[4]s=HEADER. "+
		"Columns must be separated by commas, semicolons, tabs or pipes", maxTitleLines, widest.line, Quote(widest.text()), missingField(widest, o))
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
