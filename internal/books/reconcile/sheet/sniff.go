package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/richardlehane/mscfb"
)

var otherKinds = map[string]string{
	"%PDF":     "a PDF",
	"\x1F\x8B": "a gzip archive",
}

// markup is what web pages often export under the name .xls.
var markup = regexp.MustCompile(`(?i)^\x{FEFF}?\s*<(html|!doctype|table|\?xml)`)

// sniff tells a workbook from text by its first bytes, whatever the file is called, and refuses what is neither.
func sniff(file *io.SectionReader) (isWorkbook bool, err error) {
	start, err := io.ReadAll(io.NewSectionReader(file, 0, 64))
	if err != nil {
		return false, err
	}
	for prefix, kind := range otherKinds {
		if bytes.HasPrefix(start, []byte(prefix)) {
			return false, fmt.Errorf("this is %s, not text: save the transfers as CSV", kind)
		}
	}
	if markup.Match(start) {
		return false, errors.New("this is HTML or XML, whatever it is called: open it in a spreadsheet, and save the transfers as CSV or .xlsx")
	}
	if !bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")) {
		return bytes.HasPrefix(start, []byte("PK\x03\x04")), nil
	}
	// Excel wraps an encrypted .xlsx in the container of the old format.
	if parts, err := mscfb.New(file); err == nil && slices.ContainsFunc(parts.File, func(f *mscfb.File) bool { return f.Name == "EncryptedPackage" }) {
		return false, errors.New("this workbook is locked with a password: save a copy without one")
	}
	return false, errors.New("this is an .xls workbook, not text: save the transfers as CSV or .xlsx")
}
