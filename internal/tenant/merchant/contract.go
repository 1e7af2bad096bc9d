package merchant

import (
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Action is one of a wallet's three routes.
type Action string

// The actions, named from the merchant's side.
const (
	Debit  Action = "debit"
	Credit Action = "credit"
	Query  Action = "query"
)

// Request is one call to a wallet.
type Request struct {
	Action      Action       `json:"action"`
	ReqID       ids.Transfer `json:"req_id"`
	MerchantUID string       `json:"merchant_uid"`
	Game        ids.Game     `json:"gameId,omitzero"`
	Currency    string       `json:"currency,omitzero"`
	LaunchReqID string       `json:"launch_req_id,omitzero"` // A debit's.
	Amount      money.Amount `json:"amount,omitzero"`        // A credit's.
	Kind        string       `json:"kind,omitzero"`          // A credit's.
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

// Answer is a reply that fits its request.
type Answer struct {
	Status Status
	Amount money.Amount // When done.
	TxID   string       // When done.
	Reason string       // When rejected.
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
	}](body)
	switch {
	case err != nil:
		return Answer{}, err
	case a.ReqID != request.ReqID:
		return Answer{}, errors.New("req_id is missing or not ours")
	case a.Status == Rejected:
		return Answer{Status: Rejected, Reason: string(a.Reason)}, nil
	case a.Status == NotFound && request.Action == Query:
		return Answer{Status: NotFound}, nil
	case a.Status != Done:
		return Answer{}, fmt.Errorf("status %q does not answer a %s", wire.Clip(string(a.Status), 32), request.Action)
	case a.Currency != request.Currency:
		return Answer{}, MismatchError(fmt.Sprintf("currency %q is not %s", wire.Clip(a.Currency, 32), request.Currency))
	case a.Amount == nil:
		return Answer{}, errors.New("amount is missing")
	case *a.Amount < 0 || *a.Amount > money.Max:
		return Answer{}, fmt.Errorf("amount %d is out of range", *a.Amount)
	case request.Amount != 0 && *a.Amount != request.Amount:
		return Answer{}, MismatchError(fmt.Sprintf("amount %d is not the %d that we sent", *a.Amount, request.Amount))
	}
	return Answer{Status: Done, Amount: *a.Amount, TxID: string(a.TxID)}, nil
}
