package jsonfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// Text returns a file's text as UTF-8 without a byte-order mark.
func Text(data []byte, maxBytes int) ([]byte, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d bytes", maxBytes)
	}
	if rest, ok := bytes.CutPrefix(data, []byte{0xFF, 0xFE}); ok {
		data = fromUTF16(rest, binary.LittleEndian)
	} else if rest, ok := bytes.CutPrefix(data, []byte{0xFE, 0xFF}); ok {
		data = fromUTF16(rest, binary.BigEndian)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("the file has NUL bytes, as UTF-32 or UTF-16 without a byte-order mark would: save it as UTF-8")
	}
	return bytes.TrimLeft(data, "\uFEFF"), nil
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, 0, len(data)/2+1)
	for ; len(data) >= 2; data = data[2:] {
		units = append(units, order.Uint16(data))
	}
	if len(data) > 0 {
		units = append(units, utf8.RuneError)
	}
	return []byte(string(utf16.Decode(units)))
}

// strictJSON returns text with spaces in place of its comments and trailing
// commas. Every offset stays, so a later error can point into the original.
func strictJSON(text []byte) []byte {
	out := bytes.Clone(text)
	var last byte // the latest byte that is neither space nor comment
	comma := -1   // the offset of last, if that is a comma after a value
	for i := 0; i < len(out); i++ {
		if n := commentLength(out[i:]); n > 0 {
			copy(out[i:], bytes.Repeat([]byte{' '}, n))
		}
		c := out[i]
		if c == ' ' || c == '\t' || c == '\r' || c == '\n' {
			continue
		}
		if comma >= 0 && (c == ']' || c == '}') {
			out[comma] = ' '
		}
		comma = -1
		switch {
		case c == ',' && last != '[' && last != '{' && last != ',':
			comma = i
		case c == '"':
			i = closingQuote(out, i)
		case c == '/':
			// It opens no comment, or one that never closes. The parser stops here.
			return out
		}
		last = c
	}
	return out
}

// commentLength returns the length of the comment that text starts with, or 0.
func commentLength(text []byte) int {
	switch {
	case bytes.HasPrefix(text, []byte("//")):
		if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case bytes.HasPrefix(text, []byte("/*")):
		if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// lineAndColumn returns where an editor shows an offset, both counted from 1.
func lineAndColumn(text []byte, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	count := func(s string) int { return bytes.Count(before, []byte(s)) }
	start := bytes.LastIndexAny(before, "\r\n") + 1
	return 1 + count("\n") + count("\r") - count("\r\n"), 1 + utf8.RuneCount(before[start:])
}
