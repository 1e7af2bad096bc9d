package bet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
)

func TestAStatementCarriesOpenStakesAndDebtsOverMidnightAndBalances(t *testing.T) {
	dsn := testbed.DSN(t)
	b := bookOn(t, testbed.Open(t, dsn))
	on := func(day int) { b.At(dsn, time.Date(2026, 3, day, 12, 0, 0, 0, time.UTC)) }
	p, other := b.admit(100), b.OpenMatch()
	testbed.Exec(t, b.DB, `UPDATE wallet_log SET created_at = '2026-03-01'; UPDATE outbox SET events = JSON_SET(events, '$[0].day', '2026-03-01') WHERE topic = 'entries'`)
	on(1)
	id := p.Bet(20, b.match.On(home))
	p.Bet(5, other.On(home))
	on(2)
	b.match.Settle(b.match.Result(home))
	p.Bet(100, other.On(away))
	on(3)
	b.match.Settle(b.match.Result(away))
	b.clear(id, bet.Collect, 10)
	b.clear(id, bet.WriteOff, 4)
	on(4)

	statement, err := b.Follow().Statement(t.Context(), b.Merchant, "", "2026-03-02", "2026-03-04", report.ForMerchant)
	require.NoError(t, err)
	type lines = map[string]money.Amount
	for i, want := range []struct {
		bets, wins, closing money.Amount
		lines
	}{
		{100, 60, 35, lines{"sportsStakes": 100, "sportsSettledStakes": 20, "sportsOpenStakes": 105, "sportsReturns": 60}},
		{0, -35, 0, lines{"sportsOpenStakes": 105, "sportsReturns": -60, "sportsDebtsRaised": 25, "sportsDebtsCollected": 10, "sportsDebtsWrittenOff": 4, "sportsDebts": 11}},
		{0, 0, 0, lines{"sportsOpenStakes": 105, "sportsDebts": 11}},
	} {
		d := statement.Days[i]
		assert.Equal(t, []money.Amount{want.bets, want.wins, want.closing}, []money.Amount{d.Bets, d.Wins, d.Closing}, d.Date)
		for field, amount := range d.Lines {
			assert.Equal(t, want.lines[field], amount, d.Date, field)
		}
		assert.Subset(t, d.Lines, want.lines)
	}
	var csv strings.Builder
	require.NoError(t, statement.WriteCSV(&csv))
	assert.Contains(t, csv.String(), "rebates_in_flight_amount,sports_stakes,", "no released column moves")
	b.RequireCleanAudit()
}

func TestAMerchantsFeedHasEachOperationOnceInOrderAndNobodyElses(t *testing.T) {
	b, neighbour := newBook(t), newBook(t)
	neighbour.admit(20).Bet(20, b.match.On(home))
	_, id := b.debtor(b.match)
	b.Follow()
	var seen []string
	for cursor, more := int64(0), true; more; {
		feed, err := b.Bets().Feed(t.Context(), b.Merchant, cursor, 3)
		require.NoError(t, err)
		for _, item := range feed.Items {
			assert.Equal(t, fmt.Sprint(id, ".", len(seen)+1), item.ID)
			assert.Equal(t, item.Kind == bet.Capture, item.Terms != nil)
			seen = append(seen, fmt.Sprintf("%s %d %d %d", item.Kind, item.Amount, item.Wallet, item.Debt))
		}
		cursor, more = feed.Cursor, feed.More
	}
	assert.Equal(t, []string{"reserve 20 -20 0", "capture 20 0 0", "settle 60 60 0", "reverse 60 0 60"}, seen)
	b.RequireCleanAudit()
}
