package floor

import (
	"net/http"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Fault is how a Wallet mishandles a call.
type Fault int

// The faults.
const (
	NoFault     Fault = iota
	LoseRequest       // Nothing is applied, and no answer comes.
	LoseReply         // It is applied, but no answer comes.
	Reject
)

// Wallet is a merchant's wallet that keeps the contract, and fails on demand.
type Wallet struct {
	URL string

	mu       sync.Mutex
	balances map[string]money.Amount
	booked   map[ids.Transfer]answer
	goods    map[ids.Transfer]bool
	faults   map[merchant.Action]Fault
	calls    []merchant.Action
	onCall   func()
}

type answer struct {
	ReqID    ids.Transfer    `json:"req_id"`
	Status   merchant.Status `json:"status"`
	Amount   money.Amount    `json:"amount"`
	Currency string          `json:"currency"`
}

func (f *Floor) newWallet() *Wallet {
	w := &Wallet{
		balances: map[string]money.Amount{}, booked: map[ids.Transfer]answer{}, goods: map[ids.Transfer]bool{}, faults: map[merchant.Action]Fault{},
	}
	w.URL = serve(f.t, w)
	return w
}

// Fail applies a fault to every later call of an action.
func (w *Wallet) Fail(action merchant.Action, fault Fault) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults[action] = fault
}

// OnCall has do run during every later call, before it is answered.
func (w *Wallet) OnCall(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.onCall = do
}

// Calls returns the calls so far, in order.
func (w *Wallet) Calls() []merchant.Action {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.calls)
}

// Goods returns how many awards the merchant has delivered.
func (w *Wallet) Goods() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.goods)
}

// add changes a balance and returns it.
func (w *Wallet) add(merchantUID string, amount money.Amount) money.Amount {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.balances[merchantUID] += amount
	return w.balances[merchantUID]
}

func (w *Wallet) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	var request merchant.Request
	if err := json.UnmarshalRead(in.Body, &request); err != nil {
		http.Error(out, err.Error(), http.StatusBadRequest)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.calls = append(w.calls, request.Action)
	if w.onCall != nil {
		w.onCall()
	}
	switch fault := w.faults[request.Action]; fault {
	case LoseReply:
		w.apply(request, false)
		fallthrough
	case LoseRequest:
		out.WriteHeader(http.StatusBadGateway)
	default:
		_ = json.MarshalWrite(out, w.apply(request, fault == Reject)) // The caller sees what went wrong.
	}
}

func (w *Wallet) apply(r merchant.Request, reject bool) answer {
	a, booked := w.booked[r.ReqID]
	switch {
	case r.Action == merchant.Award && !reject:
		w.goods[r.ReqID] = true
		return answer{ReqID: r.ReqID, Status: merchant.Done}
	case booked && (r.Action != merchant.Credit || a.Status == merchant.Done):
		return a
	case r.Action == merchant.Query:
		return answer{ReqID: r.ReqID, Status: merchant.NotFound}
	case reject:
		a = answer{ReqID: r.ReqID, Status: merchant.Rejected}
	case r.Action == merchant.Debit:
		a = answer{r.ReqID, merchant.Done, w.balances[r.MerchantUID], r.Currency}
		w.balances[r.MerchantUID] = 0
	default:
		a = answer{r.ReqID, merchant.Done, r.Amount, r.Currency}
		w.balances[r.MerchantUID] += r.Amount
	}
	w.booked[r.ReqID] = a
	return a
}

// ChangeWalletURL gives the merchant another address, whose wallet knows nothing of the earlier one's books, and returns the earlier.
func (f *Floor) ChangeWalletURL() (earlier *Wallet) {
	f.t.Helper()
	earlier, f.Wallet = f.Wallet, f.newWallet()
	f.EditTerms(func(t *catalog.Terms) { t.WalletURL = f.Wallet.URL })
	return earlier
}

// Total returns the sum of the balances.
func (w *Wallet) Total() (total money.Amount) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, balance := range w.balances {
		total += balance
	}
	return total
}

// Rebook changes the amount that the wallet has under an id.
func (w *Wallet) Rebook(id ids.Transfer, amount money.Amount) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.booked[id] = answer{id, merchant.Done, amount, testbed.Currency}
}
