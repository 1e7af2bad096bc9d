package reconcile

import (
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

// Result is how a file compares with our transfers. Amounts are in minor units, and the file's text is safe to print.
type Result struct {
	Period  Period        `json:"period"`
	Reading sheet.Reading `json:"reading"`
	// Rows is how many transfers the file lists, and Agreed how many of those need no look.
	Rows   int `json:"rows"`
	Agreed int `json:"agreed"`

	// Missing are done with us, within the period, and not in the file.
	Missing *Findings `json:"missing"`
	// Extra are in the file, and not among this merchant's transfers.
	Extra     *Findings `json:"extra"`
	Different *Findings `json:"different"`
	// InFlight have no outcome with us yet.
	InFlight *Findings `json:"inFlight"`
	// AtEdge are done with us and not in the file, but may have been booked just outside the period.
	AtEdge *Findings `json:"atEdge"`

	Totals []Total `json:"totals"`
	// Untotalled counts the done rows that are in none of those.
	Untotalled int `json:"untotalled"`

	Skipped *spool.List[sheet.Skipped] `json:"skipped"`
	Notes   []string                   `json:"notes"`

	// missingBeyondRows is whether any that is missing lies before the file's first row or after its last.
	missingBeyondRows bool
}

// Findings may be a million.
type Findings = spool.List[Finding]

func newResult(file *sheet.Sheet, currencies []string) Result {
	totals := make([]Total, len(currencies))
	for i, code := range currencies {
		totals[i].Currency = code
	}
	return Result{
		Reading: file.Reading, Rows: file.Rows.Len(), Skipped: file.Skipped, Notes: slices.Clone(file.Notes), Totals: totals,
		Missing: &Findings{}, Extra: &Findings{}, Different: &Findings{}, InFlight: &Findings{}, AtEdge: &Findings{},
	}
}

// Discrepancies counts what is missing, extra or different.
func (r Result) Discrepancies() int { return r.Missing.Len() + r.Extra.Len() + r.Different.Len() }

// Finding is one transfer that needs a look.
type Finding struct {
	ID          ids.Transfer `json:"id"`
	Ours        *Transfer    `json:"ours,omitzero"`
	Theirs      []Entry      `json:"theirs,omitzero"`
	Differences []Difference `json:"differences,omitzero"`
	Note        string       `json:"note,omitzero"`
}

// Entry is a row of the file.
type Entry struct {
	Line      int          `json:"line"`
	Direction sheet.Word   `json:"direction,omitzero"`
	Kind      sheet.Word   `json:"kind,omitzero"`
	Status    sheet.Word   `json:"status"`
	Amount    money.Amount `json:"amount"`
	Currency  string       `json:"currency,omitzero"`
	Player    string       `json:"player,omitzero"`
	At        time.Time    `json:"at,omitzero"`
}

// Difference is one thing about a transfer on which the two sides disagree.
type Difference struct {
	Field  string `json:"field"`
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
}

func entries(rows ...*sheet.Row) []Entry {
	all := make([]Entry, len(rows))
	for i, r := range rows {
		all[i] = Entry{
			Line: r.Line, Direction: r.Direction, Kind: r.Kind, Status: r.Status, Amount: r.Amount,
			Currency: wire.Printable(r.Currency, maxShown), Player: wire.Printable(r.Player, maxShown), At: r.When.Time,
		}
	}
	return all
}
