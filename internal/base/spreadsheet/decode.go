package spreadsheet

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
)

// ErrNotText is the cause when a file has a byte that no text has.
var ErrNotText = errors.New("has a NUL, so this is not text")

// Text is a file as UTF-8 with LF.
type Text struct {
	Content string
	// Encoding is what the file was in. If that is Assumed, only its ASCII can be relied on.
	Encoding string
	Assumed  bool
}

// Decode reads a file in the encoding of its byte order mark, or else the one named, or else the evident one.
// The result is the one copy of it in memory.
func Decode(file *io.SectionReader, name string) (Text, error) {
	start, _ := bufio.NewReader(fromStart(file)).Peek(3) // A shorter file has no mark.
	// It is certain only of a byte order mark. Otherwise it guesses from the first KiB, which is mostly ASCII.
	if _, marked, certain := charset.DetermineEncoding(start, ""); certain {
		name = marked
	}
	text := Text{Encoding: cmp.Or(name, evidentEncoding(file))}
	if text.Encoding == "" {
		text.Encoding, text.Assumed = "windows-1252", true
	}
	var lines lineEnds
	named, err := htmlindex.Get(text.Encoding)
	if err == nil {
		// Measured first, since a text that outgrows its room is in memory twice.
		size, _ := io.Copy(io.Discard, named.NewDecoder().Reader(fromStart(file)))
		lines.text.Grow(int(size))
		_, err = io.Copy(&lines, named.NewDecoder().Reader(fromStart(file)))
	}
	if err != nil {
		return Text{}, fmt.Errorf("read the file as %s: %w", text.Encoding, err)
	}
	text.Content = strings.TrimRight(strings.TrimLeft(lines.text.String(), "\uFEFF"), "\x1A")
	if before, _, found := strings.Cut(text.Content, "\x00"); found {
		return Text{}, fmt.Errorf("line %d %w in %s", 1+strings.Count(before, "\n"), ErrNotText, text.Encoding)
	}
	return text, nil
}

func fromStart(file *io.SectionReader) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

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

// evidentEncoding knows UTF-16 by its ASCII, of which ids, names and amounts are made: every other byte is 0.
// If the file cannot be read, decoding it will say so.
func evidentEncoding(file *io.SectionReader) string {
	var zeros [2]int64
	data := bufio.NewReader(fromStart(file))
	for i := range file.Size() {
		if b, _ := data.ReadByte(); b == 0 {
			zeros[i%2]++
		}
	}
	switch _, err := io.Copy(io.Discard, transform.NewReader(fromStart(file), encoding.UTF8Validator)); {
	case zeros[1] > file.Size()/4:
		return "utf-16le"
	case zeros[0] > file.Size()/4:
		return "utf-16be"
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return ""
	}
	return "utf-8"
}
