package report_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestFreeRoundsAreInTheStatementAndTheFeedButNotInMeasuredRTP(t *testing.T) {
	t.Parallel()
	dsn, midnight := testbed.DSN(t), time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	f := fixture.New(t, testbed.Open(t, dsn))
	f.At(dsn, midnight.Add(-time.Minute))
	p := f.Admit(f.Game(testbed.Saga), 1000)
	grant := p.GrantFreeRounds(2, 100)
	p.Finish(p.Spin(20))
	p.Finish(p.SpinFree(grant))
	overnight := p.Next(p.SpinFree(grant))
	f.At(dsn, midnight)
	p.Finish(overnight)
	f.RequireCleanAudit()
	reports := f.Follow()
	f.RequireCleanAudit()

	s, err := reports.Statement(t.Context(), f.Merchant, "", "2026-03-01", "2026-03-02", report.ForMerchant)
	require.NoError(t, err)
	first, second := s.Days[0], s.Days[1]
	assert.Equal(t, report.FreeRounds{Count: 1, Bets: 100, Wins: 1200}, first.FreeRounds)
	assert.Equal(t, report.FreeRounds{Count: 1, Bets: 100, Wins: 1000}, second.FreeRounds)
	assert.Equal(t, report.FreeRounds{Count: 2, Bets: 200, Wins: 2200}, s.Totals.FreeRounds)
	assert.Equal(t, report.OpenRounds{Count: 1}, first.OpenRounds)
	assert.Equal(t, []money.Amount{20, 1420, 0, 1000, p.Balance()}, []money.Amount{first.Bets, first.Wins, second.Bets, second.Wins, second.Closing})
	var csv strings.Builder
	require.NoError(t, s.WriteCSV(&csv))
	assert.Regexp(t, `,free_rounds,free_round_bets,free_round_wins.*\n.*,1,100,1200`, csv.String())

	feed, err := reports.Rounds(t.Context(), f.Merchant, 0, 10)
	require.NoError(t, err)
	require.Len(t, feed.Items, 3)
	paid, free := feed.Items[0], feed.Items[1]
	assert.Equal(t, []any{money.Amount(20), ""}, []any{paid.Cost, paid.GrantKey})
	assert.Equal(t, []any{money.Amount(100), money.Amount(0), money.Amount(1100), grant.ID, grant.Key}, []any{free.Bet, free.Cost, free.Win, free.Grant, free.GrantKey})
	assert.Equal(t, "1 20 220", testbed.Get[string](t, f.DB, `SELECT CONCAT_WS(' ', SUM(rounds), SUM(bet), SUM(win)) FROM play_hour`))

	testbed.Exec(t, f.DB, `UPDATE round SET cost = NULL WHERE id = ?`, paid.ID) // As an earlier release stored it.
	feed, err = reports.Rounds(t.Context(), f.Merchant, 0, 1)
	require.NoError(t, err)
	assert.Equal(t, paid, feed.Items[0])
}
