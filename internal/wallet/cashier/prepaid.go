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

// PayoutID returns the id of the cash-out that takes the payment with this key to a player who is away.
func PayoutID(key []byte) ids.Transfer {
	return transferID(SessionRef{UUID: uuid.NewSHA1(paymentSessions, key)}, Cashout)
}

const prepaymentColumns = `prepayment (id, uid, restore_id, basis, amount)`

type prepayment struct {
	id     ids.Transfer
	player ids.Player
	correction
}

// isCashout reports whether the merchant's books have it under this id. Otherwise a feed or an operator has told of it.
func (p *prepayment) isCashout() bool { return p.basis == string(p.id) }

// Prepaid is what some payees have had already. Unless a restore has lost something, it is empty.
type Prepaid []*prepayment

// ReadPrepaid reads each payee's prepayment and, only if there is one, those under its rest keys and later keys. So it is nearly always one query.
func ReadPrepaid(ctx context.Context, r db.Reader, payees ...Payee) (Prepaid, error) {
	keys := make([][]byte, len(payees))
	for i, p := range payees {
		keys[i] = p.Key
	}
	all, err := readPrepayments(ctx, r, keys)
	keys = nil
	for _, p := range payees {
		if all.under(p.Key) != nil {
			keys = append(append(keys, restKey(p.Key)), p.laterKeys()...)
		}
	}
	for len(keys) > 0 && err == nil {
		var more Prepaid
		more, err = readPrepayments(ctx, r, keys)
		all, keys = append(all, more...), slices.DeleteFunc(keys, func(key []byte) bool { return more.under(key) == nil })
		for i, key := range keys {
			keys[i] = restKey(key)
		}
	}
	return all, err
}

func readPrepayments(ctx context.Context, r db.Reader, keys [][]byte) (found Prepaid, _ error) {
	if len(keys) == 0 {
		return nil, nil
	}
	which := make([]ids.Transfer, len(keys))
	for i, key := range keys {
		which[i] = PayoutID(key)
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

// restKey is for what a prepayment leaves to be paid. If the same backup is recovered again, that can be prepaid too.
func restKey(key []byte) []byte { return slices.Concat(key, []byte(" rest")) }

func (all Prepaid) under(key []byte) *prepayment {
	if len(all) == 0 {
		return nil
	}
	id := PayoutID(key)
	if i := slices.IndexFunc(all, func(p *prepayment) bool { return p.id == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// ForTheRest returns the payee for OpenToPay. If they have been paid, the id that their key gives may be taken.
func (all Prepaid) ForTheRest(payee Payee) Payee {
	for all.under(payee.Key) != nil {
		payee.Key = restKey(payee.Key)
	}
	return payee
}

// of returns what a payee has had, under their later keys too: one payment may now stand for a chain of corrections.
// Several payments can have shared one cash-out, under the key of one of them. So a payee with none draws on those of others.
func (all Prepaid) of(payee Payee) (had Prepaid) {
	if all.under(payee.Key) == nil {
		return slices.DeleteFunc(slices.Clone(all), func(p *prepayment) bool { return p.player != payee.Wallet.Player || !p.isCashout() })
	}
	for _, key := range append([][]byte{payee.Key}, payee.laterKeys()...) {
		for ; all.under(key) != nil; key = restKey(key) {
			had = append(had, all.under(key))
		}
	}
	return had
}

// Take takes back what a payee has just been paid, as far as they have had it, and returns how much that is.
func (all Prepaid) Take(ctx context.Context, tx *db.Tx, payee Payee, session ids.Session, paid money.Amount) (taken money.Amount, _ error) {
	for _, p := range all.of(payee) {
		part := min(paid-taken, p.amount)
		if part <= 0 {
			continue
		}
		p.amount, taken = p.amount-part, taken+part
		tx.Write(`UPDATE prepayment SET amount = ? WHERE id = ?`, p.amount, p.id)
		if err := (correction{restore: p.restore, basis: p.basis, amount: -part}).book(ctx, tx, payee.Wallet, session); err != nil {
			return 0, err
		}
	}
	return taken, nil
}

// PassOn leaves for a payee's next payment whatever Take has left of what they are said to have had.
func (all Prepaid) PassOn(tx *db.Tx, payee Payee, nextKey []byte) {
	if p := all.under(payee.Key); p != nil && p.amount > 0 && !p.isCashout() {
		tx.Write(`UPDATE prepayment SET amount = 0 WHERE id = ?`, p.id)
		tx.Upsert(prepaymentColumns, `basis = new.basis, amount = prepayment.amount + new.amount`, PayoutID(nextKey), p.player, p.restore, p.basis, p.amount)
	}
}
