package bet

import (
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
)

// The fields that the book adds to a merchant's statement. docs/integrate/sports.md says how they add up.
const (
	stakes          = "sportsStakes"
	settledStakes   = "sportsSettledStakes"
	openStakes      = "sportsOpenStakes"
	returns         = "sportsReturns"
	debtsRaised     = "sportsDebtsRaised"
	debtsRecovered  = "sportsDebtsRecovered"
	debtsCollected  = "sportsDebtsCollected"
	debtsWrittenOff = "sportsDebtsWrittenOff"
	debts           = "sportsDebts"
)

var statementLines = []report.Line{
	{Field: stakes, Column: "sports_stakes"},
	{Field: settledStakes, Column: "sports_settled_stakes"},
	{Field: openStakes, Column: "sports_open_stakes", Running: true},
	{Field: returns, Column: "sports_returns"},
	{Field: debtsRaised, Column: "sports_debts_raised"},
	{Field: debtsRecovered, Column: "sports_debts_recovered"},
	{Field: debtsCollected, Column: "sports_debts_collected", Collected: true},
	{Field: debtsWrittenOff, Column: "sports_debts_written_off"},
	{Field: debts, Column: "sports_debts", Running: true},
}

// figures returns what an operation on a bet of the given stake adds to each line.
func (o Operation) figures(stake money.Amount) map[string]money.Amount {
	switch o.Kind {
	case Reserve, Release:
		return map[string]money.Amount{stakes: -o.Wallet, openStakes: -o.Wallet}
	case Settle:
		return map[string]money.Amount{returns: o.Amount, settledStakes: stake, openStakes: -stake}
	case Reverse:
		return map[string]money.Amount{returns: -o.Amount, settledStakes: -stake, openStakes: stake, debtsRaised: o.Debt, debts: o.Debt}
	case Recover:
		return map[string]money.Amount{debtsRecovered: o.Amount, debts: o.Debt}
	case Collect:
		return map[string]money.Amount{debtsCollected: o.Amount, debts: o.Debt}
	case WriteOff, Reinstate:
		return map[string]money.Amount{debtsWrittenOff: -o.Debt, debts: o.Debt}
	}
	return nil
}
