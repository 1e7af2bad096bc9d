package uof

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// reader walks a document once, and builds no tree, so that what is unknown costs no memory.
// It keeps its first error and then reads nothing more, so its callers need not check each step.
type reader struct {
	decoder  *xml.Decoder
	depth    int
	markets  int
	outcomes int
	err      error
}

func newReader(data []byte) (*reader, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("decode the text: %w", err)
	}
	hadBOM := !bytes.Equal(text, data)
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		encoding, name := charset.Lookup(label)
		switch {
		// An editor that saves in another encoding leaves the declaration as it was.
		case hadBOM || name == "utf-8" || strings.HasPrefix(name, "utf-16"):
			return rest, nil
		case encoding == nil:
			return nil, errors.New("unknown encoding; use UTF-8")
		}
		return encoding.NewDecoder().Reader(rest), nil
	}
	return &reader{decoder: decoder}, nil
}

// place is where something begins in a document.
type place struct{ line, column int }

func (r *reader) here() place {
	line, column := r.decoder.InputPos()
	return place{line, column}
}

func (r *reader) fail(at place, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("line %d, column %d: %s", at.line, at.column, fmt.Sprintf(format, args...))
	}
}

// next returns the next element inside the one that is open, or false at its end.
func (r *reader) next() (element, bool) {
	for r.err == nil {
		at := r.here()
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			r.fail(r.here(), "%s", syntaxCause(err))
		}
		switch token := token.(type) {
		case xml.StartElement:
			if r.depth++; r.depth > MaxDepth {
				r.fail(at, "elements are nested more than %d deep", MaxDepth)
			}
			return element{reader: r, at: at, name: token.Name.Local, attrs: token.Attr}, r.err == nil
		case xml.EndElement:
			r.depth--
			return element{}, false
		case xml.Directive:
			if bytes.Contains(token, []byte("<!ENTITY")) {
				r.fail(at, "a DOCTYPE may not declare entities")
			}
		case xml.CharData:
			if text := bytes.TrimSpace(token); r.depth == 0 && len(text) > 0 {
				r.fail(at, "text outside the root element: %.20q; a message is XML", text)
			}
		}
	}
	return element{}, false
}

func syntaxCause(err error) string {
	cause := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	if strings.Contains(cause, "invalid UTF-8") {
		return "the text is not UTF-8; save it as UTF-8, or name its encoding in the XML declaration"
	}
	return fmt.Sprintf("not well-formed XML: %.200s", cause)
}

// children yields each element directly inside e. Whatever the caller leaves unread of one is skipped.
func (e element) children(yield func(element) bool) {
	depth := e.depth
	for e.err == nil && e.depth >= depth {
		child, ok := e.next()
		if ok && e.depth == depth+1 && !yield(child) {
			return
		}
	}
}

// count refuses the element that takes a total past its limit.
func (e element) count(total *int, limit int, what string) {
	if *total++; *total > limit {
		e.refuse("a message may have at most %d %s", limit, what)
	}
}
