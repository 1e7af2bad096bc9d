package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// Field is what a column holds.
type Field string

// The fields. Debits and Credits are for a ledger that has a column of amounts for each.
const (
	ID        Field = "id"
	Amount    Field = "amount"
	Debits    Field = "debit"
	Credits   Field = "credit"
	Date      Field = "date"
	Time      Field = "time"
	Kind      Field = "kind"
	Direction Field = "direction"
	Status    Field = "status"
	Player    Field = "player"
	Currency  Field = "currency"
)

var fields = []Field{ID, Amount, Debits, Credits, Date, Time, Kind, Direction, Status, Player, Currency}

// synonyms are folded headers, in ranks. A file with both req_id and id has the merchant's own number under id.
var synonyms = map[Field][]string{
	ID: {
		"reqid requestid slotdid",
		"transferid providertxid providertransactionid providerid providerref providerreference externalid externalref externalreference",
		"reference ref transfer", "transactionid txid txnid transaction", "id",
	},
	Amount:  {"amount amt transferamount transactionamount", "value sum betrag montant importe valor"},
	Debits:  {"debit debits debitamount debited"},
	Credits: {"credit credits creditamount credited"},
	Date: {
		"date datetime dateandtime timestamp transactiondate transferdate bookedat bookingdate datum fecha",
		"finishedat completedat processedat settledat", "createdat created createdon createddate when day",
	},
	Time:      {"time transactiontime timeofday uhrzeit hora heure"},
	Kind:      {"kind", "type transfertype transactiontype txtype typ tipo"},
	Direction: {"direction action", "operation drcr debitcredit"},
	Status:    {"status transferstatus transactionstatus", "state result outcome"},
	Player:    {"merchantuid", "player playerid", "userid customerid memberid accountid", "user username customer member account login", "uid"},
	Currency:  {"currency currencycode ccy cur curr währung devise moneda moeda"},
}

// remark is what a header may say after its name: "Amount (USD)", "amount_cents", "created_at_utc".
var remark = regexp.MustCompile(`(?i)\s*[(\[].*$|[ _-]?(in[ _-])?((minor|major)([ _-]?units?)?|cents|utc|gmt)$`)

// fold leaves the letters and digits of a header or a word, in lower case.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

// header says which column, from 0, holds each field that the file has.
type header struct {
	record
	columns map[Field]int
}

func (h header) has(field Field) bool {
	_, ok := h.columns[field]
	return ok
}

func (h header) name(column int) string {
	return fmt.Sprintf("%d %s", column+1, spreadsheet.Quote(h.Cells[column]))
}

// candidates returns the columns that fit a field best.
func candidates(r record, field Field, o Options) (found []int) {
	if given, ok := o.Columns[field]; ok {
		if n, err := strconv.Atoi(given); err == nil && n >= 1 && n <= len(r.Cells) && r.Cells[n-1] != "" {
			return []int{n - 1}
		}
		return columnsWhere(r, func(cell string) bool { return fold(given) != "" && fold(cell) == fold(given) })
	}
	for _, rank := range synonyms[field] {
		names := strings.Fields(rank)
		if found = columnsWhere(r, func(cell string) bool { return slices.Contains(names, bareName(cell, o.Decimals)) }); found != nil {
			break
		}
	}
	return found
}

func bareName(cell string, ours Decimals) string {
	name := fold(remark.ReplaceAllString(norm.NFKC.String(cell), ""))
	return strings.TrimSuffix(name, fold(ours.ending(name)))
}

func columnsWhere(r record, fits func(cell string) bool) (found []int) {
	for i, cell := range r.Cells {
		if len(cell) <= 2*spreadsheet.MaxShown && fits(cell) {
			found = append(found, i)
		}
	}
	return found
}

// missingField returns a field without which a record cannot be the header, or "".
func missingField(r record, o Options) Field {
	switch {
	case candidates(r, ID, o) == nil:
		return ID
	case candidates(r, Amount, o) == nil && (candidates(r, Debits, o) == nil || candidates(r, Credits, o) == nil):
		return Amount
	}
	return ""
}

func readHeader(r record, o Options) (header, error) {
	h := header{record{Line: r.Line}, map[Field]int{}}
	for _, cell := range r.Cells {
		h.Cells = append(h.Cells, strings.Clone(cell)) // The header outlives the file's text, and must not keep it.
	}
	if slices.ContainsFunc(r.Cells, anyUUID.MatchString) {
		return h, errors.New("the file has no header: add a first row that names the columns, such as req_id,amount,date")
	}
	// The flags go first, so that a column which one of them takes is not read as something else too.
	for _, byFlag := range []bool{true, false} {
		for _, field := range fields {
			given, ok := o.Columns[field]
			if ok != byFlag || (!ok && h.has(Amount) && (field == Debits || field == Credits)) {
				continue
			}
			switch found := slices.DeleteFunc(candidates(r, field, o), h.taken); {
			case len(found) > 1:
				return h, fmt.Errorf("line %d: column %s and column %s could each be the %s: choose with --column %[4]s=%d or --column %[4]s=%[6]d",
					r.Line, h.name(found[0]), h.name(found[1]), field, found[0]+1, found[1]+1)
			case len(found) == 1:
				h.columns[field] = found[0]
			case given != "":
				return h, fmt.Errorf("line %d: --column %s=%s names no free column of this header", r.Line, field, spreadsheet.Quote(given))
			}
		}
	}
	if !h.has(ID) || (!h.has(Amount) && (!h.has(Debits) || !h.has(Credits))) {
		return h, fmt.Errorf("line %d: --column leaves no column for the id or the amount", r.Line)
	}
	if h.has(Time) && !h.has(Date) {
		h.columns[Date] = h.columns[Time]
		delete(h.columns, Time)
	}
	return h, nil
}

func (h header) taken(column int) bool {
	for _, c := range h.columns {
		if c == column {
			return true
		}
	}
	return false
}
