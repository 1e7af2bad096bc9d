// Package jsonfile reads the JSON that people write by hand, and reports a
// fault by its file, line, column and key.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxBytes is the size limit of a file. It fits a MEDIUMBLOB, and two fit MySQL's default packet however they are escaped.
const MaxBytes = 15 << 20

const (
	maxNesting = 16
	// maxValues bounds the memory of a parse, which a file of one-digit numbers would take to a gigabyte.
	maxValues = 1_200_000
)

// A file is a JSON document being read. It keeps only its first fault, so that
// readers can state a format without checking for an error after each field.
type file struct {
	name   string
	text   []byte // as written
	strict []byte // as JSON, at the same offsets
	values int
	err    error
	slips  []Slip
}

// A Slip is something in a file that is allowed, and probably not meant.
type Slip struct{ Place, Message string }

// Read parses data, hands its top value to read, and returns the file's
// canonical form. That comes from the text and not from what read builds, so
// fingerprints outlive any change to this package's types.
func Read(name string, data []byte, read func(root *Node)) ([]byte, error) {
	text, err := Text(data, MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &file{name: name, text: text, strict: strictJSON(text)}
	if root := f.parse(); f.err == nil {
		read(root)
	}
	if f.err != nil {
		return nil, f.err
	}
	canonical := jsontext.Value(f.strict)
	if err := canonical.Canonicalize(); err != nil {
		return nil, fmt.Errorf("%s: make canonical: %w", name, err)
	}
	return canonical, nil
}

func (f *file) fail(offset int, path, cause string) {
	if f.err != nil {
		return
	}
	f.err = fmt.Errorf("%s: %s", f.place(offset, path), cause)
}

func (f *file) place(offset int, path string) string {
	line, column := lineAndColumn(f.text, offset)
	return strings.TrimSuffix(fmt.Sprintf("%s:%d:%d: %s", f.name, line, column, path), ": ")
}

func (f *file) parse() *Node {
	root := &Node{file: f}
	if len(bytes.TrimSpace(f.strict)) == 0 {
		f.fail(0, "", "the file is empty")
		return root
	}
	dec := jsontext.NewDecoder(bytes.NewReader(f.strict))
	f.parseValue(dec, root)
	if rest := bytes.TrimLeft(f.strict[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		f.fail(len(f.strict)-len(rest), "", "unexpected text after the end of the top value")
	}
	return root
}

func (f *file) parseValue(dec *jsontext.Decoder, n *Node) {
	n.offset = f.nextOffset(dec)
	n.kind, n.text = f.token(dec)
	if f.values++; f.values > maxValues {
		f.fail(n.offset, "", fmt.Sprintf("the file has more than %d values", maxValues))
	}
	if n.kind != '{' && n.kind != '[' {
		return
	}
	if dec.StackDepth() > maxNesting {
		n.Failf("nested deeper than %d levels", maxNesting)
	}
	for f.err == nil && dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		child := &Node{file: f, parent: n, index: len(n.children)}
		if n.kind == '{' {
			child.keyOffset = f.nextOffset(dec)
			_, child.key = f.token(dec)
		}
		f.parseValue(dec, child)
		n.children = append(n.children, child)
	}
	f.token(dec)
}

// nextOffset returns where the next token starts. The decoder only tells where
// the last one ended.
func (f *file) nextOffset(dec *jsontext.Decoder) int {
	return len(f.strict) - len(bytes.TrimLeft(f.strict[dec.InputOffset():], " \t\r\n,:"))
}

func (f *file) token(dec *jsontext.Decoder) (jsontext.Kind, string) {
	if f.err != nil {
		return absent, ""
	}
	token, err := dec.ReadToken()
	if err != nil {
		f.failSyntax(err)
		return absent, ""
	}
	return token.Kind(), token.String()
}

func (f *file) failSyntax(err error) {
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntax):
		f.fail(len(f.text), "", "the file ends before its last bracket is closed")
	case errors.Is(err, jsontext.ErrDuplicateName):
		f.fail(int(syntax.ByteOffset), "", fmt.Sprintf("repeated key %.40q", syntax.JSONPointer.LastToken()))
	default:
		f.fail(int(syntax.ByteOffset), "", syntax.Err.Error())
	}
}
