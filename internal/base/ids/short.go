package ids

import (
	"regexp"
	"strings"
)

var transferStart = regexp.MustCompile(`^[0-9a-f]{8}[0-9a-f-]{0,28}$`)

// TransferPattern returns a pattern for SQL's LIKE, if the text could be a transfer's id, or as much of its start as pages show.
func TransferPattern(text string) (pattern string, ok bool) {
	text = strings.ToLower(text)
	return text + "%", transferStart.MatchString(text)
}
