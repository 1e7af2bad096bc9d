package merchant

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
)

var (
	bet = Request{Action: Bet, ReqID: "t", MerchantUID: "ann", Game: "g", Currency: "USD", LaunchReqID: "l", Amount: 100, RoundPart: RoundPart{Round: 7}}
	win = Request{Action: Win, ReqID: "t", MerchantUID: "ann", Game: "g", Currency: "USD", LaunchReqID: "l", RoundPart: RoundPart{Round: 7, Bet: "b"}}
)

func TestWinOfNothingStillHasItsAmount(t *testing.T) {
	body, err := json.Marshal(win.Body())
	require.NoError(t, err)
	assert.JSONEq(t, `{"action": "win", "req_id": "t", "merchant_uid": "ann", "gameId": "g", "currency": "USD", "launch_req_id": "l",
		"roundId": 7, "bet_req_id": "b", "amount": 0}`, string(body))
}

func TestOnlyClearAnswersOfASeamlessWalletAreRead(t *testing.T) {
	balance := Request{Action: Balance, ReqID: "t", Currency: "USD"}
	rejected := func(reason string) string { return `{"req_id": "t", "status": "rejected", "reason": "` + reason + `"}` }
	for _, c := range []struct {
		request Request
		body    string
		want    Answer // Zero for unknown.
	}{
		{bet, done(`100, "balance": 5`), Answer{Status: Done, Amount: 100, Balance: new(money.Amount(5))}},
		{bet, done(`100, "balance": -5`), Answer{Status: Done, Amount: 100, Balance: new(money.Amount(0))}},
		{bet, rejected(LimitReached), Answer{Status: Rejected, Reason: LimitReached}},
		{win, done("0"), Answer{Status: Done}},
		{balance, done(`null, "balance": 5`), Answer{Status: Done, Balance: new(money.Amount(5))}},
		{credit, done(`1250, "balance": "12.50"`), Answer{Status: Done, Amount: 1250}},

		{bet, done("100"), Answer{}},
		{bet, done(`100, "balance": 5.5`), Answer{}},
		{bet, done(`100, "balance": 9007199254740992`), Answer{}},
		{bet, done(`99, "balance": 5`), Answer{}},
		{bet, rejected("internal_error"), Answer{}},
		{bet, rejected(""), Answer{}},
		{win, done("1"), Answer{}},
		{balance, done("0"), Answer{}},
	} {
		got, err := ReadAnswer(c.request, []byte(c.body))
		assert.Equal(t, c.want, got, c.body)
		assert.Equal(t, c.want.Status == "", err != nil, c.body)
	}
}
