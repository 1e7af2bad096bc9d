package chaos

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/sports/bet"
)

// sportsTotals is a statement's sports lines. OpenStakes and Debts are those at its end.
type sportsTotals struct {
	Stakes, SettledStakes, OpenStakes, Returns                          money.Amount
	DebtsRaised, DebtsRecovered, DebtsCollected, DebtsWrittenOff, Debts money.Amount
}

func (t *sportsTotals) addDay(d report.Day) {
	t.Stakes += d.Lines["sportsStakes"]
	t.SettledStakes += d.Lines["sportsSettledStakes"]
	t.Returns += d.Lines["sportsReturns"]
	t.DebtsRaised += d.Lines["sportsDebtsRaised"]
	t.DebtsRecovered += d.Lines["sportsDebtsRecovered"]
	t.DebtsCollected += d.Lines["sportsDebtsCollected"]
	t.DebtsWrittenOff += d.Lines["sportsDebtsWrittenOff"]
	t.OpenStakes, t.Debts = d.Lines["sportsOpenStakes"], d.Lines["sportsDebts"]
}

// addBets adds what the statement should make of a feed whose bets have all settled.
func (sums *totals) addBets(read []bet.FeedItem) {
	amounts, t := map[bet.Kind]money.Amount{}, &sums.Sports
	for _, item := range read {
		if amounts[item.Kind] += item.Amount; item.Kind == bet.Reverse {
			t.DebtsRaised += item.Amount + item.Wallet
		}
	}
	t.Stakes, t.SettledStakes = amounts[bet.Reserve]-amounts[bet.Release], amounts[bet.Capture]
	t.Returns = amounts[bet.Settle] - amounts[bet.Reverse]
	t.DebtsRecovered, t.DebtsCollected, t.DebtsWrittenOff = amounts[bet.Recover], amounts[bet.Collect], amounts[bet.WriteOff]-amounts[bet.Reinstate]
	t.Debts = t.DebtsRaised - t.DebtsRecovered - t.DebtsCollected - t.DebtsWrittenOff
	sums.Bets, sums.Wins = sums.Bets+t.Stakes, sums.Wins+t.Returns+t.DebtsRaised-t.DebtsRecovered
}

func (a *feedReader) checkBetFeed(ctx context.Context) error {
	stored, err := db.All(ctx, a.DB, operationFields, selectOperations+`JOIN bet b ON b.id = o.bet_id WHERE b.merchant_id = ?`, a.merchant.ID)
	if err != nil {
		return err
	}
	for _, v := range compareBetFeed(a.bets.Items, stored) {
		a.violate(v.Rule, "%s %s", a.merchant.Name, v.Detail)
	}
	return nil
}

// compareBetFeed wants each stored operation read once, and those of one bet in their order.
func compareBetFeed(read []bet.FeedItem, stored []storedOperation) []audit.Violation {
	var f findings
	unseen, last := map[string]storedOperation{}, map[bet.ID]int{}
	for _, o := range stored {
		unseen[fmt.Sprint(o.bet, ".", o.Number)] = o
	}
	for _, item := range read {
		if o, known := unseen[item.ID]; !known || o.bet != item.Bet || !sameOperation(o.Operation, item.Operation) || item.Number <= last[item.Bet] {
			f.violate(feedHasEachOnce, "read operation %s twice, out of order, or not as it is stored", item.ID)
		}
		delete(unseen, item.ID)
		last[item.Bet] = item.Number
	}
	for id := range unseen {
		f.violate(feedHasEachOnce, "never read of operation %s", id)
	}
	return f.violations
}
