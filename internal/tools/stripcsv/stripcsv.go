// Package stripcsv reads and writes a set of reels as mathematicians keep it: a column a reel, and a row a stop.
//
// A cell that is lost or misplaced changes a game's odds, and nothing later would show it.
// So where a file allows two readings, Read fails and says where.
package stripcsv

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// MaxBytes is the size limit of a file. The longest strips with the longest names take a fifteenth of it.
const MaxBytes = 4 << 20

// Header says whether a file's first full row names its columns.
type Header string

// With DetectHeader, a row is the header if it numbers the reels.
const (
	DetectHeader Header = "auto"
	WithHeader   Header = "yes"
	NoHeader     Header = "no"
)

// Sheet is a file that has been read.
type Sheet struct {
	// Reels has the paytable's names of the symbols, from the top.
	Reels [][]string
	// Notes name the columns that were left out.
	Notes []string
}

// Read reads the reels of a game with these rules.
func Read(file []byte, rules *engine.Rules, header Header) (*Sheet, error) {
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	t := &table{rules: rules, names: newNames(rules.Symbols), stops: noColumn}
	if t.rows, err = t.split(text); err != nil {
		return nil, err
	}
	if err := t.locate(header); err != nil {
		return nil, err
	}
	if err := t.checkOrder(); err != nil {
		return nil, err
	}
	reels, err := t.readReels()
	if err != nil {
		return nil, err
	}
	return &Sheet{reels, t.notes}, nil
}

func decode(file []byte) (string, error) {
	if len(file) > MaxBytes {
		return "", fmt.Errorf("the file is over %d MiB, which is more than any set of reels takes", MaxBytes>>20)
	}
	data := io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
	if isWorkbook, err := spreadsheet.Sniff(data, "the strips", "CSV"); err != nil {
		return "", err
	} else if isWorkbook {
		return "", errors.New("this is a workbook or a ZIP archive, not text: save the sheet with the strips as CSV")
	}
	text, err := spreadsheet.Decode(data, "")
	if err != nil {
		return "", fmt.Errorf("%w: save the strips as CSV in UTF-8", err)
	}
	return text.Content, nil
}

// Write returns reels as CSV, with a header and stop numbers, so that it has only one reading whatever the symbols are called.
func Write(reels [][]string) []byte {
	rows := [][]string{{"stop"}}
	for col, strip := range reels {
		rows[0] = append(rows[0], fmt.Sprint("reel ", col+1))
		for stop, name := range strip {
			if stop+1 == len(rows) {
				rows = append(rows, append([]string{strconv.Itoa(stop)}, make([]string, len(reels))...))
			}
			rows[stop+1][col+1] = spreadsheet.AsText(name)
		}
	}
	// No symbol's name needs quotes.
	var file []byte
	for _, row := range rows {
		file = append(file, strings.Join(row, ",")+"\r\n"...)
	}
	return file
}
