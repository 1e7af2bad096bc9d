package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/sports/offer"
)

// Kind is what an operation does.
type Kind string

// The kinds.
const (
	Reserve   Kind = "reserve"   // The stake leaves the wallet.
	Capture   Kind = "capture"   // The bet is accepted, and has the stake.
	Reject    Kind = "reject"    // It is not.
	Release   Kind = "release"   // The stake of a rejected bet goes back.
	Settle    Kind = "settle"    // Its return is paid, even one of nothing.
	Reverse   Kind = "reverse"   // A settlement is taken back. What the wallet lacks becomes a debt.
	Recover   Kind = "recover"   // Some of the debt is taken from the wallet.
	Collect   Kind = "collect"   // The merchant has collected some of it.
	WriteOff  Kind = "write_off" // The player keeps some of it.
	Reinstate Kind = "reinstate" // What they kept is owed again, since the bet is paying them again.
)

// subjects has the ledger's subject for each kind that can change a balance.
var subjects = map[Kind]ledger.Subject{Reserve: -501, Release: 501, Settle: 502, Reverse: -502, Recover: -503}

// Operation is one step in a bet's life. It is never changed.
type Operation struct {
	Number int          `json:"number"`
	Kind   Kind         `json:"kind"`
	At     time.Time    `json:"at"`
	Amount money.Amount `json:"amount"`
	// Wallet and Debt are the changes that it made in the player's balance, and in their debt.
	Wallet money.Amount `json:"wallet"`
	Debt   money.Amount `json:"debt"`
	// Result is that of a settlement, or of the one that it Reverses. A write-off that Reverses undoes a reinstatement.
	Result   Result `json:"result,omitzero"`
	Reverses int    `json:"reverses,omitzero"`
}

// Basis is what an operation went by. It is stored as JSON, and is for staff.
type Basis struct {
	// Legs are the rulings that a settlement or a reversal followed.
	Legs []offer.Ruling `json:"legs,omitzero"`
	// By is a member of staff, "provider", or "" for slotd itself.
	By     string `json:"by,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// Record is an operation as it is stored.
type Record struct {
	Operation
	Basis Basis `json:"basis"`

	bet ID
}

const recordColumns = `o.bet_id, o.number, o.kind, o.created_at, o.amount, o.wallet, o.debt, o.result, o.reverses, o.basis`

func recordFields(r *Record) []any {
	return []any{&r.bet, &r.Number, &r.Kind, &r.At, &r.Amount, &r.Wallet, &r.Debt, &r.Result, &r.Reverses, db.JSON(&r.Basis)}
}

// id is what merchants know it by.
func (r *Record) id() string { return fmt.Sprint(r.bet, ".", r.Number) }

func readRecords(ctx context.Context, r db.Reader, bets []ID) (map[ID][]Record, error) {
	all := map[ID][]Record{}
	if len(bets) == 0 {
		return all, nil
	}
	list, args := db.List(bets)
	err := db.Each(ctx, r, recordFields, func(o *Record) error { all[o.bet] = append(all[o.bet], *o); return nil },
		`SELECT `+recordColumns+` FROM bet_operation o FORCE INDEX (PRIMARY) WHERE bet_id IN `+list+` ORDER BY bet_id, number`, args...)
	if err != nil {
		return nil, fmt.Errorf("read operations: %w", err)
	}
	return all, nil
}
