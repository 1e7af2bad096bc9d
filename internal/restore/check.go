package restore

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Nothing can check a row that we have lost. So an export must overlap the backup, and is trusted as far as it is right about that.

// comparison is what the rows of the overlap show.
type comparison struct {
	compared, otherAmounts, otherTimes int
	// earliest is when the first of them finished with us.
	earliest time.Time
	// ahead has how far the merchant's clock was ahead of ours at each, as far as that proves, and clockAhead is their median.
	ahead      []time.Duration
	clockAhead time.Duration
}

// compare holds a row against a transfer that we have finished.
func (e *export) compare(theirs sheet.Row, known *ours) {
	switch {
	case known.kind == cashier.Rollback || known.status == cashier.TransferRolledBack: // The two cancel.
		return
	case known.status == cashier.TransferFailed && theirs.Amount == 0:
		return
	}
	differs := known.status != cashier.TransferDone || theirs.Amount != known.amount
	if differs {
		e.differ(Differs, theirs)
	}
	if known.finishedAt.After(e.restore.BeganAt) {
		return
	}
	if e.compared++; differs {
		e.otherAmounts++
	}
	if theirs.When.Add(theirs.When.Span+clockGap).Before(known.createdAt) || theirs.When.Add(-clockGap).After(*known.finishedAt) {
		e.otherTimes++
	}
	// It may have been booked at any of its tries, so only a time before or after them all shows another clock.
	booked := theirs.When.Add(theirs.When.Span / 2)
	e.ahead = append(e.ahead, max(booked.Sub(*known.finishedAt), min(booked.Sub(known.createdAt), 0)))
	if e.earliest.IsZero() || known.finishedAt.Before(e.earliest) {
		e.earliest = *known.finishedAt
	}
}

// moved is the condition for the transfers of the backup that an export cannot leave out.
const moved = `merchant_id = ? AND finished_at <= ? AND status = 'done' AND amount > 0 AND kind <> 'rollback' `

// lastBooked returns the last of them, or nil.
func lastBooked(ctx context.Context, r db.Reader, merchant ids.Merchant, restore Restore) (*ours, error) {
	last, err := db.One(ctx, r, oursFields, selectOurs+`FORCE INDEX (transfer_finished) WHERE `+moved+`ORDER BY finished_at DESC LIMIT 1`, merchant, restore.BeganAt)
	if db.IsMissing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("find the last transfer of the backup: %w", err)
	}
	return &last, nil
}

// check refuses an export that is read wrongly, or, unless the merchant has said that it is whole, one that may lack something.
func (e *export) check(ctx context.Context, r db.Reader, whole bool) error {
	if 2*e.otherAmounts > e.compared {
		return fmt.Errorf("%d of the %d transfers that we have too are of other amounts in the export: check --units and --decimal", e.otherAmounts, e.compared)
	}
	if 2*e.otherTimes > e.compared {
		return fmt.Errorf("%d of the %d transfers that we have too are at other times in the export: give its --zone", e.otherTimes, e.compared)
	}
	last, err := lastBooked(ctx, r, e.owner.ID, e.restore)
	if err != nil || last == nil {
		return err
	}
	const orWhole = "If the merchant confirms that it has everything since the backup, give --whole"
	if _, found := e.listed[last.id]; !found && !whole {
		return fmt.Errorf("the export lacks %s, our last transfer before the backup ended, so it may begin too late: ask for one from %s. %s",
			last.id, e.restore.exportFrom(last).Format(time.RFC3339), orWhole)
	}
	if e.compared == 0 {
		return nil
	}
	e.useOurClock()
	e.dropEarlierThan(last.createdAt.Add(-clockGap))
	missing, err := e.findMissing(ctx, r)
	if len(missing) > 0 && !whole {
		return fmt.Errorf("the export lacks %d of our transfers from the time that it covers, such as %s, so it may lack lost ones too. %s", len(missing), missing[0].Item, orWhole)
	}
	e.differences = append(e.differences, missing...)
	return err
}

// useOurClock moves the rows' times by what the overlap shows, since they are held against those of our feeds.
func (e *export) useOurClock() {
	slices.Sort(e.ahead)
	e.clockAhead = e.ahead[len(e.ahead)/2]
	for _, c := range e.customers {
		for i := range c.rows {
			c.rows[i] = e.onOurClock(c.rows[i])
		}
	}
}

func (e *export) onOurClock(r row) row {
	// Less than this is only the rounding of their times.
	if span := r.until.Sub(r.At); e.clockAhead.Abs() > span {
		r.At, r.until = r.At.Add(-e.clockAhead), r.until.Add(span/2-e.clockAhead)
	}
	return r
}

// checkFeeds refuses an export that the merchant's copies of the feeds show to be short, or that they cannot be held against.
func (e *export) checkFeeds(feeds FeedCopy) error {
	var lacking []ids.Transfer
	for id, at := range feeds.transfers {
		if _, found := e.listed[id]; !found && at.After(e.restore.BackupAt) {
			lacking = append(lacking, id)
		}
	}
	if len(lacking) > 0 {
		return fmt.Errorf("the export lacks %d transfers that the copy of /transfer_feed has as done, such as %s: ask for a whole one", len(lacking), wire.Printable(string(slices.Min(lacking)), shownLength))
	}
	if feeds.rounds == nil && feeds.operations == nil {
		return nil
	}
	for _, c := range e.customers {
		refunds := map[ids.Transfer]bool{}
		for _, r := range c.rows {
			switch {
			case r.until.Sub(r.At) > time.Second:
				return fmt.Errorf("%s has no seconds, which --feed needs to tell what was paid before a cash-out", r.place())
			case refunds[r.ID]:
				return fmt.Errorf("%s is the refund of an earlier restore, so the feeds have play that is void: leave --feed out", r.place())
			case r.debit:
				refunds[cashier.RefundID(r.ID)] = true
			}
		}
	}
	return nil
}

// dropEarlierThan is for rows that we lack although the backup goes on after them. The restore did not lose those.
func (e *export) dropEarlierThan(at time.Time) {
	for _, c := range e.customers {
		c.rows = slices.DeleteFunc(c.rows, func(r row) bool {
			early := !r.unfinished && r.At.Before(at)
			if early {
				e.differ(Foreign, sheet.Row{ID: r.ID, Amount: r.Amount, Player: c.name, Currency: c.currency})
			}
			return early
		})
	}
}

func (e *export) findMissing(ctx context.Context, r db.Reader) (missing []Finding, _ error) {
	err := db.Each(ctx, r, oursFields, func(o *ours) error {
		if _, found := e.listed[o.id]; !found {
			missing = append(missing, Finding{Missing, o.name, o.currency, string(o.id), o.amount})
		}
		return nil
	}, selectOurs+`FORCE INDEX (transfer_finished) WHERE `+moved+`AND finished_at > ? AND created_at > ?`, e.owner.ID, e.restore.BeganAt, e.earliest, e.earliest)
	if err != nil {
		return nil, fmt.Errorf("read our transfers: %w", err)
	}
	return missing, nil
}
