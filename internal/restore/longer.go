package restore

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A longer export has transfers that an earlier apply lacked. What that apply sent or released cannot be
// taken back, so this file lists whatever the new rows put in doubt.

// applied is a finding of an earlier apply.
type applied struct {
	class  Class
	item   string
	amount money.Amount
	// bookedAt is that of its transfer, if it names one.
	bookedAt *time.Time
}

func (p *Player) readApplied(ctx context.Context) (err error) {
	p.applied, err = db.All(ctx, p.Tx, func(a *applied) []any { return []any{&a.class, &a.item, &a.amount, &a.bookedAt} }, `
		SELECT f.class, f.item, f.amount, t.created_at FROM restore_finding f LEFT JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = f.item
		WHERE f.restore_id = ? AND f.merchant_id = ? AND f.uid = ?`, p.pass.restore.heldSince, p.Merchant, p.ID)
	if err != nil {
		return fmt.Errorf("read what has been applied: %w", err)
	}
	return nil
}

// noteRefundedToo lists a seamless bet that was given back as stranded, and reports whether it was.
func (p *Player) noteRefundedToo(bet ids.Transfer) bool {
	i := slices.IndexFunc(p.applied, func(a applied) bool { return a.class == Stranded && a.item == string(bet) })
	if i >= 0 {
		p.Note(RefundedToo, p.applied[i].item, p.applied[i].amount)
	}
	return i >= 0
}

// reviewRefunds lists the deposits that the rows show to have ended after all, and the lost bets that they may have paid.
func (p *Player) reviewRefunds(rows []row) {
	for _, a := range p.applied {
		endsIt := func(r row) bool { return (r.isCashout() || r.isBet()) && r.until.After(*a.bookedAt) }
		switch {
		case a.class == Stranded && cashier.ShapeOf(ids.Transfer(a.item)) == cashier.OfSession && slices.ContainsFunc(rows, endsIt):
			p.Note(RefundedToo, a.item, a.amount)
		case a.class == LostBet && slices.ContainsFunc(rows, row.isCashout):
			p.Note(MaybeTwice, a.item, a.amount)
		}
	}
}

// reviewStay lists the backup's stay if its balance was sent back, and the rows show that it had ended with nothing.
func (p *Player) reviewStay(ctx context.Context, rows []row) error {
	i := slices.IndexFunc(p.applied, func(a applied) bool { return a.class == StillOpen && a.amount > 0 })
	if i < 0 {
		return nil
	}
	stay, err := p.books.LastStayBefore(ctx, p.pass.restore.BeganAt)
	if err != nil {
		return err
	}
	if _, cashout, others := splitStay(stay, rows); cashout.ID == "" && firstAfter(stay, others) >= 0 {
		p.Note(RefundedToo, p.applied[i].item, p.applied[i].amount)
	}
	return nil
}

// reviewUnpaid lists what the backup had unpaid, where the new rows put in doubt what the first apply made of it.
func (p *Player) reviewUnpaid(ctx context.Context, rows []row) error {
	for _, part := range p.pass.parts() {
		all, err := part.Unpaid(ctx, p)
		for i := 0; i < len(all) && err == nil; i++ {
			err = p.noteNewDoubt(ctx, all[i], rows)
		}
		if err != nil {
			return fmt.Errorf("review what the backup had unpaid: %w", err)
		}
	}
	return nil
}

// noteNewDoubt lists what may be paid twice, and what was paid once and may have been corrected in the new rows' play.
func (p *Player) noteNewDoubt(ctx context.Context, u Unpaid, rows []row) error {
	left, paidOut, err := p.PaidOutUnder(ctx, u.Key)
	if err != nil || u.Amount == 0 {
		return err
	}
	// An id shows it to be paid once if we have withheld it, or will, or have sent it under the same.
	id := cashier.PayoutID(u.Key)
	once := (paidOut && (left == 0 || !u.PaidSince)) || slices.ContainsFunc(rows, func(r row) bool { return r.resent && r.ID == id })
	switch {
	case u.Evidence == Correctable && p.couldBeCorrected() && (once || p.wasListed(u.Name, AlreadyPaid)):
		p.Note(MaybeCorrected, u.Name, u.Amount)
	case !once && !slices.ContainsFunc(p.applied, func(a applied) bool { return a.item == u.Name }):
		p.Note(MaybeTwice, u.Name, u.Amount)
	}
	return nil
}

// unpaidRoundsAndPayments returns those of the backup, each with what it has paid since or still owes.
func unpaidRoundsAndPayments(ctx context.Context, p *Player) ([]Unpaid, error) {
	began := p.BeganAt()
	return db.All(ctx, p.Tx, func(u *Unpaid) []any { return []any{&u.Name, &u.Key, &u.Amount, &u.PaidSince} }, `
		SELECT CONCAT('round:', r.id), CAST(r.seed AS BINARY), SUM(IFNULL(paid, r.total_win - r.paid_win)), COUNT(paid) > 0 FROM (
			SELECT round_id, NULL AS paid FROM open_round FORCE INDEX (PRIMARY) WHERE uid = ?
			UNION ALL SELECT cause_id, amount FROM wallet_log FORCE INDEX (wallet_log_player)
			WHERE uid = ? AND id >= (SELECT feed_floor FROM restore WHERE id = ?) AND subject_code IN (?, ?, ?)
		) since STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = since.round_id WHERE r.created_at < ? AND r.bet_call IS NULL GROUP BY r.id
		UNION ALL SELECT CONCAT('payment:', id), CAST(payment_key AS BINARY), amount, paid_at IS NOT NULL FROM payment FORCE INDEX (payment_player)
		WHERE uid = ? AND created_at < ? AND (paid_at IS NULL OR paid_at > ?)`,
		p.ID, p.ID, p.pass.restore.heldSince, ledger.Win, ledger.Jackpot, ledger.FreeRoundWin, began, p.ID, began, began)
}

// newCashout is a row of the export whose id is that of a cash-out which we have made since the restore began, or are about to.
type newCashout struct {
	row
	player string
}

// addResent gives players those that the merchant had booked before the restore began. Such a row
// moves nothing now, but shows that a stay had ended, so the deposits before it are not refunded.
func (e *export) addResent() {
	for _, out := range e.newCashouts {
		if r := e.onOurClock(out.row); !r.until.After(e.restore.BeganAt) {
			// Every later apply meets it too, and must not take it to end a deposit of the same second.
			r.resent, r.until = true, r.At
			c := e.customer(out.player)
			c.rows = append(c.rows, r)
		}
	}
}
