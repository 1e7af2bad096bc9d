package sheet

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
)

// roundedID is what a spreadsheet makes of a long number.
var roundedID = regexp.MustCompile(`^\d([.,]\d+)?E\+\d\d+$`)

func isUUID(text string) bool { return uuid.Validate(text) == nil }

// readNames reads the ids, the players and the currencies.
func (t *table) readNames() error {
	for i := range t.Rows {
		row := &t.Rows[i]
		row.ID, row.Player = ids.Transfer(t.cell(i, ID)), t.cell(i, Player)
		if id, err := uuid.Parse(string(row.ID)); err == nil { // Databases print one in capitals, in braces or without dashes.
			row.ID = ids.Transfer(id.String())
		}
		row.Currency = currencyOf(t.cell(i, Currency), t.Currency)
		switch {
		case roundedID.MatchString(row.Player):
			return t.blame(i, Player, "has lost digits to a spreadsheet: export the column as text, or leave it out with --column player=")
		case strings.ContainsRune(row.Player, utf8.RuneError):
			return t.blame(i, Player, "is not text in %s: give the file's --encoding", t.Reading.Encoding)
		}
	}
	return nil
}
