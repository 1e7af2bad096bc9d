package walletcheck_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// mock is a wallet that keeps the contract but for one fault. It is reached without a network, so its time can be fake.
type mock struct {
	fault  string
	secret merchant.Secret
	// gives is how much of the balance a debit takes.
	gives func(balance money.Amount) money.Amount
	// around may lose a call or its answer. Calls count from 1.
	around func(n int, action merchant.Action) (loseCall, loseAnswer bool)

	mu      sync.Mutex
	calls   int
	balance money.Amount
	booked  map[string]answer
	staying bool // There has been a debit since the last cash-out.

	// These are for a seamless wallet's second account, and for goods.
	secondBalance money.Amount
	blocked       bool
	ended         map[string]int // How many wins and rollbacks each bet has had.
	delivered     map[string]bool
}

type answer map[string]any

func newMock(fault string, balance money.Amount) *mock {
	return &mock{
		fault: fault, secret: merchant.NewSecret(), balance: balance, booked: map[string]answer{},
		secondBalance: balance, ended: map[string]int{}, delivered: map[string]bool{},
		gives:  func(balance money.Amount) money.Amount { return balance },
		around: func(int, merchant.Action) (bool, bool) { return false, false },
	}
}

func (m *mock) has(fault string) bool { return m.fault == fault }

func (m *mock) RoundTrip(in *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(in.Body)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls++
	route := merchant.Action(path.Base(in.URL.Path))
	loseCall, loseAnswer := m.around(m.calls, route)
	if loseCall {
		return nil, errors.New("connection refused")
	}
	code, reply := m.serve(route, in.Header, body)
	if loseAnswer {
		return nil, errors.New("connection reset")
	}
	out := httptest.NewRecorder()
	out.WriteHeader(code)
	if err := json.MarshalWrite(out, m.misspell(reply)); err != nil {
		return nil, err
	}
	return out.Result(), nil
}

// pause lets other calls in.
func (m *mock) pause(d time.Duration) {
	m.mu.Unlock()
	time.Sleep(d)
	m.mu.Lock()
}

func (m *mock) verifies(route merchant.Action, header http.Header, body []byte) bool {
	signatures := strings.Fields(header.Get("webhook-signature"))
	if m.has("reads the first signature only") && len(signatures) > 1 {
		header.Set("webhook-signature", signatures[0])
	}
	if m.has("reads the last signature only") && len(signatures) > 1 {
		header.Set("webhook-signature", signatures[1])
	}
	err := m.secret.Verify(header, body)
	return err == nil ||
		(errors.Is(err, merchant.ErrBadSignature) && m.has("takes any signature on "+string(route))) ||
		(errors.Is(err, merchant.ErrUnsigned) && m.has("takes unsigned calls")) ||
		(errors.Is(err, merchant.ErrStaleSignature) && m.has("takes stale calls"))
}

func (m *mock) serve(route merchant.Action, header http.Header, body []byte) (int, answer) {
	var r merchant.Request
	if json.Unmarshal(body, &r) != nil {
		return http.StatusBadRequest, nil
	}
	if !m.verifies(route, header, body) {
		if m.has("applies and then verifies") && route != merchant.Query {
			m.change(route, r)
		}
		return http.StatusUnauthorized, answer{"error": "\x1b[2J", "key": string(m.secret)}
	}
	if r.Action != route && !m.has("ignores the action") && !m.has("ignores the action on "+string(route)) {
		return http.StatusBadRequest, nil
	}
	if m.has("is slow") && r.Kind == "rebate" {
		m.pause(4 * time.Second)
	}
	if route != merchant.Query {
		return m.change(route, r)
	}
	known, ok := m.booked[string(r.ReqID)]
	switch {
	case ok && !m.has("forgets on query") && !m.has(fmt.Sprint("forgets on query a ", known["action"])):
		return http.StatusOK, known
	case m.has("answers 404 to an unknown id"):
		return http.StatusNotFound, nil
	case m.has("says done to an unknown id"):
		return http.StatusOK, answer{"req_id": r.ReqID, "status": "done", "amount": 5, "currency": "USD"}
	}
	return http.StatusOK, answer{"req_id": r.ReqID, "status": "not_found"}
}

func (m *mock) change(route merchant.Action, r merchant.Request) (int, answer) {
	switch {
	case m.has("lacks " + string(route)):
		return http.StatusNotFound, nil
	case route == "award":
		return http.StatusOK, m.deliver(string(r.ReqID))
	case route == merchant.Debit || route == merchant.Credit:
		return m.transfer(route, r)
	}
	return m.seamless(route, r)
}

func (m *mock) deliver(id string) answer {
	if m.has("rejects every award") || (m.delivered[id] && m.has("rejects a repeated award")) {
		return answer{"req_id": id, "status": "rejected"}
	}
	if m.delivered[id] = true; m.has("answers an award without its id") {
		return answer{"status": "done"}
	}
	return answer{"req_id": id, "status": "done"}
}

func (m *mock) transfer(route merchant.Action, r merchant.Request) (int, answer) {
	known, repeat := m.booked[string(r.ReqID)]
	if repeat {
		same := known["body"] == fmt.Sprint(r)
		switch {
		case same && m.has("rejects a repeated "+string(route)):
			return http.StatusOK, answer{"req_id": r.ReqID, "status": "rejected", "reason": "duplicate"}
		case same && m.has("applies a repeated "+string(route)), !same && m.has("applies a changed body"):
			m.apply(route, r, m.gives(m.balance))
		}
		return http.StatusOK, known
	}
	take := m.gives(m.balance)
	if m.staying && m.has("gives once in a stay") {
		take = 0
	}
	m.staying = route == merchant.Debit || (m.staying && r.Kind == "rebate")
	if m.has("races on " + string(route)) {
		m.pause(time.Millisecond)
	}
	empty := route == merchant.Debit && take == 0
	switch {
	case empty && m.has("answers 402 when empty"):
		return http.StatusPaymentRequired, nil
	case empty && m.has("rejects when empty"), r.Kind == "rebate" && m.has("rejects a rebate"), m.has("rejects every " + string(route)):
		return http.StatusOK, answer{"req_id": r.ReqID, "status": "rejected", "reason": "no"}
	}
	a := answer{"req_id": r.ReqID, "status": "done", "amount": m.apply(route, r, take), "currency": "USD", "body": fmt.Sprint(r)}
	m.booked[string(r.ReqID)] = a
	return http.StatusOK, a
}

func (m *mock) apply(route merchant.Action, r merchant.Request, take money.Amount) money.Amount {
	switch {
	case route == merchant.Debit && m.has("debits nothing"):
		return take
	case route == merchant.Debit:
		m.balance -= take
		return take
	case m.has("credits a hundredfold"):
		m.balance += 100 * r.Amount
	case !m.has("drops a " + r.Kind):
		m.balance += r.Amount
	}
	return r.Amount
}

func (m *mock) misspell(a answer) answer {
	out := answer{}
	for field, value := range a {
		amount, isAmount := value.(money.Amount)
		switch {
		case field == "body", field == "action", m.has("omits " + field), isAmount && amount == 0 && m.has("omits a zero"):
		case isAmount && m.has("quotes amounts"):
			out[field] = fmt.Sprint(amount)
		case isAmount && m.has("answers in major units"):
			out[field] = float64(amount) / 100
		default:
			out[field] = value
		}
	}
	return out
}
