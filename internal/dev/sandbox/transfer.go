package sandbox

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
)

var errConflict = &refusal{http.StatusConflict, "conflict", "this req_id was used for another request"}

// transfer is what became of a req_id.
type transfer struct {
	id          int64
	reqID       string
	requestHash []byte
	player      string
	action      action
	status      status
	amount      int64
	currency    string // the account's
	reason      string // why it moved nothing
	balance     *int64 // the account's, as it is now
}

// applyTransfer moves the money of a call once, however often and
// however concurrently it is asked to. The transfer's row and the new balance
// are committed together, and the database allows one row for a req_id.
func (m *Merchant) applyTransfer(ctx context.Context, req walletRequest) (transfer, error) {
	work := func(tx *sql.Tx) (transfer, error) { return m.apply(ctx, tx, req) }
	t, err := inTx(ctx, m.db, work)
	if isDuplicateKey(err) {
		// A rival that did not share our account's lock committed first. This
		// time its row will be found.
		return inTx(ctx, m.db, work)
	}
	return t, err
}

func (m *Merchant) apply(ctx context.Context, tx *sql.Tx, req walletRequest) (transfer, error) {
	// Lock first and look second, so that a repeat waits for its original.
	acct, err := m.lockAccount(ctx, tx, req.Player)
	if err != nil {
		return transfer{}, err
	}
	earlier, err := findTransfer(ctx, tx, req.ReqID)
	if err != nil {
		return transfer{}, err
	}
	if earlier.status != statusNotFound {
		if !bytes.Equal(earlier.requestHash, req.hash()) && !earlier.isLateBet(req) {
			return transfer{}, errConflict
		}
		earlier.currency, earlier.balance = req.Currency, &acct.balance
		return earlier, nil
	}

	var t transfer
	var balance int64
	if !req.Action.isOfRound() {
		t, balance = decide(req, acct)
	} else if t, balance, err = decideForRound(ctx, tx, req, acct); err != nil {
		return transfer{}, err
	}
	if t.balance = &balance; t.status == statusRejected && t.action != actionDebit && t.action != actionBet {
		// The money is still owed, so leave the req_id free to succeed later. A
		// rejected debit or bet is stored: the platform gives it up, and a late copy
		// must not take money that nobody is waiting for.
		return t, nil
	}
	if t.id, err = insertTransfer(ctx, tx, t); err != nil {
		return transfer{}, err
	}
	if balance == acct.balance {
		return t, nil
	}
	return t, setBalance(ctx, tx, req.Player, balance)
}

func newTransfer(req walletRequest, acct account) transfer {
	return transfer{reqID: req.ReqID, requestHash: req.hash(), player: req.Player, action: req.Action, currency: acct.currency}
}

// decide holds the merchant's own rules. It returns the outcome of a new
// request, and the balance after it.
func decide(req walletRequest, acct account) (t transfer, balance int64) {
	t = newTransfer(req, acct)
	reject := func(reason string) (transfer, int64) {
		t.status, t.reason = statusRejected, reason
		return t, acct.balance
	}
	switch {
	case !acct.exists:
		return reject("unknown_player")
	case req.Currency != acct.currency:
		return reject("wrong_currency")
	case req.Action == actionDebit:
		t.status, t.amount = statusDone, acct.balance // even if that is 0
		return t, 0
	case !acct.hasRoomFor(*req.Amount):
		return reject("balance_limit")
	default:
		t.status, t.amount = statusDone, *req.Amount
		return t, acct.balance + t.amount
	}
}

// queryTransfer changes nothing. Its "not found" is no promise: the request may
// still be on its way, and is applied when it arrives.
func (m *Merchant) queryTransfer(ctx context.Context, req walletRequest) (transfer, error) {
	t, err := inTx(ctx, m.db, func(tx *sql.Tx) (t transfer, err error) {
		if t, err = findTransfer(ctx, tx, req.ReqID); err == nil {
			t.currency, err = m.currencyOf(ctx, tx, t.player)
		}
		return t, err
	})
	if err != nil {
		return transfer{}, err
	}
	if t.status != statusNotFound && t.player != req.Player {
		return transfer{}, errConflict
	}
	return t, nil
}

func findTransfer(ctx context.Context, tx *sql.Tx, reqID string) (transfer, error) {
	t := transfer{reqID: reqID, status: statusNotFound}
	err := tx.QueryRowContext(ctx, `
		SELECT id, request_hash, player, action, status, amount, reason
		FROM transfer WHERE req_id = ?`, reqID,
	).Scan(&t.id, &t.requestHash, &t.player, &t.action, &t.status, &t.amount, &t.reason)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return transfer{}, fmt.Errorf("find the transfer: %w", err)
	}
	return t, nil
}

func insertTransfer(ctx context.Context, tx *sql.Tx, t transfer) (id int64, err error) {
	result, err := tx.ExecContext(ctx, `
		INSERT INTO transfer (req_id, request_hash, player, action, status, amount, reason, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, UTC_TIMESTAMP(6))`,
		t.reqID, t.requestHash, t.player, t.action, t.status, t.amount, t.reason)
	if err != nil {
		return 0, fmt.Errorf("record the transfer: %w", err)
	}
	return result.LastInsertId()
}
