package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/books/reconcile/spool"
)

// maxListed keeps a file of the wrong month from filling the terminal.
const maxListed = spool.HeadLen

// Text is the result for a person.
func (r Result) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Period   %s up to %s\n%s", stamp(r.Period.From), stamp(r.Period.To), readingText(r.Reading))
	list(&text, "Lines that are not transfers", r.Skipped, func(s sheet.Skipped) string { return fmt.Sprintf("line %d, %s: %s", s.Line, s.Why, s.Text) })
	list(&text, "Missing: done with us, and not in the file", r.Missing, r.describe)
	list(&text, "Extra: in the file, and unknown to us", r.Extra, r.describe)
	list(&text, "Different", r.Different, r.describe)
	list(&text, "In flight with us", r.InFlight, r.describe)
	list(&text, "At the edge of the period: done with us, and lost unless a neighbouring file has them", r.AtEdge, r.describe)
	if len(r.Totals) > 1 {
		text.WriteString(r.totalsText())
	}
	text.WriteString("\n")
	for _, note := range r.Notes {
		fmt.Fprintln(&text, note)
	}
	if r.missingBeyondRows {
		text.WriteString("If the file is not meant to cover the whole period, give --from and --to, or the --zone of its days.\n")
	}
	fmt.Fprintf(&text, "%d of %d rows agree. %d missing, %d extra, %d different; %d in flight, %d at the edge. Amounts are in minor units.\n",
		r.Agreed, r.Rows, r.Missing.Len(), r.Extra.Len(), r.Different.Len(), r.InFlight.Len(), r.AtEdge.Len())
	return text.String()
}

func readingText(r sheet.Reading) string {
	how := []string{r.Encoding, fmt.Sprintf("separated by %q", r.Separator)}
	if r.Worksheet != "" {
		how = []string{`a workbook's sheet "` + r.Worksheet + `"`}
	}
	if r.EncodingAssumed {
		how[0] += " (assumed)"
	}
	if r.Units != "" {
		how = append(how, string(r.Units)+" units")
	}
	if r.DateOrder != "" {
		how = append(how, "dates as "+string(r.DateOrder))
	}
	var columns, absent []string
	for field, column := range r.Columns {
		columns = append(columns, fmt.Sprintf("%s = %s", field, column))
	}
	slices.Sort(columns)
	for _, field := range []sheet.Field{sheet.Kind, sheet.Player, sheet.Currency, sheet.Status} {
		if r.Columns[field] == "" && (field != sheet.Kind || r.Columns[sheet.Direction]+r.Columns[sheet.Debits] == "") {
			absent = append(absent, string(field))
		}
	}
	text := fmt.Sprintf("Read as  %s\nColumns  %s\n", strings.Join(how, ", "), strings.Join(columns, ", "))
	if absent != nil {
		text += fmt.Sprintf("         none for %s; --column names one\n", strings.Join(absent, ", "))
	}
	return text
}

func list[T any](text *strings.Builder, title string, items *spool.List[T], line func(T) string) {
	if items.Len() == 0 {
		return
	}
	fmt.Fprintf(text, "\n%s (%d)\n", title, items.Len())
	for _, item := range items.Head() {
		fmt.Fprintf(text, "  %s\n", line(item))
	}
	if items.Len() > maxListed {
		fmt.Fprintf(text, "  and %d more, which --json lists\n", items.Len()-maxListed)
	}
}

// amountText names the currency if the merchant has several. It is in brackets, since 1250 EUR would read as major units.
func (r Result) amountText(amount money.Amount, currency string) string {
	if len(r.Totals) > 1 && currency != "" {
		return fmt.Sprintf("%d (%s)", amount, currency)
	}
	return fmt.Sprint(amount)
}

func (r Result) describe(f Finding) string {
	parts := []string{cmp.Or(string(f.ID), "(no id)")}
	if t := f.Ours; t != nil {
		at := cmp.Or(t.FinishedAt, &t.CreatedAt).In(r.Period.From.Location())
		parts = append(parts, fmt.Sprintf("%s of %s for %s, %s, %s", t.Kind, r.amountText(t.Amount, t.Currency), spreadsheet.Quote(t.Player), t.Status, stamp(at)))
	}
	for _, e := range f.Theirs[:min(len(f.Theirs), maxListed)] {
		entry := fmt.Sprintf("line %d: %s of %s", e.Line, cmp.Or(e.Kind, e.Direction, "transfer"), r.amountText(e.Amount, e.Currency))
		if f.Ours == nil && e.Player != "" {
			entry += ` for "` + e.Player + `"`
		}
		parts = append(parts, entry+", "+string(e.Status))
	}
	if f.Note != "" {
		parts = append(parts, "("+f.Note+")")
	}
	line := strings.Join(parts, "  ")
	for _, d := range f.Differences {
		line += fmt.Sprintf("\n    %s: ours %s, theirs %s", d.Field, d.Ours, d.Theirs)
	}
	return line
}
