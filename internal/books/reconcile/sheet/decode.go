package sheet

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

// decode returns the file as UTF-8 with LF. That is the one copy of it in memory.
func decode(file *spool.Buffer, name string, reading *Reading) (string, error) {
	start, _ := bufio.NewReader(file.Reader()).Peek(3) // A shorter file has no mark.
	// It is certain only of a byte order mark. Otherwise it guesses from the first KiB, which is mostly ASCII.
	if _, marked, certain := charset.DetermineEncoding(start, ""); certain {
		name = marked
	}
	reading.Encoding = cmp.Or(name, evidentEncoding(file))
	if reading.Encoding == "" {
		reading.Encoding, reading.EncodingAssumed = "windows-1252", true
	}
	var lines lineEnds
	named, err := htmlindex.Get(reading.Encoding)
	if err == nil {
		// Measured first, since a text that outgrows its room is in memory twice.
		size, _ := io.Copy(io.Discard, named.NewDecoder().Reader(file.Reader()))
		lines.text.Grow(int(size))
		_, err = io.Copy(&lines, named.NewDecoder().Reader(file.Reader()))
	}
	if err != nil {
		return "", fmt.Errorf("read the file as %s: %w", reading.Encoding, err)
	}
	text := strings.TrimRight(strings.TrimLeft(lines.text.String(), "\uFEFF"), "\x1A")
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d has a NUL, so this is not text in %s: save the transfers as CSV in UTF-8, or give --encoding",
			1+strings.Count(before, "\n"), reading.Encoding)
	}
	return text, nil
}

// lineEnds collects text, with LF for CRLF and for CR.
type lineEnds struct {
	text    strings.Builder
	afterCR bool
}

func (l *lineEnds) Write(p []byte) (int, error) {
	for _, b := range p {
		if b == '\r' {
			l.text.WriteByte('\n')
		} else if b != '\n' || !l.afterCR {
			l.text.WriteByte(b)
		}
		l.afterCR = b == '\r'
	}
	return len(p), nil
}

// evidentEncoding knows UTF-16 by its ASCII, of which ids and amounts are made: every other byte is 0.
// If the file cannot be read, decoding it will say so.
func evidentEncoding(file *spool.Buffer) string {
	var zeros [2]int64
	data := bufio.NewReader(file.Reader())
	for i := range file.Size() {
		if b, _ := data.ReadByte(); b == 0 {
			zeros[i%2]++
		}
	}
	switch _, err := io.Copy(io.Discard, transform.NewReader(file.Reader(), encoding.UTF8Validator)); {
	case zeros[1] > file.Size()/4:
		return "utf-16le"
	case zeros[0] > file.Size()/4:
		return "utf-16be"
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return ""
	}
	return "utf-8"
}
