package sandbox

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
)

type action string

const (
	actionDebit  action = "debit"  // the player's balance goes into a game
	actionCredit action = "credit" // money comes back
	actionQuery  action = "query"  // what became of an earlier call?
)

type status string

const (
	statusDone     status = "done"
	statusRejected status = "rejected"
	statusNotFound status = "not_found"
)

// walletRequest is the body of every call. Unknown fields are ignored,
// since the platform may add some.
type walletRequest struct {
	Action      action `json:"action"`
	ReqID       string `json:"req_id"`
	Player      string `json:"merchant_uid"`
	GameID      string `json:"gameId"`
	Currency    string `json:"currency"`
	LaunchReqID string `json:"launch_req_id"` // not in a credit
	Amount      *int64 `json:"amount"`        // in a credit, a bet, a win and a rollback
	Kind        string `json:"kind"`          // credit only
	BetReqID    string `json:"bet_req_id"`    // in a win and a rollback
}

// walletAnswer is sent with HTTP 200, whatever its status. The platform takes
// any other HTTP status to mean that the outcome is unknown, and asks again.
type walletAnswer struct {
	ReqID        string `json:"req_id"`
	Status       status `json:"status"`
	Amount       *int64 `json:"amount,omitempty"` // a pointer, because 0 must be sent
	Currency     string `json:"currency,omitempty"`
	MerchantTxID string `json:"merchant_tx_id,omitempty"`
	Reason       string `json:"reason,omitempty"`
	Balance      *int64 `json:"balance,omitempty"` // seamless only
}

func (m *Merchant) serveWallet(route action) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		req, err := m.readWalletRequest(r, route)
		if err != nil {
			return err
		}
		do := m.applyTransfer
		switch route {
		case actionQuery:
			do = m.queryTransfer
		case actionBalance:
			do = m.readBalance
		}
		t, err := do(r.Context(), req)
		if err != nil {
			return fmt.Errorf("%s %s: %w", route, req.ReqID, err)
		}
		writeJSON(w, http.StatusOK, t.answer())
		return nil
	}
}

func (m *Merchant) readWalletRequest(r *http.Request, route action) (walletRequest, error) {
	req, err := readSigned[walletRequest](m, r)
	if err != nil {
		return walletRequest{}, err
	}
	return req, req.check(route)
}

func readSigned[T any](m *Merchant, r *http.Request) (req T, err error) {
	body, err := readBody(r)
	if err != nil {
		return req, err
	}
	// Verify the very bytes that arrived, before parsing them. This also refuses
	// a timestamp more than five minutes off.
	if err := m.verifier.Verify(body, r.Header); err != nil {
		return req, &refusal{http.StatusUnauthorized, "bad_signature", err.Error()}
	}
	return parseJSON[T](body)
}

func (r walletRequest) check(route action) error {
	// The path is not signed, so a captured query could be posted to /debit.
	if r.Action != route {
		return badRequest(fmt.Sprintf("action must be %q on this route", route))
	}
	if route == actionRollback {
		if err := checkID("bet_req_id", r.BetReqID, maxReqIDChars); err != nil {
			return err
		}
	}
	if route == actionCredit || route.isOfRound() {
		if r.Amount == nil {
			return badRequest("amount is missing")
		}
		if err := checkAmount(*r.Amount); err != nil {
			return err
		}
	}
	return cmp.Or(checkID("req_id", r.ReqID, maxReqIDChars), checkID("merchant_uid", r.Player, maxPlayerChars))
}

// hash identifies what was asked, however its JSON was laid out.
func (r walletRequest) hash() []byte {
	var amount int64
	if r.Amount != nil {
		amount = *r.Amount
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q %q %d%s",
		r.Action, r.Player, r.GameID, r.Currency, r.LaunchReqID, r.Kind, amount, r.BetReqID))
	return sum[:]
}

func (t transfer) answer() walletAnswer {
	answer := walletAnswer{ReqID: t.reqID, Status: t.status}
	if t.action == actionBalance || t.action.isOfRound() {
		answer.Balance = t.balance
	}
	if t.status == statusDone {
		answer.Currency = t.currency
	} else {
		answer.Reason = t.reason
	}
	if t.status == statusDone && t.action != actionBalance {
		answer.Amount = &t.amount
		answer.MerchantTxID = strconv.FormatInt(t.id, 10)
	}
	return answer
}
