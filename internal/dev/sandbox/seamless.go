package sandbox

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// A seamless wallet keeps the balance, and hears of each bet and win. They are
// booked by applyTransfer, as a credit is, so each req_id moves money once.
const (
	actionBalance  action = "balance"
	actionBet      action = "bet"
	actionWin      action = "win"
	actionRollback action = "rollback" // a bet bought nothing
)

// The only reasons for which a bet may be rejected.
const (
	insufficientFunds = "insufficient_funds"
	limitReached      = "limit_reached"
	playerBlocked     = "player_blocked"
)

// nothingTaken is stored as the reason of a rollback that is done, and had nothing to give back.
const nothingTaken = "nothing_taken"

func (a action) isOfRound() bool { return a == actionBet || a == actionWin || a == actionRollback }

// readBalance stores nothing. A rejection keeps the player out.
func (m *Merchant) readBalance(ctx context.Context, req walletRequest) (transfer, error) {
	return inTx(ctx, m.db, func(tx *sql.Tx) (transfer, error) {
		acct, err := m.lockAccount(ctx, tx, req.Player)
		if err != nil {
			return transfer{}, err
		}
		barred, err := whyBarred(ctx, tx, req.Player)
		t := transfer{reqID: req.ReqID, action: req.Action, status: statusDone, currency: acct.currency, balance: &acct.balance}
		if !acct.exists || req.Currency != acct.currency || barred == playerBlocked {
			t.status, t.reason = statusRejected, playerBlocked
		}
		return t, err
	})
}

// decideForRound is decide for a bet, a win or a rollback. Only a bet asks whether
// the player is barred: the other two are owed whatever has become of them.
func decideForRound(ctx context.Context, tx *sql.Tx, req walletRequest, acct account) (t transfer, balance int64, err error) {
	switch req.Action {
	case actionBet:
		barred, err := whyBarred(ctx, tx, req.Player)
		t, balance = decideBet(req, acct, barred)
		return t, balance, err
	case actionRollback:
		return decideRollback(ctx, tx, req, acct)
	}
	t, balance = decide(req, acct) // A win is a credit.
	return t, balance, nil
}

func decideBet(req walletRequest, acct account, barred string) (t transfer, balance int64) {
	t = newTransfer(req, acct)
	switch {
	case !acct.exists || req.Currency != acct.currency:
		t.status, t.reason = statusRejected, playerBlocked
	case barred != "":
		t.status, t.reason = statusRejected, barred
	case *req.Amount > acct.balance:
		t.status, t.reason = statusRejected, insufficientFunds
	default:
		t.status, t.amount = statusDone, *req.Amount
	}
	return t, acct.balance - t.amount
}

// decideRollback gives back only what the bet took. If that has not come yet, it books it as rejected, so that it never takes anything.
func decideRollback(ctx context.Context, tx *sql.Tx, req walletRequest, acct account) (t transfer, balance int64, err error) {
	bet, err := findTransfer(ctx, tx, req.BetReqID)
	switch {
	case err != nil:
		return t, 0, err
	case bet.status == statusNotFound:
		_, err = insertTransfer(ctx, tx, transfer{
			reqID: req.BetReqID, requestHash: []byte{}, player: req.Player, action: actionBet, status: statusRejected, reason: playerBlocked,
		})
	case bet.action != actionBet || bet.player != req.Player || (bet.status == statusDone && bet.amount != *req.Amount):
		return t, 0, errConflict
	case bet.status == statusDone:
		t, balance = decide(req, acct) // A credit of the bet.
		return t, balance, nil
	}
	t = newTransfer(req, acct)
	// The answer repeats the call's currency too, since the bet may have been rejected for that very one.
	t.status, t.amount, t.currency, t.reason = statusDone, *req.Amount, req.Currency, nothingTaken
	return t, acct.balance, err
}

// isLateBet reports whether req is the bet that t was booked for by its rollback, which could not know its request.
func (t transfer) isLateBet(req walletRequest) bool {
	return [32]byte(t.requestHash) == [32]byte{} && req.Action == actionBet && req.Player == t.player
}

// whyBarred stands in for a casino's limits and exclusions. It returns a reason to reject the player's bets, or "".
func whyBarred(ctx context.Context, tx *sql.Tx, player string) (reason string, err error) {
	err = tx.QueryRowContext(ctx, `SELECT reason FROM bar WHERE player = ?`, player).Scan(&reason)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return "", fmt.Errorf("look for a bar: %w", err)
	}
	return reason, nil
}
