package sheet

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/base/wire"
)

const (
	// maxHeldPart is the size above which excelize unpacks a sheet or the texts to a file.
	maxHeldPart = 1 << 20

	uncalculatedNote = "The workbook has formulas that were never calculated, and they read as empty: open it in a spreadsheet, and save it again."
)

func (t *table) surveyWorkbook(ctx context.Context, file *io.SectionReader) error {
	dir, err := os.MkdirTemp("", "slotd-workbook")
	if err != nil {
		return fmt.Errorf("unpack the workbook: %w: set TMPDIR to a folder that can be written", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "cells.xlsx")
	found, err := repack(ctx, file, path)
	if err != nil {
		return err
	}
	book, err := excelize.OpenFile(path, excelize.Options{TmpDir: dir, UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: maxHeldPart})
	if err != nil {
		return damaged(err)
	}
	defer book.Close()
	if err = t.surveyWorksheet(ctx, book); found.uncalculated && err != nil {
		return fmt.Errorf("%w. %s", err, uncalculatedNote)
	} else if found.uncalculated {
		t.Notes = append(t.Notes, uncalculatedNote)
	}
	return err
}

func (t *table) surveyWorksheet(ctx context.Context, book *excelize.File) error {
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return damaged(err)
	}
	t.calendar = &calendar{from1904: properties.Date1904 != nil && *properties.Date1904}
	name, err := chooseWorksheet(book, t.Options)
	if err != nil {
		return err
	}
	t.Reading.Encoding, t.Reading.Worksheet = "utf-8", wire.Printable(name, spreadsheet.MaxShown)
	rows, err := openWorksheet(book, name, t.Decimals)
	if err != nil {
		return err
	}
	defer rows.close()
	titles, found, err := findHeader(rows, t.Options)
	if found == nil {
		return fmt.Errorf("sheet %s: %w", spreadsheet.Quote(name), explainNoHeader(widestOf(titles), err, "Each column must have a cell of its own", t.Options))
	}
	if rows.header, err = readHeader(*found, t.Options); err != nil {
		return err
	}
	return t.surveyRecords(ctx, titles, rows.header, rows)
}

// chooseWorksheet returns the one visible sheet that has transfers. If none has, it returns the likeliest, so that its fault is named.
func chooseWorksheet(book *excelize.File, o Options) (string, error) {
	all := book.GetSheetList()
	if o.Worksheet != "" {
		if i := slices.IndexFunc(all, func(name string) bool { return strings.EqualFold(name, o.Worksheet) }); i >= 0 {
			return all[i], nil
		}
		return "", fmt.Errorf("--sheet %s is not one of the workbook's: %s", spreadsheet.Quote(o.Worksheet), quoteAll(all))
	}
	var visible, hidden []string
	likeliest, mostColumns := "", -1
	for _, name := range all {
		rows, err := openWorksheet(book, name, o.Decimals)
		if err != nil {
			return "", err
		}
		titles, found, _ := findHeader(rows, o) // A fault matters only in the sheet that is chosen, which is read again.
		rows.close()
		if columns := len(widestOf(titles).Filled()); columns > mostColumns {
			likeliest, mostColumns = name, columns
		}
		// A list that runs on into a second sheet may have no header there.
		if found == nil && !anyUUID.MatchString(widestOf(titles).Text()) {
			continue
		}
		if isVisible, _ := book.GetSheetVisible(name); isVisible {
			visible = append(visible, name)
		} else {
			hidden = append(hidden, name)
		}
	}
	switch {
	case len(visible) == 1:
		return visible[0], nil
	case len(visible) > 1:
		return "", fmt.Errorf("the sheets %s could each hold the transfers: choose with --sheet, or put them on one", quoteAll(visible))
	case hidden != nil:
		return "", fmt.Errorf("only a hidden sheet has transfers: to read it, give --sheet %s", spreadsheet.Quote(hidden[0]))
	}
	return likeliest, nil
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = spreadsheet.Quote(name)
	}
	return strings.Join(quoted, ", ")
}
