package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

const paymentsPerSweep = 100

// Owe queues a grant as a payment that waits. PayOwed then pays it, or else PayWaiting does.
// It changes no wallet, but its foreign key holds the player's shared until the commit, so owe many in key order.
func Owe(tx *db.Tx, player ids.Player, g Grant) {
	tx.Write(`INSERT INTO payment (payment_key, uid, subject_code, amount, created_at) VALUES (?, ?, ?, ?, NOW(6))`, g.Key, player, g.Subject, g.Amount)
}

// owed is a row of payment.
type owed struct {
	id     int64
	player ids.Player
	Grant
}

const selectOwed = `SELECT p.id, p.uid, p.payment_key, p.subject_code, p.amount FROM payment p `

func owedFields(o *owed) []any { return []any{&o.id, &o.player, &o.Key, &o.Subject, &o.Amount} }

// PayOwed pays one payment unless it must go on waiting, and reports whether it is paid, now or earlier.
// The sweeper starts the cash-out of a player who is away.
func (c *Cashier) PayOwed(ctx context.Context, key string) (paid bool, err error) {
	o, err := db.One(ctx, c.DB, owedFields, selectOwed+`WHERE p.payment_key = ?`, key)
	if err == nil {
		_, err = c.pay(ctx, o)
	}
	if err != nil && !mustWait(err) {
		return false, fmt.Errorf("pay %s: %w", key, err)
	}
	return err == nil, nil
}

// PayWaiting pays some of the grants that waited and now can be paid, and returns the sessions to cash out.
func (c *Cashier) PayWaiting(ctx context.Context) (sessions []SessionRef, _ error) {
	rows, err := db.All(ctx, c.DB, owedFields, selectOwed+`
		FORCE INDEX (payment_waiting) LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = p.uid
		WHERE p.paid_at IS NULL AND (s.id IS NULL OR s.status = ?) AND`+Payable("p.uid")+`ORDER BY p.id LIMIT ?`, SessionCredited, paymentsPerSweep)
	for _, o := range rows {
		if session, failure := c.pay(ctx, o); failure == nil && session != nil {
			sessions = append(sessions, *session)
		} else if !mustWait(failure) {
			err = errors.Join(err, failure)
		}
	}
	if err != nil {
		return sessions, fmt.Errorf("pay waiting payments: %w", err)
	}
	return sessions, nil
}

func (c *Cashier) pay(ctx context.Context, o owed) (session *SessionRef, _ error) {
	var notYet error // As the step's own error, this would fail its whole group.
	err := c.withWallet(ctx, o.player, func(ctx context.Context, l locked) error {
		session, notYet = nil, nil
		waiting, err := db.One(ctx, l.tx, db.Value[bool], `SELECT paid_at IS NULL FROM payment WHERE id = ?`, o.id)
		if err != nil || !waiting {
			return err
		}
		if session, err = l.payGrant(ctx, o.id, o.Grant); mustWait(err) {
			notYet = err
			return nil
		}
		l.tx.Write(`UPDATE payment SET paid_at = ? WHERE id = ?`, l.Now, o.id)
		return err
	})
	return session, cmp.Or(err, notYet)
}
