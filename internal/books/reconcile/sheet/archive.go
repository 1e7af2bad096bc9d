package sheet

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

var (
	// cellParts are the parts of a workbook that it takes to read its cells.
	cellParts    = regexp.MustCompile(`(?i)^(\[Content_Types].xml|.*\.rels|xl[/\\]((\w+sheets|theme)[/\\])?[^/\\]+\.xml)$`)
	formulaOrder = regexp.MustCompile(`(?i)calcChain\.xml$`)
	workbookPart = regexp.MustCompile(`(?i)^xl[/\\]workbook.*\.xml$`)
)

func damaged(cause error) error {
	return fmt.Errorf("this .xlsx is damaged or cut short (%s): fetch it again, or save the transfers as CSV", spreadsheet.Quote(cause.Error()))
}

// repack copies what is needed of a workbook to a file. Excelize would hold the rest in memory:
// pictures, pivot tables' copies of the data, and a list of every formula.
func repack(ctx context.Context, from *io.SectionReader, path string) (found inspection, err error) {
	archive, err := zip.NewReader(from, from.Size())
	if err != nil {
		return found, damaged(err)
	}
	parts := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !cellParts.MatchString(f.Name) || formulaOrder.MatchString(f.Name) })
	if !slices.ContainsFunc(parts, func(f *zip.File) bool { return workbookPart.MatchString(f.Name) }) {
		return found, errors.New("this is an .ods, .xlsb or Numbers workbook, or a ZIP archive: save the transfers as CSV or .xlsx")
	}
	// A part that is longer than it says fails as it is read.
	room := uint64(MaxUnpacked)
	for _, part := range parts {
		if part.UncompressedSize64 > room {
			return found, fmt.Errorf("the workbook unpacks to over %d MiB: split it by date, or save the transfers as CSV", MaxUnpacked>>20)
		}
		room -= part.UncompressedSize64
	}
	file, err := os.Create(path)
	if err != nil {
		return found, err
	}
	defer file.Close()
	to := zip.NewWriter(file)
	for _, part := range parts {
		if err := found.inspect(ctx, part); err != nil {
			return found, cmp.Or(ctx.Err(), damaged(err))
		}
		if err := to.Copy(part); err != nil {
			return found, err
		}
	}
	return found, cmp.Or(to.Close(), file.Close())
}

// inspection is what excelize does not tell.
type inspection struct {
	// uncalculated is whether some formula has no result, as when a program wrote it and no spreadsheet has opened it since.
	uncalculated bool
}

// inspect reads a part to its end. Excelize takes broken XML for the end of a sheet, and the rows after it would be lost without a word.
func (found *inspection) inspect(ctx context.Context, part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	var inValue, isText, awaitsResult bool
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", part.Name[strings.LastIndex(part.Name, "/")+1:], err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch inValue = token.Name.Local == "v"; token.Name.Local {
			case "c":
				isText, awaitsResult = slices.Contains(token.Attr, xml.Attr{Name: xml.Name{Local: "t"}, Value: "str"}), false
			case "f":
				awaitsResult = true
			case "v":
				awaitsResult = awaitsResult && !isText // Only a text can be empty.
			}
		case xml.CharData:
			awaitsResult = awaitsResult && !inValue
		case xml.EndElement:
			inValue, found.uncalculated = false, found.uncalculated || (awaitsResult && token.Name.Local == "c")
		}
	}
	return ctx.Err()
}
