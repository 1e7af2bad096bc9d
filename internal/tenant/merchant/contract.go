package merchant

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Action is one of a wallet's routes.
type Action string

// The actions, named from the merchant's side.
const (
	Debit  Action = "debit"
	Credit Action = "credit"
	Query  Action = "query"

	// A seamless wallet has these in place of Debit.
	Balance  Action = "balance"
	Bet      Action = "bet"
	Win      Action = "win"
	Rollback Action = "rollback"
)

// Kind says who holds a player's money while they play.
type Kind string

// The kinds of wallet.
const (
	TransferWallet Kind = "transfer" // slotd takes the balance, and gives it back.
	SeamlessWallet Kind = "seamless" // The merchant keeps it, and hears of each bet and win.
)

// Check refuses any other.
func (k Kind) Check() error {
	if k != TransferWallet && k != SeamlessWallet {
		return fmt.Errorf("the kind of wallet must be %s or %s, not %.32q", TransferWallet, SeamlessWallet, k)
	}
	return nil
}

// Request is one call to a wallet.
type Request struct {
	Action      Action       `json:"action"`
	ReqID       ids.Transfer `json:"req_id"`
	MerchantUID string       `json:"merchant_uid"`
	Game        ids.Game     `json:"gameId,omitzero"`
	Currency    string       `json:"currency,omitzero"`
	LaunchReqID string       `json:"launch_req_id,omitzero"` // That of a debit, or of any call of a seamless wallet but a credit.
	Amount      money.Amount `json:"amount,omitzero"`        // That of a credit, or of a round's call.
	Kind        string       `json:"kind,omitzero"`          // A credit's.
	RoundPart
}

// RoundPart is what a bet, a win and a rollback say of their round.
type RoundPart struct {
	Round   ids.Round     `json:"roundId,omitzero"`
	Bet     ids.Transfer  `json:"bet_req_id,omitzero"` // That of a win or a rollback.
	Grant   ids.FreeGrant `json:"grantId,omitzero"`    // A free round's.
	Jackpot money.Amount  `json:"jackpotWin,omitzero"` // Part of a win's amount.
}

// MarshalJSON gives a round's call its amount even if that is 0.
func (r Request) MarshalJSON() ([]byte, error) {
	type fields Request
	if r.Round == 0 {
		return json.Marshal(fields(r))
	}
	return json.Marshal(struct {
		fields
		Amount money.Amount `json:"amount"`
	}{fields(r), r.Amount})
}

// Query returns the request that asks what became of r.
func (r Request) Query() Request {
	r.Action = Query
	return r
}

// Body is what is sent. A query keeps the rest only to judge the answer by.
func (r Request) Body() Request {
	if r.Action == Query {
		return Request{Action: Query, ReqID: r.ReqID, MerchantUID: r.MerchantUID}
	}
	return r
}

// Status is a merchant's word on a transfer.
type Status string

// The statuses. NotFound answers only a query, and is never final.
const (
	Done     Status = "done"
	Rejected Status = "rejected"
	NotFound Status = "not_found"
)

// The reasons for which a bet can be rejected. With any other, its outcome is unknown.
const (
	InsufficientFunds = "insufficient_funds"
	LimitReached      = "limit_reached"
	PlayerBlocked     = "player_blocked"
)

// Answer is a reply that fits its request.
type Answer struct {
	Status Status
	Amount money.Amount // When done.
	TxID   string       // When done.
	Reason string       // When rejected.
	// Balance is the player's, if a seamless wallet gave it. It does when a balance or a bet is done.
	Balance *money.Amount
}

// MismatchError is an answer that says a transfer is done, with other money than ours.
type MismatchError string

func (e MismatchError) Error() string { return string(e) }

// ReadAnswer accepts only what leaves no doubt about the money.
func ReadAnswer(request Request, body []byte) (Answer, error) {
	a, err := wire.Decode[struct {
		ReqID    ids.Transfer  `json:"req_id"`
		Status   Status        `json:"status"`
		Amount   *money.Amount `json:"amount"`
		Currency string        `json:"currency"`
		TxID     wire.ID       `json:"merchant_tx_id"`
		Reason   wire.ID       `json:"reason"`
		// Raw, since a transfer wallet may say anything under this name.
		Balance jsontext.Value `json:"balance"`
	}](body)
	balance := readBalance(a.Balance)
	switch {
	case err != nil:
		return Answer{}, err
	case a.ReqID != request.ReqID:
		return Answer{}, errors.New("req_id is missing or not ours")
	case a.Status == Rejected && request.Action == Bet && !slices.Contains([]string{InsufficientFunds, LimitReached, PlayerBlocked}, string(a.Reason)):
		return Answer{}, fmt.Errorf("a bet is rejected for %s, %s or %s, not for %q", InsufficientFunds, LimitReached, PlayerBlocked, wire.Clip(string(a.Reason), 64))
	case a.Status == Rejected:
		return Answer{Status: Rejected, Reason: string(a.Reason), Balance: balance}, nil
	case a.Status == NotFound && request.Action == Query:
		return Answer{Status: NotFound}, nil
	case a.Status != Done:
		return Answer{}, fmt.Errorf("status %q does not answer a %s", wire.Clip(string(a.Status), 32), request.Action)
	case a.Currency != request.Currency:
		return Answer{}, MismatchError(fmt.Sprintf("currency %q is not %s", wire.Clip(a.Currency, 32), request.Currency))
	case balance == nil && (request.Action == Balance || request.Action == Bet):
		return Answer{}, fmt.Errorf("balance is missing, or is no whole number up to %d", money.Max)
	case request.Action == Balance:
		return Answer{Status: Done, Balance: balance}, nil
	case a.Amount == nil:
		return Answer{}, errors.New("amount is missing")
	case *a.Amount < 0 || *a.Amount > money.Max:
		return Answer{}, fmt.Errorf("amount %d is out of range", *a.Amount)
	case (request.Amount != 0 || request.Round != 0) && *a.Amount != request.Amount:
		return Answer{}, MismatchError(fmt.Sprintf("amount %d is not the %d that we sent", *a.Amount, request.Amount))
	}
	return Answer{Status: Done, Amount: *a.Amount, TxID: string(a.TxID), Balance: balance}, nil
}

// readBalance takes an overdrawn account for an empty one.
func readBalance(value jsontext.Value) *money.Amount {
	var balance *money.Amount
	if json.Unmarshal(value, &balance) != nil || balance == nil || *balance > money.Max {
		return nil
	}
	return new(max(*balance, 0))
}
