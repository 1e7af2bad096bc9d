package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/slotd/slotd/internal/base/wire"
)

var binaryKinds = map[string]string{
	"PK\x03\x04":       "an .xlsx or .ods workbook, or a ZIP archive",
	"\xD0\xCF\x11\xE0": "an .xls workbook",
	"%PDF":             "a PDF",
	"\x1F\x8B":         "a gzip archive",
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns the file as UTF-8 with LF.
func decode(r io.Reader, encoding string, reading *Reading) (string, error) {
	data, err := wire.ReadBody(r, MaxBytes)
	if errors.Is(err, wire.ErrTooLarge) {
		return "", fmt.Errorf("the file is over %d MiB: split it by date", MaxBytes>>20)
	}
	if err != nil {
		return "", errors.Unwrap(err)
	}
	for prefix, kind := range binaryKinds {
		if bytes.HasPrefix(data, []byte(prefix)) {
			return "", fmt.Errorf("this is %s, not text: save the transfers as CSV", kind)
		}
	}
	// It is certain only of a byte order mark. Otherwise it guesses from the first KiB, which is mostly ASCII.
	if _, name, certain := charset.DetermineEncoding(data, ""); certain {
		encoding = name
	}
	reading.Encoding = cmp.Or(encoding, evidentEncoding(data))
	if reading.Encoding == "" {
		reading.Encoding, reading.EncodingAssumed = "windows-1252", true
	}
	named, err := htmlindex.Get(reading.Encoding)
	if err == nil {
		data, err = named.NewDecoder().Bytes(data)
	}
	if err != nil {
		return "", fmt.Errorf("read the file as %s: %w", reading.Encoding, err)
	}
	text := lineEnds.Replace(strings.TrimRight(strings.TrimLeft(string(data), "\uFEFF"), "\x1A"))
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d has a NUL, so this is not text in %s: save the transfers as CSV in UTF-8, or give --encoding",
			1+strings.Count(before, "\n"), reading.Encoding)
	}
	return text, nil
}

// evidentEncoding knows UTF-16 by its ASCII, of which ids and amounts are made: every other byte is 0.
func evidentEncoding(data []byte) string {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] > len(data)/4:
		return "utf-16le"
	case zeros[0] > len(data)/4:
		return "utf-16be"
	case utf8.Valid(data):
		return "utf-8"
	}
	return ""
}
