package restore

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	shownPerClass = 100
	shownLength   = 80
)

// Text returns the status for a person.
func (s Status) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Restore %d.\n", s.ID)
	if len(s.Waiting) == 0 {
		return text.String() + "It is over: every merchant's players are let in.\n"
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nMerchant\tThe backup ends\tWaits for")
	for _, w := range s.Waiting {
		awaited := "Its word that it has repeated its freezes. Its money moves, and its players stay out."
		if w.Awaits == catalog.Books {
			awaited = "Its export of transfers, from " + w.ExportFrom.Format(time.RFC3339) + " until now. Its money is held."
		}
		fmt.Fprintf(table, "%d %s\t%s\t%s\n", w.Merchant, wire.Printable(w.Name, shownLength), w.BackupAt.Format(time.RFC3339), awaited)
	}
	_ = table.Flush() // A Builder takes everything.
	return text.String()
}

// Text returns the result for a person.
func (r Result) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Restore %d, merchant %d %s. The backup ends at %s.\n", r.ID, r.Merchant, wire.Printable(r.Name, shownLength), r.BackupAt.Format(time.RFC3339))
	fmt.Fprintf(&text, "The export has %d transfers that are done", r.Transfers)
	if r.Transfers > 0 {
		fmt.Fprintf(&text, ", the last at %s. That must be the last that slotd sent", r.LastAt.Format(time.RFC3339))
	}
	text.WriteString(". Amounts are in minor units.\n")
	for _, note := range r.Notes {
		fmt.Fprintln(&text, note)
	}
	var heading group
	for _, e := range explanations {
		found := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Class != e.class })
		if len(found) == 0 {
			continue
		}
		if heading != e.group {
			heading = e.group
			fmt.Fprintf(&text, "\n== %s ==\n", heading)
		}
		writeClass(&text, e, found)
	}
	return text.String() + "\n" + r.ending() + "\n"
}

func writeClass(text *strings.Builder, e explanation, found []Finding) {
	fmt.Fprintf(text, "\n%s (%d): %s\n", e.class, len(found), e.text)
	totals := map[string]money.Amount{}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	for i, f := range found {
		if totals[f.Currency] += f.Amount; i < shownPerClass {
			fmt.Fprintf(table, "  %s\t%s\t%d %s\n", wire.Printable(f.Player, shownLength), wire.Printable(f.Item, shownLength), f.Amount, f.Currency)
		}
	}
	if len(found) > shownPerClass {
		fmt.Fprintf(table, "  and %d more\twhich --json lists\t\n", len(found)-shownPerClass)
	}
	for _, currency := range slices.Sorted(maps.Keys(totals)) {
		if len(found) > 1 {
			fmt.Fprintf(table, "  \tin all\t%d %s\n", totals[currency], currency)
		}
	}
	_ = table.Flush()
}

func (r Result) ending() string {
	switch {
	case !r.Applied && (r.New > 0 || r.Awaits == catalog.Books):
		return "Nothing has changed. To do this, and release the merchant's money, run the same with \"apply\" in place of \"plan\"."
	case r.Awaits == catalog.Exclusions:
		return "This is applied, and the merchant's money moves again. Its players stay out until it has confirmed its exclusions."
	}
	return "This is applied, and the merchant's players are let in."
}
