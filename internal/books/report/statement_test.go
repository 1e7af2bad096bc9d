package report_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestStatementBalancesAndShowsWhatWasUnderWayAtMidnight(t *testing.T) {
	t.Parallel()
	dsn, midnight := testbed.DSN(t), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	f, other := fixture.New(t, testbed.Open(t, dsn)), fixture.New(t, testbed.Open(t, dsn))
	f.EditTerms(func(terms *catalog.Terms) { terms.Rebate.Levels = []catalog.RebateLevel{{Rate: 100}} })
	saga, lucky := f.Game(testbed.Saga), f.GameWith(testbed.Lucky, catalog.GameOptions{Mode: catalog.Fixed, JackpotSeed: new(money.Amount(500))})
	statement := func(reader report.Reader) []report.Day {
		s, err := f.Follow().Statement(t.Context(), f.Merchant, "", "2026-02-28", "2026-03-31", reader)
		require.NoError(t, err)
		return s.Days
	}

	f.At(dsn, midnight.Add(-time.Microsecond))
	other.At(dsn, midnight.Add(-time.Microsecond))
	other.Admit(saga, 7777).Spin(100)
	playing, winner := f.Admit(saga, 1000), f.Admit(lucky, 2000)
	open := playing.Next(playing.Spin(100))
	winner.Finish(winner.Spin(1000))
	f.Wallet.Fail(merchant.Credit, fixture.LoseRequest)
	stuck, err := f.Cashier.Drain(t.Context(), winner.Close())
	require.NoError(t, err)
	f.Attempt(*stuck.Transfer)
	pending := f.Launch(saga, 300).Arrive()
	_, err = f.Office().Adjust(t.Context(), testbed.Author, "key", office.Adjustment{Player: playing.ID, Subject: "adjustment", Amount: -40})
	require.NoError(t, err)

	lines := map[string]money.Amount{"tournamentPrizes": 0, "boardRewards": 0, "drawAwards": 0}
	for _, line := range f.Bets().Feature().StatementLines {
		lines[line.Field] = 0
	}
	first := report.Day{
		Date: "2026-02-28", In: 3000, Out: 2512, Bets: 1100, Wins: 1612, Adjustments: -40, Closing: 960,
		JackpotContributions: 12, JackpotWins: 512, Lines: lines,
		Booked: report.Transfers{Deposits: report.Total{Count: 2, Amount: 3000}},
		InFlight: report.Transfers{
			Deposits: report.Total{Count: 1}, Cashouts: report.Total{Count: 1, Amount: 2512}, Rebates: report.Total{Count: 1, Amount: 10},
		},
		OpenRounds: report.OpenRounds{Count: 1, Bets: 100, UnpaidWins: new(money.Amount(1000))},
	}
	assert.Equal(t, []report.Day{first}, statement(report.ForStaff))
	assert.Equal(t, first.Closing, playing.Balance()+winner.Balance())

	f.At(dsn, midnight)
	f.Wallet.Fail(merchant.Credit, fixture.NoFault)
	for _, transfer := range append(stuck.Transfers(), pending) {
		f.Attempt(transfer)
	}
	playing.Finish(open)
	playing.CashOut()
	f.At(dsn, midnight.Add(time.Hour))
	unfollowed, err := report.Reports{DB: f.DB, Catalog: f.Catalog, Lines: f.Features().Joined.StatementLines}.Statement(t.Context(), f.Merchant, "", "2026-02-28", "2026-02-28", report.ForStaff)
	require.NoError(t, err)
	assert.Equal(t, []report.Day{first}, unfollowed.Days, "it is not final while events from around midnight are in the outbox")

	first.Final = true
	assert.Equal(t, []report.Day{first, {
		Date: "2026-03-01", Opening: 960, In: 300, Out: 1960, Wins: 1000, Closing: 300, Lines: lines,
		Booked: report.Transfers{
			Deposits: report.Total{Count: 1, Amount: 300}, Cashouts: report.Total{Count: 2, Amount: 4472}, Rebates: report.Total{Count: 2, Amount: 11},
		},
		OpenRounds: report.OpenRounds{UnpaidWins: new(money.Amount)},
	}}, statement(report.ForStaff), "a past day stays as it was")
	assert.Equal(t, report.OpenRounds{Count: 1, Bets: 100}, statement(report.ForMerchant)[0].OpenRounds)
	f.RequireCleanAudit()
}

func TestLargestBalancesDoNotStopTheFollower(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Blank), money.Max)
	f.Follow()
	testbed.Exec(t, f.DB, `UPDATE ledger_day SET amount = amount * 2000`)
	p.CashOut()
	p.Connect()
	f.Follow()
	assert.Equal(t, "18023405708736722991", testbed.Get[string](t, f.DB, `SELECT amount FROM ledger_day WHERE subject_code = 101`))
}

func TestCSVKeepsNamesFromRunningAsFormulas(t *testing.T) {
	for name, want := range map[string]string{
		`Lucky, "the" Casino`: `Lucky, "the" Casino`,
		"A-1 +":               "A-1 +",
		"=1+1":                "'=1+1",
		" \t@SUM(A1)":         " \t'@SUM(A1)",
		"x;-2\n+3":            "x;'-2\n'+3",
	} {
		var file strings.Builder
		require.NoError(t, report.Statement{Name: name, Days: []report.Day{{Adjustments: -5}}}.WriteCSV(&file))
		rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{"merchant", want, "adjustments", "-5"}, []string{rows[0][1], rows[1][1], rows[0][10], rows[1][10]})
	}
}

func TestSubjectGoesWhereItsCategorySaysAndAnUnknownOneIsAnError(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	const date = "2026-02-28"
	statement := func() (report.Statement, error) {
		return f.Follow().Statement(t.Context(), f.Merchant, "", date, date, report.ForStaff)
	}
	testbed.Exec(t, f.DB, `INSERT INTO ledger_day (merchant_id, currency, day, subject_code, amount) VALUES (?, 'USD', ?, 150, 70)`, f.Merchant, date)
	_, err := statement()
	require.ErrorContains(t, err, "no place for subject 150")

	testbed.Exec(t, f.DB, `INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES (150, 'raffle', 'payment', FALSE, TRUE, 'prize')`)
	got, err := statement()
	require.NoError(t, err)
	assert.Equal(t, []money.Amount{70, 0, 70}, []money.Amount{got.Days[0].Prizes, got.Days[0].Adjustments, got.Days[0].Closing})
}
