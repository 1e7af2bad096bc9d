package cashier

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
)

// What was paid in the time that a restore lost can come up to be paid again: a prize, a round's timeout, a bet's result.
// It is then booked as usual, so that its feature's books are whole, and a correction takes it out of the wallet again.

// correction is a row of that table.
type correction struct {
	restore        ids.Restore
	basis          string
	amount, rebate money.Amount
}

// book posts it to a locked wallet. It counts as play, so a loss limit goes on from where the lost play left it.
func (c correction) book(ctx context.Context, tx *db.Tx, wallet *ledger.Wallet, session ids.Session) error {
	if c.amount == 0 && c.rebate == 0 {
		return nil
	}
	number, err := db.One(ctx, tx, db.Value[int], `SELECT IFNULL(MAX(number), 0) + 1 FROM correction WHERE session_id = ?`, session)
	if err != nil {
		return fmt.Errorf("number a correction: %w", err)
	}
	tx.Insert(`correction (session_id, number, restore_id, basis, amount, rebate)`, session, number, c.restore, c.basis, c.amount, c.rebate)
	subject := ledger.CorrectionIn
	if c.amount < 0 {
		subject = ledger.CorrectionOut
	}
	return wallet.Post(session, ledger.Entry{Subject: subject, Cause: int64(session), Step: number, Amount: c.amount, AsPlay: true})
}

// payoutID returns the id of the cash-out that takes the payment with this key to a player who is away.
func payoutID(key []byte) ids.Transfer {
	return transferID(SessionRef{UUID: uuid.NewSHA1(paymentSessions, key)}, Cashout)
}

type prepayment struct {
	id     ids.Transfer
	player ids.Player
	correction
}

// isCashout reports whether the merchant's books have it under this id. Otherwise a feed or an operator has told of it.
func (p *prepayment) isCashout() bool { return p.basis == string(p.id) }

// Prepaid is what some payees have had already. Unless a restore has lost something, it is empty.
type Prepaid []*prepayment

// ReadPrepaid reads that.
func ReadPrepaid(ctx context.Context, r db.Reader, payees ...Payee) (found Prepaid, _ error) {
	if len(payees) == 0 {
		return nil, nil
	}
	which := make([]ids.Transfer, len(payees))
	for i, p := range payees {
		which[i] = payoutID(p.Key)
	}
	list, args := db.List(which)
	err := db.Each(ctx, r, func(p *prepayment) []any { return []any{&p.id, &p.player, &p.restore, &p.basis, &p.amount} },
		func(p *prepayment) error { found = append(found, p); return nil },
		`SELECT id, uid, restore_id, basis, amount FROM prepayment FORCE INDEX (PRIMARY) WHERE id IN `+list, args...)
	if err != nil {
		return nil, fmt.Errorf("look for what was paid before a restore: %w", err)
	}
	return found, nil
}

func (all Prepaid) of(payee Payee) *prepayment {
	if len(all) == 0 {
		return nil
	}
	id := payoutID(payee.Key)
	if i := slices.IndexFunc(all, func(p *prepayment) bool { return p.id == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// ForTheRest returns the payee for OpenToPay. If they have been paid, the id that their key gives may be taken.
func (all Prepaid) ForTheRest(payee Payee) Payee {
	if all.of(payee) != nil {
		payee.Key = slices.Concat(payee.Key, []byte(" rest"))
	}
	return payee
}

// Take takes back what a payee has just been paid, as far as they have had it under their key, and returns how much that is.
// Several payments can have shared one cash-out, under the key of one of them. So a payee with none draws on that of another.
func (all Prepaid) Take(ctx context.Context, tx *db.Tx, payee Payee, session ids.Session, paid money.Amount) (money.Amount, error) {
	p := all.of(payee)
	shared := func(p *prepayment) bool { return p.player == payee.Wallet.Player && p.isCashout() && p.amount > 0 }
	if i := slices.IndexFunc(all, shared); p == nil && i >= 0 {
		p = all[i]
	}
	if p == nil {
		return 0, nil
	}
	taken := min(paid, p.amount)
	p.amount -= taken
	tx.Write(`UPDATE prepayment SET amount = ? WHERE id = ?`, p.amount, p.id)
	return taken, correction{restore: p.restore, basis: p.basis, amount: -taken}.book(ctx, tx, payee.Wallet, session)
}

// PassOn leaves for a payee's next payment whatever Take has left of what they are said to have had.
func (all Prepaid) PassOn(tx *db.Tx, payee Payee, nextKey []byte) {
	if p := all.of(payee); p != nil && p.amount > 0 && !p.isCashout() {
		// IGNORE, since a cash-out may show the next one already.
		tx.Write(`UPDATE IGNORE prepayment SET id = ? WHERE id = ?`, payoutID(nextKey), p.id)
	}
}
