// Package wire reads JSON from outside strictly, and words its faults for the sender.
//
// Invalid UTF-8, a repeated key and a key in another case are never mended or
// guessed at: two readers must not see different things in one message.
package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ErrTooLarge is what ReadBody's error wraps when the limit is passed.
var ErrTooLarge = errors.New("too large")

// ReadBody reads all of r, which may hold at most limit bytes.
func ReadBody(r io.Reader, limit int) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("read the body: %w", err)
	}
	if len(body) > limit {
		return nil, fmt.Errorf("the body is %w: the limit is %d bytes", ErrTooLarge, limit)
	}
	return body, nil
}

// Decode reads one JSON value, ignoring unknown fields. Its error names the
// field and the cause, and quotes no value, since a value may be a secret.
func Decode[T any](data []byte) (v T, err error) {
	err = decode(data, &v, false)
	return v, err
}

// DecodeExact is Decode for what a person typed, in which an unknown field is likely a misspelt one.
func DecodeExact[T any](data []byte) (v T, err error) {
	err = decode(data, &v, true)
	return v, err
}

// Patch is DecodeExact over a value that exists: what the JSON leaves out stays as it is.
// It refuses null, which would turn a switch or a limit off although its sender may mean "as it is".
func Patch[T any](data []byte, v *T) error {
	for tokens := jsontext.NewDecoder(bytes.NewReader(data)); ; {
		token, err := tokens.ReadToken()
		if err != nil { // The end, or a fault that decode words.
			return decode(data, v, true)
		}
		if token.Kind() == 'n' {
			return fmt.Errorf("%s cannot be null; leave it out to keep its value", Clip(fieldName(tokens.StackPointer()), 64))
		}
	}
}

func decode[T any](data []byte, v *T, exact bool) error {
	err := json.Unmarshal(data, v, json.RejectUnknownMembers(exact))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("malformed JSON at byte %d: %w", syntax.ByteOffset, syntax.Err)
	}
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		if errors.Is(err, json.ErrUnknownName) {
			return fmt.Errorf("there is no field %q", Clip(fieldName(mismatch.JSONPointer), 64))
		}
		return fmt.Errorf("%s must be %s", fieldName(mismatch.JSONPointer), describe(mismatch.GoType))
	}
	return err
}

func fieldName(p jsontext.Pointer) string {
	if p == "" {
		return "the JSON value"
	}
	return strings.ReplaceAll(string(p[1:]), "/", ".")
}

func describe(t reflect.Type) string {
	switch {
	case t == nil:
		return "of another type"
	case t == reflect.TypeFor[ID]():
		return "text or an integer"
	case t == reflect.TypeFor[time.Time]():
		return "a time such as 2026-01-31T18:00:00Z"
	case t.Kind() == reflect.String:
		return "text"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t == reflect.TypeFor[[]byte]():
		return "text in base64"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		return "an object"
	case t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64:
		return "an integer within range"
	}
	return "of another type"
}

// ID is somebody else's identifier: exact text, or a JSON integer, which means its digits.
type ID string

// UnmarshalJSON implements json.Unmarshaler.
func (id *ID) UnmarshalJSON(data []byte) error {
	if jsontext.Value(data).Kind() != '0' {
		return json.Unmarshal(data, (*string)(id))
	}
	if strings.ContainsAny(string(data), ".eE") {
		return errors.New("not an integer")
	}
	*id = ID(data)
	return nil
}

// CheckLength refuses text with fewer than least or more than most characters.
func CheckLength[T ~string](field string, text T, least, most int) error {
	if n := utf8.RuneCountInString(string(text)); n < least || n > most {
		problem := fmt.Sprintf("must have %d to %d characters, not %d", least, most, n)
		return Fault{Field: field, Problem: "it " + problem}.Errorf("%s %s", field, problem)
	}
	return nil
}

// CheckRange refuses a number outside of least to most.
func CheckRange[T ~int | ~int64](field string, n, least, most T) error {
	if n < least || n > most {
		return Fault{Field: field, Least: new(int64(least)), Most: new(int64(most))}.Errorf("%s must be %d to %d, not %d", field, least, most, n)
	}
	return nil
}

// CheckLink refuses a URL that a page must not lead to. An empty one passes, and so does one with a scheme of an app.
func CheckLink(field, link string, appSchemes ...string) error {
	u, err := url.Parse(link)
	toWeb := err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
	if toApp := err == nil && slices.Contains(appSchemes, u.Scheme); link != "" && !toWeb && !toApp {
		problem := "must start with http:// or https://"
		for _, scheme := range appSchemes {
			problem += " or " + scheme + ":"
		}
		return Fault{Field: field, Problem: "it " + problem}.Errorf("%s %s", field, problem)
	}
	return CheckLength(field, link, 0, 512)
}

// Clip shortens text to at most n characters of valid UTF-8.
func Clip(text string, n int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), n)])
}
