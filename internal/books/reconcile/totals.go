package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Total is what is done in one currency: on their side all that the file has, and on ours those same transfers and the missing ones.
type Total struct {
	Currency string `json:"currency"`
	Debits   Sums   `json:"debits"`
	Credits  Sums   `json:"credits"`
}

// Sums are what each side has.
type Sums struct {
	Ours   money.Amount `json:"ours"`
	Theirs money.Amount `json:"theirs"`
}

// sums returns nil for what has no place in the totals. They have only the merchant's currencies, so a file cannot make them grow.
func (r *Result) sums(currency string, way sheet.Word) *Sums {
	switch i := slices.IndexFunc(r.Totals, func(t Total) bool { return t.Currency == currency }); {
	case i >= 0 && way == sheet.Debit:
		return &r.Totals[i].Debits
	case i >= 0 && way == sheet.Credit:
		return &r.Totals[i].Credits
	}
	return nil
}

func (r *Result) totalOurs(t *Transfer) {
	if sums := r.sums(t.Currency, t.word().Way()); sums != nil && t.Status == cashier.TransferDone && !t.isUndone() {
		sums.Ours = min(sums.Ours+t.Amount, money.Max)
	}
}

// totalTheirs takes what a row does not say from our transfer, which is nil for an extra row.
func (r *Result) totalTheirs(row *sheet.Row, ours *Transfer) {
	if row.Status != sheet.Done || ours.isUndone() {
		return
	}
	currency, way := row.Currency, cmp.Or(row.Direction, row.Kind.Way())
	if ours != nil {
		currency, way = cmp.Or(currency, ours.Currency), cmp.Or(way, ours.word().Way())
	} else if len(r.Totals) == 1 {
		currency = cmp.Or(currency, r.Totals[0].Currency)
	}
	if sums := r.sums(currency, way); sums != nil {
		sums.Theirs = max(min(sums.Theirs+row.Amount, money.Max), -money.Max)
	} else {
		r.Untotalled++
	}
}

func (r Result) totalsText() string {
	var text strings.Builder
	text.WriteString("\nTotals of what is done\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\tDebits: ours\ttheirs\tCredits: ours\ttheirs\t\n")
	for _, t := range r.Totals {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t\n", t.Currency, t.Debits.Ours, t.Debits.Theirs, t.Credits.Ours, t.Credits.Theirs)
	}
	_ = table.Flush() // A Builder takes every write.
	if r.Untotalled > 0 {
		fmt.Fprintf(&text, "  Rows left out, for want of a direction or of one of these currencies: %d\n", r.Untotalled)
	}
	return text.String()
}

// noteUnlistedCurrencies explains why a file of one currency has all the others missing.
func (c *comparison) noteUnlistedCurrencies() {
	var unlisted []string
	for _, t := range c.Totals {
		if t.Debits.Theirs == 0 && t.Credits.Theirs == 0 && t.Debits.Ours+t.Credits.Ours > 0 {
			unlisted = append(unlisted, t.Currency)
		}
	}
	if len(unlisted) > 0 && len(c.Totals) > 1 && c.only == "" {
		c.Notes = append(c.Notes, fmt.Sprintf("The file has nothing in %s. If it is meant to cover one currency, name that with --currency.", strings.Join(unlisted, ", ")))
	}
}
