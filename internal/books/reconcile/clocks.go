package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/books/reconcile/sheet"
)

// maxSkew is as far as two clocks can differ while signatures still verify.
const maxSkew = 5 * time.Minute

// timing is what the file's dates show.
type timing struct {
	first, last sheet.Moment
	hasTimes    bool
	// firstBareDay is the line of the first date that has neither a time nor a zone.
	firstBareDay int

	gaps []gap
	// finest is the least Span of the rows that have a gap.
	finest time.Duration
	// margin is how far the merchant's clock may be from ours.
	margin time.Duration
}

// gap is how far a row's time is after our transfer's flight, or if negative before it.
type gap struct {
	by time.Duration
	// created is our Unix time.
	created int64
	row     int32
}

func (t *timing) noteDate(row *sheet.Row) {
	if row.When.IsZero() {
		return
	}
	if t.first.IsZero() || row.When.Before(t.first.Time) {
		t.first = row.When
	}
	if row.When.After(t.last.Time) {
		t.last = row.When
	}
	if row.When.Span < sheet.Day {
		t.hasTimes = true
	} else if row.When.ZoneAssumed {
		t.firstBareDay = cmp.Or(t.firstBareDay, row.Line)
	}
}

func (t *timing) noteGap(number int32, row *sheet.Row, ours *Transfer) {
	if ours.FinishedAt == nil || row.When.IsZero() {
		return
	}
	by := max(row.When.Sub(*ours.FinishedAt), 0) + min(row.When.Add(row.When.Span).Sub(ours.CreatedAt), 0)
	t.gaps, t.finest = append(t.gaps, gap{by, ours.CreatedAt.Unix(), number}), min(cmp.Or(t.finest, sheet.Day), row.When.Span)
}

// compareClocks holds the file's times against ours for the same transfers. That tests
// how the dates were read, and makes the edges of the period no wider than they must be.
func (c *comparison) compareClocks(periodGiven bool) error {
	c.margin = maxSkew
	gaps := c.gaps
	if len(gaps) == 0 {
		return nil
	}
	slices.SortFunc(gaps, func(a, b gap) int { return cmp.Or(cmp.Compare(a.by.Abs(), b.by.Abs()), cmp.Compare(a.row, b.row)) })
	typical := gaps[len(gaps)/2]
	row, err := c.file.Rows.At(int(typical.row))
	if err != nil {
		return err
	}
	switch off := typical.by.Abs(); {
	case off <= maxSkew:
		c.margin = min(maxSkew, gaps[len(gaps)-1].by.Abs().Truncate(time.Second)+min(c.finest, maxSkew)+time.Second)
	case off > sheet.Day && !periodGiven:
		return c.file.Blame(row.Line, sheet.Date, "this reads as %s, but we have the transfer at %s, and half the rows or more are as far off: "+
			"check --date-order, or give --from and --to", stamp(row.When.Time), stamp(time.Unix(typical.created, 0).UTC()))
	case off <= sheet.Day && row.When.ZoneAssumed:
		return c.file.Blame(row.Line, sheet.Date, "the times have no zone, and ours for the same transfers show that it is not UTC: "+
			"give --zone with its name, or --zone=%s", offsetText(typical.by))
	default:
		c.Notes = append(c.Notes, fmt.Sprintf("The file's times are typically %s from ours, so the period may be off too. Check --zone.", off.Round(time.Minute)))
	}
	return nil
}

func offsetText(by time.Duration) string {
	return time.Time{}.In(time.FixedZone("", int(by.Round(15*time.Minute)/time.Second))).Format("-07:00")
}
