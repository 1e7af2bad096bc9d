package spreadsheet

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

// Sniff tells a workbook from text by its first bytes, whatever the file is called, and refuses what is neither.
// The refusal says to save the contents, such as "the transfers", in the formats, such as "CSV or .xlsx".
func Sniff(file *io.SectionReader, contents, formats string) (isWorkbook bool, err error) {
	start, err := io.ReadAll(io.NewSectionReader(file, 0, 64))
	if err != nil {
		return false, err
	}
	for prefix, kind := range otherKinds {
		if bytes.HasPrefix(start, []byte(prefix)) {
			return false, fmt.Errorf("this is %s, not text: save %s as CSV", kind, contents)
		}
	}
	if markup.Match(start) {
		return false, fmt.Errorf("this is HTML or XML, whatever it is called: open it in a spreadsheet, and save %s as %s", contents, formats)
	}
	if !bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")) {
		return bytes.HasPrefix(start, []byte("PK\x03\x04")), nil
	}
	// Excel wraps an encrypted .xlsx in the container of the old format.
	if parts, err := mscfb.New(file); err == nil && slices.ContainsFunc(parts.File, func(f *mscfb.File) bool { return f.Name == "EncryptedPackage" }) {
		return false, errors.New("this workbook is locked with a password: save a copy without one")
	}
	return false, fmt.Errorf("this is an .xls workbook, not text: save %s as %s", contents, formats)
}
