package cluster

import (
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Honest is no fault at all.
func Honest(c Call) { c.Answer(c.Apply()) }

// LoseReply applies a call, and then says nothing until the platform times out.
func LoseReply(c Call) {
	c.Apply()
	<-c.GivenUp
}

// Down answers with status 500, and applies nothing.
func Down(c Call) { c.WriteHeader(http.StatusInternalServerError) }

// ApplyAndFail applies a call, and then answers with status 500.
func ApplyAndFail(c Call) {
	c.Apply()
	Down(c)
}

// Hang applies nothing, and says nothing until the platform times out.
func Hang(c Call) { <-c.GivenUp }

// Say applies a call, and then answers with the given body.
func Say(body string) Fault {
	return func(c Call) {
		c.Apply()
		c.Answer([]byte(body))
	}
}

// WrongAmount applies a call, and then misreports it: a credit as one more than it
// was, and a debit, whose true amount only the merchant knows, as below zero.
func WrongAmount(c Call) {
	amount := money.Amount(-1)
	if c.Action == merchant.Credit {
		amount = c.Amount + 1
	}
	Say(fmt.Sprintf(`{"req_id":%q,"status":"done","amount":%d,"currency":%q}`, c.ReqID, amount, c.Currency))(c)
}

// RejectCredits refuses every credit, and is otherwise honest.
func RejectCredits(c Call) {
	if c.Action != merchant.Credit {
		Honest(c)
		return
	}
	Reject(c)
}

// Reject refuses a call, and applies nothing.
func Reject(c Call) {
	c.Answer(fmt.Appendf(nil, `{"req_id":%q,"status":"rejected","reason":"account under review"}`, c.ReqID))
}

// Once has f handle the next call with the given action, and no other.
func Once(action merchant.Action, f Fault) Fault {
	var spent atomic.Bool
	return func(c Call) {
		if c.Action == action && !spent.Swap(true) {
			f(c)
		} else {
			Honest(c)
		}
	}
}
