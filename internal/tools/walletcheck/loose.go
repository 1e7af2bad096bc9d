package walletcheck

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// looseAnswer is an answer as a wallet that is being written may send it.
type looseAnswer struct {
	ReqID    string         `json:"req_id"`
	Status   string         `json:"status"`
	Amount   jsontext.Value `json:"amount"`
	Currency string         `json:"currency"`
	Balance  jsontext.Value `json:"balance"`
}

// loose is empty if the body is no answer at all.
func (x exchange) loose() looseAnswer {
	a, err := wire.Decode[looseAnswer](x.body)
	if err != nil {
		return looseAnswer{}
	}
	return a
}

func (a looseAnswer) done() bool { return strings.EqualFold(a.Status, string(merchant.Done)) }

// readLoosely reads an answer that the platform would refuse, but that is plain about
// the money. Otherwise one forgotten field would leave the account empty.
func (c *checker) readLoosely(x exchange) merchant.Answer {
	a := x.loose()
	if a.ReqID != "" && a.ReqID != string(x.ReqID) {
		return merchant.Answer{}
	}
	if strings.EqualFold(a.Status, string(merchant.Rejected)) {
		return merchant.Answer{Status: merchant.Rejected}
	}
	if !a.done() || (a.Currency != "" && !strings.EqualFold(a.Currency, c.Currency)) {
		return merchant.Answer{}
	}
	var balance *money.Amount
	if given, ok := looseAmount(a.Balance); ok {
		balance = &given
	}
	if x.Action == merchant.Balance && balance == nil {
		return merchant.Answer{}
	}
	// The balance will show what a round's call has moved, whatever amount its answer has.
	if x.Action == merchant.Balance || (x.Round != 0 && x.Action != merchant.Query) {
		return merchant.Answer{Status: merchant.Done, Amount: x.Amount, Balance: balance}
	}
	// Encoders drop a zero. That is the cause only if an earlier debit's answer had its amount.
	if a.Amount == nil && (x.Amount != 0 || c.firstDebit.done()) {
		return merchant.Answer{Status: merchant.Done, Amount: x.Amount}
	}
	amount, ok := looseAmount(a.Amount)
	if !ok || (x.Amount != 0 && amount != x.Amount) {
		return merchant.Answer{}
	}
	return merchant.Answer{Status: merchant.Done, Amount: amount}
}

func looseAmount(value jsontext.Value) (money.Amount, bool) {
	n, err := strconv.ParseUint(strings.Trim(string(value), `"`), 10, 53)
	return money.Amount(n), err == nil
}
