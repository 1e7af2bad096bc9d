package reconcile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const maxShown = 80

// compare places all the rows that have the id of one of ours.
func (c *comparison) compare(ours *Transfer, rows []*sheet.Row) error {
	c.totalOurs(ours)
	// A credit may be rejected and then go through, so only rows that did not fail can be duplicates.
	live := slices.DeleteFunc(slices.Clone(rows), func(r *sheet.Row) bool { return r.Status == sheet.Failed })
	row := rows[0]
	if len(live) > 0 {
		row = live[max(0, slices.IndexFunc(live, func(r *sheet.Row) bool { return r.Status == sheet.Done }))]
	}
	if c.noteUndone(ours, row, rows) {
		return nil
	}
	return c.judge(ours, row, rows, len(live))
}

// judge places a transfer by the one of its rows that counts. So many of them did not fail.
func (c *comparison) judge(ours *Transfer, row *sheet.Row, rows []*sheet.Row, live int) error {
	if c.file.Reading.EncodingAssumed && !samePlayer(ours, row) && strings.ContainsFunc(row.Player, func(r rune) bool { return r > unicode.MaxASCII }) {
		return c.file.Blame(row.Line, sheet.Player, "the file is not UTF-8, and read as windows-1252 it has %s for our %s: "+
			"give its --encoding, such as windows-1252, windows-1251, gbk or shift_jis", spreadsheet.Quote(row.Player), spreadsheet.Quote(ours.Player))
	}
	if !c.toldOfAlteredPlayers && alteredAsNumber(ours.Player, row.Player) {
		c.toldOfAlteredPlayers = true
		c.Notes = append(c.Notes, fmt.Sprintf("Line %d has %s for our %s. A spreadsheet drops a number's leading zeros, and its digits after the 15th: "+
			"export the players as text, or leave them out with --column player=.", row.Line, spreadsheet.Quote(row.Player), spreadsheet.Quote(ours.Player)))
	}
	f := Finding{ID: ours.ID, Ours: ours, Theirs: entries(rows...), Differences: differences(ours, row)}
	if live > 1 {
		f.Differences = append(f.Differences, Difference{"duplicate", "once", fmt.Sprintf("%d times", live)})
	}
	switch {
	case f.Differences != nil:
		return c.Different.Add(f)
	case ours.FinishedAt == nil:
		return c.InFlight.Add(f)
	}
	c.Agreed += len(rows)
	return nil
}

func (c *comparison) placeUnknown(row *sheet.Row) error {
	if row.Status == sheet.Failed { // Neither side says that money moved.
		c.Agreed++
		return nil
	}
	return c.Extra.Add(Finding{ID: ids.Transfer(wire.Printable(string(row.ID), maxShown)), Theirs: entries(row)})
}

// alteredAsNumber reports whether theirs is what a spreadsheet makes of ours. It stays a difference, since 007 and 7 can be two players.
func alteredAsNumber(ours, theirs string) bool {
	const kept = 14 // The 15th digit is cut by some, and rounded by others.
	number := strings.TrimLeft(ours, "0")
	if ours == theirs || theirs == "" || strings.Trim(ours+theirs, "0123456789") != "" {
		return false
	}
	return number == theirs || (len(number) > kept+1 && len(number) == len(theirs) && number[:kept] == theirs[:kept] && strings.Trim(theirs[kept+1:], "0") == "")
}

func differences(ours *Transfer, row *sheet.Row) (found []Difference) {
	differ := func(field string, ours, theirs string) {
		found = append(found, Difference{field, wire.Printable(ours, maxShown), wire.Printable(theirs, maxShown)})
	}
	if !statusesFit(ours, row) {
		differ("status", string(ours.Status), string(row.Status))
	}
	// A deposit has no amount with us until it is done, and a failure's amount is of no account.
	if known := ours.Status == cashier.TransferDone || ours.Kind != cashier.Deposit; known && row.Status != sheet.Failed && row.Amount != ours.Amount {
		differ("amount", fmt.Sprint(ours.Amount), fmt.Sprint(row.Amount))
	}
	switch kind := ours.word(); {
	case row.Kind != "" && row.Kind != kind:
		differ("kind", string(kind), string(row.Kind))
	case row.Direction != "" && row.Direction != kind.Way():
		differ("direction", string(kind.Way()), string(row.Direction))
	}
	if !samePlayer(ours, row) {
		differ("player", ours.Player, row.Player)
	}
	if row.Currency != "" && row.Currency != ours.Currency {
		differ("currency", ours.Currency, row.Currency)
	}
	return found
}

// samePlayer is exact, but for what an export may not keep: padding, and how an accent is composed.
func samePlayer(ours *Transfer, row *sheet.Row) bool {
	return ours.Erased || row.Player == "" || row.Player == ours.Player || norm.NFC.String(row.Player) == norm.NFC.String(spreadsheet.Clean(ours.Player))
}

func statusesFit(ours *Transfer, row *sheet.Row) bool {
	moved := row.Status == sheet.Done && row.Amount != 0
	switch ours.Status {
	case cashier.TransferDone:
		return row.Status == sheet.Done || (ours.Amount == 0 && row.Status == sheet.Failed)
	case cashier.TransferFailed:
		return !moved && row.Status != sheet.Pending
	case cashier.TransferNew: // We have not sent it, unless our database was restored.
		return !moved
	case cashier.TransferSent, cashier.TransferRejected, cashier.TransferRolledBack:
	}
	return true
}
