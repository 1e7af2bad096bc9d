package playground

import (
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Workflows says what a transfer's workflows are called, and where to look at them.
type Workflows struct {
	UIURL string // Of the Temporal UI, if it has one.
	// URL returns a workflow's page in the Temporal UI, or "" if it is only to be named.
	URL func(id string) string

	CreditID        func(ids.Transfer) string
	CashoutID       func(ids.Session) string
	TransferRetryID func(ids.Transfer) string
}

type workflow struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	URL  string `json:"url,omitempty"`
}

// of returns the workflow that made a transfer's first attempt, and the one that took over if that settled nothing.
func (w Workflows) of(t transfer) []workflow {
	if t.Forward > 0 || t.Kind.Action() != merchant.Debit && t.Kind.Action() != merchant.Credit {
		return w.ofSeamless(t)
	}
	first := w.link("Cashout", w.CashoutID(t.Session))
	if t.Kind == cashier.Deposit {
		first = w.link("Credit", w.CreditID(t.ID))
	}
	if !t.hasBeenStuck() {
		return []workflow{first}
	}
	return []workflow{first, w.link("TransferRetry", w.TransferRetryID(t.ID))}
}

// ofSeamless is for calls that get a workflow of their own only once the sweeper's attempt has failed.
func (w Workflows) ofSeamless(t transfer) []workflow {
	failures := t.Attempts
	if t.NextTryIn == nil {
		failures--
	}
	if t.Kind == cashier.Win {
		failures-- // Its first attempt was the spin's.
	}
	if failures < 1 || t.Kind == cashier.Bet {
		return nil
	}
	return []workflow{w.link("TransferRetry", w.TransferRetryID(t.ID))}
}

func (t transfer) hasBeenStuck() bool {
	if t.NextTryIn == nil {
		return t.Attempts > 1
	}
	return *t.NextTryIn > 0 || t.Attempts > 0 // An open breaker postpones it without an attempt.
}

func (w Workflows) link(kind, id string) workflow {
	return workflow{Type: kind, ID: id, URL: w.URL(id)}
}
