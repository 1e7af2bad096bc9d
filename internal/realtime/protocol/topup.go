package protocol

import "github.com/slotd/slotd/internal/base/money"

// CodeToppedUp is the code of ToppedUp.
const CodeToppedUp Code = -1110

// ToppedUp tells a connected player that money has come in. It has no balance, since it could overtake the reply to a later bet.
type ToppedUp struct {
	Amount money.Amount `json:"amount"`
	// Repaid is how much of it went towards a debt.
	Repaid money.Amount `json:"repaid,omitzero"`
}

// Code implements Payload.
func (ToppedUp) Code() Code { return CodeToppedUp }

// Type implements FeaturePush.
func (ToppedUp) Type() string { return "topped_up" }

// CodeBalanceChanged is the code of BalanceChanged.
const CodeBalanceChanged Code = -1111

// BalanceChanged tells the player of a seamless wallet to recover. It has no balance, for the same reason.
type BalanceChanged struct{}

// Code implements Payload.
func (BalanceChanged) Code() Code { return CodeBalanceChanged }

// Type implements FeaturePush.
func (BalanceChanged) Type() string { return "balance_changed" }
