package restore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/reconcile/sheet"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A player has one stay at a time, and one that ends with nothing has no credit. So a stay is known to have ended
// only by its own cash-out, or by a transfer that cannot be part of it. A rebate shows nothing, since it can come late.

// confirmUnfinished finishes those that the backup has, and returns the other rows. A bet is left for the call that ends it.
func (p *Player) confirmUnfinished(ctx context.Context, rows []row) (lost []row, _ error) {
	for _, r := range rows {
		if !r.unfinished {
			lost = append(lost, r)
		} else if !r.isBet() {
			if err := p.confirm(ctx, r); err != nil {
				return nil, err
			}
		}
	}
	return lost, nil
}

func (p *Player) confirm(ctx context.Context, r row) error {
	disputed, err := p.books.Confirm(ctx, r.Booked)
	if disputed {
		p.Note(Disputed, string(r.ID), r.Amount)
	} else {
		p.Note(InFlight, string(r.ID), r.Amount)
	}
	return err
}

// adoptStay takes the stay that was open in the backup as far as the rows show, and returns those that are not its own.
func (p *Player) adoptStay(ctx context.Context, rows []row) ([]row, error) {
	stay, err := p.books.Stay(ctx)
	if err != nil || stay == nil {
		return rows, err
	}
	topUps, cashout, others := splitStay(*stay, rows)
	followed := firstAfter(*stay, others)
	ended := cashout.ID != "" || (stay.Played && followed >= 0)
	if ended || len(topUps) > 0 {
		if err := p.books.PassDeposit(ctx); err != nil {
			return nil, err
		}
	}
	for _, t := range topUps {
		if err := p.books.TopUp(t.number, t.Booked); err != nil {
			return nil, err
		}
	}
	name := string(stay.IDOf(cashier.Cashout))
	if !ended {
		if (stay.Played || len(topUps) > 0) && !stay.Seamless {
			p.Note(StillOpen, name, p.wallet.Balance())
		}
		return others, nil
	}
	if p.gained, err = p.books.End(ctx, cashout.Booked); err != nil {
		return nil, err
	}
	if cashout.ID != "" {
		p.emptiedAt = p.leftAt(cashout)
	} else {
		p.emptiedAt = others[followed].At
	}
	if stay.Played && !stay.Seamless {
		p.ended, p.active = stay, true
	}
	if !stay.Seamless || p.gained != 0 {
		p.Note(Ended, name, p.gained)
	}
	return others, nil
}

// firstAfter returns the index of the first row that cannot be part of a stay, among those that are not its own, or -1.
func firstAfter(stay cashier.Stay, others []row) int {
	return slices.IndexFunc(others, func(r row) bool {
		return r.kind != sheet.Rebate && (cashier.ShapeOf(r.ID) == cashier.OfSession || (r.debit && !stay.Seamless))
	})
}

// leftAt returns the latest that a cash-out can have left. The feed of transfers has that more exactly than an export.
func (p *Player) leftAt(cashout row) time.Time {
	if at, inFeed := p.pass.Feeds.transfers[cashout.ID]; inFeed && at.Before(cashout.until) {
		return at
	}
	return cashout.until
}

type topUp struct {
	cashier.Booked
	number int
}

// splitStay picks a stay's own rows by their ids, which follow from its UUID.
func splitStay(stay cashier.Stay, rows []row) (topUps []topUp, cashout row, others []row) {
	deposits := map[ids.Transfer]bool{}
	for _, r := range rows {
		if r.debit && !r.isBet() {
			deposits[r.ID] = true
		}
	}
	numbers, cashoutID, rebateID := stay.LaterTopUps(deposits), stay.IDOf(cashier.Cashout), stay.IDOf(cashier.Rebate)
	for _, r := range rows {
		if r.ID == rebateID {
			r.kind = sheet.Rebate
		}
		if number, own := numbers[r.ID]; own {
			topUps = append(topUps, topUp{r.Booked, number})
		} else if r.ID == cashoutID {
			cashout = r
		} else {
			others = append(others, r)
		}
	}
	return topUps, cashout, others
}

// addStays adds those that the backup lacks. No row says which deposits are top-ups, so each is given a stay of its own.
func (p *Player) addStays(ctx context.Context, rows []row) (err error) {
	if err := checkOrder(rows); err != nil {
		return err
	}
	p.betSeamless = slices.ContainsFunc(rows, row.isBet)
	var deposits []row // Since the last sign that the wallet was empty.
	for _, r := range rows {
		switch {
		case r.isBet() && len(deposits) == 0: // It does not show that an earlier prize or correction reached the merchant.
			p.active = true
		case r.isBet(), r.resent: // A bet needs a seamless session, so any other has ended. So has one whose cash-out we sent again.
			err = p.addEnded(ctx, deposits, row{})
			deposits, p.emptiedAt = nil, r.At
		case cashier.ShapeOf(r.ID) == cashier.OfRound:
		case r.debit:
			deposits = append(deposits, r)
		case r.kind == sheet.Rebate:
			err = p.books.AddRebate(ctx, r.Booked)
			p.Note(LostRebate, string(r.ID), r.Amount)
		default:
			err = p.addEnded(ctx, deposits, r)
			deposits, p.emptiedAt = nil, p.leftAt(r)
		}
		if err != nil {
			return err
		}
	}
	for _, r := range deposits {
		if err := p.books.AddStranded(ctx, r.Booked); err != nil {
			return err
		}
		if r.Amount > 0 {
			p.Note(Stranded, string(r.ID), r.Amount)
		}
		// Where only the export has its time, and too coarsely to tell, the doubt is the player's to gain by.
		if cameAt := cmp.Or(p.pass.Feeds.transfers[r.ID], r.At); cameAt.Before(p.emptiedAt) {
			p.emptiedAt = cameAt
		}
	}
	return nil
}

// addEnded adds deposits whose stays are over, and the cash-out of the last, if it had one.
func (p *Player) addEnded(ctx context.Context, deposits []row, cashout row) error {
	p.active, p.cameBack = true, p.cameBack || len(deposits) > 0
	if len(deposits) == 0 && cashout.ID != "" {
		p.Note(LostCredit, string(cashout.ID), cashout.Amount)
		return p.books.AddStay(ctx, cashier.Booked{}, cashout.Booked)
	}
	for i, deposit := range deposits {
		var out cashier.Booked
		if i == len(deposits)-1 {
			out = cashout.Booked
		}
		if err := p.books.AddStay(ctx, deposit.Booked, out); err != nil {
			return err
		}
		p.Note(LostStay, string(deposit.ID), out.Amount-deposit.Amount)
	}
	return nil
}

func (r row) isCashout() bool {
	return !r.debit && r.kind != sheet.Rebate && cashier.ShapeOf(r.ID) == cashier.OfSession
}

// checkOrder refuses to guess whether a deposit came after the last cash-out, which decides whether it is refunded.
func checkOrder(rows []row) error {
	var last row
	for _, r := range rows {
		if r.isCashout() {
			last = r
		}
	}
	for _, r := range rows {
		if r.debit && !r.isBet() && r.At.Equal(last.At) && (r.unsorted || last.unsorted || r.file != last.file) {
			return fmt.Errorf("the debit in %s has the time of the credit in %s, and nothing shows which came first: ask for one file in the order of booking", r.place(), last.place())
		}
	}
	return nil
}
