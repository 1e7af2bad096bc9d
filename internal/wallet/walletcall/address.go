package walletcall

import (
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Address is one of a merchant's wallet URLs, present or past.
type Address struct {
	Merchant ids.Merchant `json:"merchantId"`
	URL      string       `json:"walletUrl"`
}

// Unfinished is the calls that were sent to an address, and that it has not settled.
type Unfinished struct {
	Address
	Transfers int `json:"transfers"`
	// Owed is their sum by currency, in which a deposit or a bet counts 0. Amount is that in the merchant's first.
	Owed   map[string]money.Amount `json:"owed"`
	Amount money.Amount            `json:"amount"`
	// FeatureCalls counts those that are not transfers.
	FeatureCalls int `json:"goods"`
	// Unconfirmed counts the transfers that were resolved by hand, and that it is still to be asked about. They do not move.
	Unconfirmed int `json:"unconfirmed"`
}

// Move is two people's word that what was sent to one address may go on at another.
type Move struct {
	From    Address
	To      string
	Request int64
	By      auditlog.Author
}

// MaxMoved is the most calls of each kind that one Move takes, which keeps its transaction short.
const MaxMoved = 2000
