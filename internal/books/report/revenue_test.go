package report_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/schema"
)

func noon(day int) time.Time { return time.Date(2026, 3, day, 12, 0, 0, 0, time.UTC) }

func TestRevenueAndTotalsAgreeWithTheDaysAndHoldNoUnpaidWin(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	f := fixture.New(t, testbed.Open(t, dsn))
	f.GiveCurrencies("JPY")
	saga := f.Game(testbed.Saga)
	f.At(dsn, noon(1))
	player, punter, match := f.Admit(saga, 1000), f.Admit(bet.Game, 100), f.OpenMatch()
	player.Finish(player.Spin(100))
	f.At(dsn, noon(2))
	match.KeepAlive(t, f.DB)
	punter.Bet(20, match.On(testbed.Home))
	punter.Bet(7, f.OpenMatch().On(testbed.Home))
	player.Finish(player.Spin(20))
	f.At(dsn, noon(3))
	match.Settle(match.Result(testbed.Home))
	player.Next(player.Spin(200)) // Of its 2200, 200 are paid.
	f.AdmitIn("JPY", saga, 40).Spin(40)

	reports := f.Follow()
	revenue, err := reports.Revenue(t.Context(), f.Merchant, "2026-03-02", "2026-03-03")
	require.NoError(t, err)
	yen := report.Takings{Bets: 40, Revenue: 40}
	assert.Equal(t, []report.CurrencyRevenue{
		{Currency: "USD", Decimals: 2, Takings: report.Takings{Bets: 247, Wins: 480, Revenue: -233}, Games: []report.GameRevenue{
			{Product: report.Slots, Game: saga, Takings: report.Takings{Bets: 220, Wins: 420, Revenue: -200}},
			{Product: report.Sports, Game: bet.Game, Takings: report.Takings{Bets: 27, Wins: 60, Revenue: -33}},
		}},
		{Currency: "JPY", Takings: yen, Games: []report.GameRevenue{{Product: report.Slots, Game: saga, Takings: yen}}},
	}, revenue.Currencies)
	assert.False(t, revenue.Final)

	statement, err := reports.Statement(t.Context(), f.Merchant, "", "2026-03-02", "2026-03-09", report.ForMerchant)
	require.NoError(t, err)
	totals := *statement.Totals
	assert.Subset(t, totals.Lines, map[string]money.Amount{"sportsStakes": 27, "sportsReturns": 60, "sportsOpenStakes": 7})
	totals.Lines = nil
	assert.Equal(t, report.Day{
		Date: "2026-03-03", Opening: 2100, Bets: 247, Wins: 480, Closing: 2333, OpenRounds: report.OpenRounds{Count: 1, Bets: 200},
	}, totals)

	statement, err = reports.Statement(t.Context(), f.Merchant, "", "2026-03-01", "2026-03-02", report.ForMerchant)
	require.NoError(t, err)
	assert.Equal(t, report.Total{Count: 2, Amount: 1100}, statement.Totals.Booked.Deposits)
	assert.True(t, statement.Totals.Final)
	statement, err = reports.Statement(t.Context(), f.Merchant, "", "2026-03-04", "2026-03-09", report.ForMerchant)
	require.NoError(t, err)
	assert.Nil(t, statement.Totals)
}

func TestMigrationFillsTheRollupsWithAllThatWasFollowed(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	p.Finish(p.Spin(100))
	f.Follow()
	p.Finish(p.Spin(200)) // This waits in the outbox.

	testbed.Exec(t, f.DB, `DROP TABLE game_day, jackpot_day`)
	for range 2 {
		testbed.Exec(t, f.DB, `DELETE FROM goose_db_version WHERE version_id >= 21`)
		require.NoError(t, schema.Migrate(t.Context(), f.DB.DB))
		assert.Equal(t, -100, testbed.Get[int](t, f.DB, `SELECT SUM(amount) FROM game_day WHERE subject_code = -201`))
	}
	f.Follow()
	f.RequireCleanAudit()
}

func TestActivityIsLivePlayByCurrencyAndDay(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	one, two := fixture.New(t, testbed.Open(t, dsn)), fixture.New(t, testbed.Open(t, dsn))
	staging := fixture.NewWith(t, testbed.Open(t, dsn), catalog.NewMerchant{Test: true})
	two.GiveCurrencies("JPY", "KWD")
	saga := one.Game(testbed.Saga)
	play := func(f *fixture.Fixture, day int, currency string, bet money.Amount) *fixture.Player {
		f.At(dsn, noon(day))
		p := f.AdmitIn(currency, saga, bet)
		p.Finish(p.Spin(bet))
		return p
	}
	play(one, 1, "", 1000).CashOut()
	play(one, 2, "", 500).CashOut()
	play(one, 9, "", 100)
	play(staging, 9, "", 1000)
	play(two, 9, "JPY", 40)
	testbed.Exec(t, two.DB, `UPDATE session SET missing_since = NOW() WHERE uid = ?`, play(two, 9, "", 20).ID)

	all, err := two.Follow().Activity(t.Context())
	require.NoError(t, err)
	require.Len(t, all, 2)
	dollars, yen := all[0], all[1]
	assert.Equal(t, []any{"USD", 1, "JPY", 1}, []any{dollars.Currency, dollars.Online, yen.Currency, yen.Online})
	require.Len(t, dollars.Days, 8)
	assert.Equal(t, []report.DayTakings{
		{Date: "2026-03-02", Takings: report.Takings{Bets: 500, Wins: 5500, Revenue: -5000}},
		{Date: "2026-03-03"},
		{Date: "2026-03-09", Takings: report.Takings{Bets: 120, Wins: 1320, Revenue: -1200}},
		{Date: "2026-03-09", Takings: report.Takings{Bets: 40, Wins: 440, Revenue: -400}},
	}, []report.DayTakings{dollars.Days[0], dollars.Days[1], dollars.Days[7], yen.Days[7]})
}
