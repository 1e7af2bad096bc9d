package wire

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable makes another's text safe on a terminal: at most n of its characters,
// with escapes for those that could move the cursor, reorder a line or hide.
func Printable(text string, n int) string {
	var safe strings.Builder
	for _, r := range text {
		if n--; n < 0 {
			return safe.String() + "…"
		}
		if unicode.IsPrint(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return safe.String()
}
