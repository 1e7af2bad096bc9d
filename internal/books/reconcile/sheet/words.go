package sheet

import (
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// Word is what a kind, a direction or a status means.
type Word string

// The meanings. A deposit and a bet are debits, and the other kinds credits.
const (
	Debit    Word = "debit"
	Credit   Word = "credit"
	Deposit  Word = "deposit"
	Cashout  Word = "cashout"
	Rebate   Word = "rebate"
	Bet      Word = "bet"
	Win      Word = "win"
	Rollback Word = "rollback"

	Done    Word = "done"
	Failed  Word = "failed"
	Pending Word = "pending"
)

var (
	movements = []Word{Debit, Credit, Deposit, Cashout, Rebate, Bet, Win, Rollback}
	statuses  = []Word{Done, Failed, Pending}
)

// spellings leaves out "in", "out" and "withdrawal", which depend on whose side one is on.
var spellings = map[Word]string{
	Debit:    "debit debited dr d buyin",
	Credit:   "credit credited cr c",
	Deposit:  "deposit",
	Cashout:  "cashout",
	Rebate:   "rebate cashback",
	Bet:      "bet wager stake",
	Win:      "win result",
	Rollback: "rollback refund",
	Done:     "done ok success successful succeeded complete completed settled approved confirmed paid processed booked",
	Failed:   "failed fail failure rejected declined denied refused cancelled canceled void voided error notfound",
	Pending:  "pending new sent processing inprogress inflight unknown",
}

// Way returns the direction of a kind, or of a direction.
func (w Word) Way() Word {
	switch w {
	case Deposit, Bet:
		return Debit
	case Cashout, Rebate, Win, Rollback:
		return Credit
	}
	return w
}

func (t *table) vocabulary() map[string]Word {
	meanings := map[string]Word{}
	for word, all := range spellings {
		for spelling := range strings.FieldsSeq(all) {
			meanings[spelling] = word
		}
	}
	for spelling, word := range t.Words {
		meanings[wordKey(spelling)] = word
	}
	return meanings
}

// wordKey keeps signs apart, so that "1" and "-1" can be two statuses.
func wordKey(text string) string {
	if key := fold(text); strings.Trim(key, digits) != "" {
		return key
	}
	return text
}

func (t *table) readWords(d *draft) error {
	d.row.Status = Done
	if t.header.has(Status) {
		if d.row.Status = t.meanings[wordKey(d.cell(Status))]; !slices.Contains(statuses, d.row.Status) {
			return t.unknownWord(d, Status, statuses)
		}
	}
	for _, field := range []Field{Direction, Kind} {
		cell := d.cell(field)
		word := t.meanings[wordKey(cell)]
		// Where "+" is a direction, so is "-".
		if cell == "" || (word == "" && isDash(cell) && t.meanings["+"] == "") {
			continue
		}
		if !slices.Contains(movements, word) {
			return t.unknownWord(d, field, movements)
		}
		if err := t.setDirection(d, field, word.Way()); err != nil {
			return err
		}
		if word != word.Way() {
			d.row.Kind = word
		}
	}
	return nil
}

func (t *table) setDirection(d *draft, field Field, way Word) error {
	if before := d.row.Direction; before != "" && before != way {
		return t.blame(d, field, "makes this a %s, but another column makes it a %s: say what the words mean with --word, or leave a column out with --column kind= or direction=", way, before)
	}
	d.row.Direction = way
	return nil
}

func (t *table) unknownWord(d *draft, field Field, allowed []Word) error {
	return t.blame(d, field, "is not a known %s: give --word %s=MEANING, with one of %v, or leave the column out with --column %[1]s=",
		field, spreadsheet.Quote(d.cell(field)), allowed)
}
