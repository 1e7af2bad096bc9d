package sheet

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
)

// roundedID is what a spreadsheet makes of a long number.
var roundedID = regexp.MustCompile(`^\d([.,]\d+)?E\+\d\d+$|^\d\.\d+E(1[5-9]|[2-9]\d)$`)

var formulaError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])$`)

func isUUID(text string) bool { return uuid.Validate(text) == nil }

// readNames reads the id and the player.
func (t *table) readNames(d *draft) error {
	row := &d.row
	row.ID, row.Player = ids.Transfer(d.cell(ID)), d.value(Player)
	if id, err := uuid.Parse(string(row.ID)); err == nil { // Databases print one in capitals, in braces or without dashes.
		row.ID = ids.Transfer(id.String())
	}
	switch {
	case roundedID.MatchString(row.Player):
		return t.blame(d, Player, "has lost digits to a spreadsheet: export the column as text, or leave it out with --column player=")
	case t.calendar != nil && formulaError.MatchString(row.Player):
		return t.blame(d, Player, "means that its formula has failed: mend it, or leave the column out with --column player=")
	case strings.ContainsRune(row.Player, utf8.RuneError):
		return t.blame(d, Player, "is not text in %s: give the file's --encoding", t.Reading.Encoding)
	}
	return nil
}
