package reconcile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

// Period is what the file is taken to cover. To is the first instant after it.
type Period struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Bound is one end of a period as a person gives it. The zero value leaves that end to the file.
type Bound struct {
	text, layout string
}

// ParseBound reads a date, or a date and a time with or without a zone.
func ParseBound(text string) (Bound, error) {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.RFC3339} {
		if _, err := time.Parse(layout, text); err == nil {
			return Bound{text, layout}, nil
		}
	}
	return Bound{}, errors.New("want a date such as 2027-01-31, or a time such as 2027-01-31T18:00")
}

// in returns the bound's instant. A date counts whole, so as an end it is the midnight after it.
func (b Bound) in(zone *time.Location, isEnd bool) time.Time {
	at, _ := time.ParseInLocation(b.layout, b.text, zone) // ParseBound has tried it.
	if isEnd && b.layout == time.DateOnly {
		return at.AddDate(0, 0, 1)
	}
	return at
}

// dayOf is whole days, rather than from row to row, so that a file which lost its first or last rows is found out.
func dayOf(m sheet.Moment) Bound { return Bound{m.Format(time.DateOnly), time.DateOnly} }

func (o Options) hasPeriod() bool { return o.From != Bound{} && o.To != Bound{} }

// checkDates refuses a file whose period is open whatever our books say.
func (c *comparison) checkDates(o Options) error {
	switch {
	case c.first.IsZero() && !o.hasPeriod():
		return errors.New("the file has no dates to take the period from: give --from and --to, or name the dates' column with --column date=HEADER")
	case c.firstBareDay != 0 && !c.hasTimes: // A day in an unknown zone shows nothing of where its midnight is.
		return c.file.Blame(c.firstBareDay, sheet.Date, "the dates have no time or zone, so it is open when their days begin: give --zone, as in --zone UTC or --zone Asia/Manila")
	}
	return nil
}

func (c *comparison) settlePeriod(o Options) error {
	if err := c.compareClocks(o.hasPeriod()); err != nil {
		return err
	}
	c.Period = Period{
		From: cmp.Or(o.From, dayOf(c.first)).in(cmp.Or(o.Zone, c.first.Location()), false),
		To:   cmp.Or(o.To, dayOf(c.last)).in(cmp.Or(o.Zone, c.last.Location()), true),
	}
	if !c.Period.From.Before(c.Period.To) {
		return fmt.Errorf("the period would end at %s, which is not after its start at %s: check --from and --to", stamp(c.Period.To), stamp(c.Period.From))
	}
	if !c.first.IsZero() && (c.first.Add(c.first.Span).Before(c.Period.From) || !c.last.Before(c.Period.To)) {
		c.Notes = append(c.Notes, "Some rows are outside the period. They were compared all the same.")
	}
	return nil
}

// surelyWithin reports whether the merchant booked a transfer within the period, at whichever moment of its flight they did.
func (c *comparison) surelyWithin(t *Transfer) bool {
	return !t.CreatedAt.Add(-c.margin).Before(c.Period.From) && t.FinishedAt.Add(c.margin).Before(c.Period.To)
}

func (c *comparison) whichEdge(t *Transfer) string {
	if t.CreatedAt.Add(-c.margin).Before(c.Period.From) {
		return "look for it in the file before this one; it began at " + stamp(t.CreatedAt.In(c.Period.From.Location()))
	}
	return "look for it in the file after this one"
}

// beyondRows marks what may be missing only because the export covers less than the period.
func (c *comparison) beyondRows(t *Transfer) string {
	switch {
	case c.first.IsZero():
	case t.FinishedAt.Before(c.first.Time):
		return "before the file's first row"
	case t.CreatedAt.After(c.last.Add(c.last.Span)):
		return "after the file's last row"
	}
	return ""
}

func stamp(at time.Time) string { return at.Format("2006-01-02 15:04:05 -07:00") }
