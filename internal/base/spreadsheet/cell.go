// Package spreadsheet reads text as people and spreadsheets save it, in any
// encoding and with any separator, and writes cells that a spreadsheet will not run.
// What the rows mean is for its callers to say.
package spreadsheet

import (
	"strings"
	"unicode"

	"github.com/slotd/slotd/internal/base/wire"
)

// MaxShown is how many characters of a file's text a message repeats.
const MaxShown = 80

// Quote makes text from a file safe to print.
func Quote(text string) string { return `"` + wire.Printable(text, MaxShown) + `"` }

// Clean takes from a cell its padding, and what keeps a spreadsheet from changing it: ="…" or an apostrophe.
func Clean(cell string) string {
	cell = strings.TrimFunc(cell, IsPadding)
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		cell = inner[:len(inner)-1]
	}
	return strings.TrimFunc(strings.TrimPrefix(cell, "'"), IsPadding)
}

// IsPadding reports whether a character shows as nothing.
func IsPadding(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// AsText keeps a spreadsheet from running a name as a formula. One that is set to split
// at semicolons or tabs starts a new cell after each, so those places get the apostrophe too.
func AsText(name string) string {
	var text strings.Builder
	atStart := true
	for _, r := range name {
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			text.WriteByte('\'')
		}
		text.WriteRune(r)
		atStart = strings.ContainsRune(";\t\r\n", r) || (atStart && (unicode.IsSpace(r) || r == '"'))
	}
	return text.String()
}
