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
	// margin is how far the merchant's clock may be from ours.
	margin time.Duration
}

// gap is how far a row's time is after our transfer's flight, or if negative before it.
type gap struct {
	row *sheet.Row
	by  time.Duration
}

func (c *comparison) gaps() (all []gap) {
	for i := range c.file.Rows {
		row := &c.file.Rows[i]
		if t := c.ours[row.ID]; t != nil && t.FinishedAt != nil && !row.When.IsZero() {
			all = append(all, gap{row, max(row.When.Sub(*t.FinishedAt), 0) + min(row.When.Add(row.When.Span).Sub(t.CreatedAt), 0)})
		}
	}
	slices.SortStableFunc(all, func(a, b gap) int { return cmp.Compare(a.by.Abs(), b.by.Abs()) })
	return all
}

// compareClocks holds the file's times against ours for the same transfers. That tests
// how the dates were read, and makes the edges of the period no wider than they must be.
func (c *comparison) compareClocks(periodGiven bool) error {
	c.margin = maxSkew
	// A day in an unknown zone shows nothing of where its midnight is.
	if i := slices.IndexFunc(c.file.Rows, func(r sheet.Row) bool { return r.When.ZoneAssumed && r.When.Span >= sheet.Day }); i >= 0 && !c.hasTimes() {
		return c.file.Blame(c.file.Rows[i].Line, sheet.Date, "the dates have no time or zone, so it is open when their days begin: give --zone, as in --zone UTC or --zone Asia/Manila")
	}
	gaps := c.gaps()
	if len(gaps) == 0 {
		return nil
	}
	typical := gaps[len(gaps)/2]
	switch off := typical.by.Abs(); {
	case off <= maxSkew:
		finest := slices.MinFunc(gaps, func(a, b gap) int { return cmp.Compare(a.row.When.Span, b.row.When.Span) }).row.When.Span
		c.margin = min(maxSkew, gaps[len(gaps)-1].by.Abs().Truncate(time.Second)+min(finest, maxSkew)+time.Second)
	case off > sheet.Day && !periodGiven:
		return c.file.Blame(typical.row.Line, sheet.Date, "this reads as %s, but we have the transfer at %s, and half the rows or more are as far off: "+
			"check --date-order, or give --from and --to", stamp(typical.row.When.Time), stamp(c.ours[typical.row.ID].CreatedAt))
	case off <= sheet.Day && typical.row.When.ZoneAssumed:
		return c.file.Blame(typical.row.Line, sheet.Date, "the times have no zone, and ours for the same transfers show that it is not UTC: "+
			"give --zone with its name, or --zone=%s", offsetText(typical.by))
	default:
		c.Notes = append(c.Notes, fmt.Sprintf("The file's times are typically %s from ours, so the period may be off too. Check --zone.", off.Round(time.Minute)))
	}
	return nil
}

func (c *comparison) hasTimes() bool {
	return slices.ContainsFunc(c.file.Rows, func(r sheet.Row) bool { return !r.When.IsZero() && r.When.Span < sheet.Day })
}

func offsetText(by time.Duration) string {
	return time.Time{}.In(time.FixedZone("", int(by.Round(15*time.Minute)/time.Second))).Format("-07:00")
}
