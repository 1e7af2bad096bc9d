package invoice_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMonthClosesOnlyOnceItIsFinalAndInItsTurn(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	refused := func(month invoice.Month, why string) {
		t.Helper()
		_, err := c.tryClose(month)
		assert.ErrorContains(t, err, why)
	}
	c.at("03-31 23:59:59")
	refused(february, "no billing terms")
	c.agree(terms(march, 1000))
	refused(february, "terms begin with 2026-03")
	refused(march, "2026-03 is not over")
	refused(april, "2026-04 has not begun")
	assert.Equal(t, "2026-03 is not over", c.preview(march).Obstacle)
	c.at("04-01 00:00:30")
	refused(march, "still being counted")

	c.at("03-31 23:59:59")
	play(c.Admit(c.game("blank", testbed.Blank), 1000), 1000)
	c.at("05-02 00:00:00")
	unfollowed := invoice.Invoices{Reports: report.Reports{DB: c.DB, Catalog: c.Catalog}}
	_, err := unfollowed.Close(t.Context(), testbed.Author, c.Merchant, march, "")
	require.ErrorContains(t, err, "still being counted", "its last bet waits in the outbox")
	refused(april, "2026-03 must be closed first")
	_, err = c.invoices().Closed(t.Context(), c.Merchant, march)
	require.ErrorContains(t, err, "has not been closed")

	assert.Empty(t, c.preview(march).Obstacle)
	assert.EqualValues(t, 100, c.close(march).Sections[0].Due)
	c.close(april)
	billing, err := c.invoices().Billing(t.Context(), c.Merchant)
	require.NoError(t, err)
	assert.Equal(t, []invoice.Month{may}, billing.Open)
	require.Len(t, billing.Invoices, 2)
	assert.Equal(t, []invoice.Due{{Currency: "USD", Decimals: 2, Due: 100}}, billing.Invoices[1].Sections)
	c.RequireCleanAudit()
}

func TestMonthDoesNotCloseAheadOfABetWhoseCommitWaitsForAReplica(t *testing.T) {
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	c.at("03-31 23:59:59")
	c.agree(terms(march, 1000))
	p := c.Admit(c.game("blank", testbed.Blank), 2000)
	play(p, 1000) // A first spin reserves round ids, in a commit of its own.
	later := c.invoices()
	later.Reports.DB = testbed.Open(t, testbed.WithClock(t, c.dsn, time.Date(2026, 4, 2, 0, 0, 0, 0, time.UTC)))
	testbed.BehindHeldCommit(t, c.DB, func() { p.Spin(1000) }, func() {
		_, err := later.Close(t.Context(), testbed.Author, c.Merchant, march, "")
		assert.ErrorContains(t, err, "still being counted")
	})
}

func TestInvoiceIsWhatWasPreviewedAndNeverChanges(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	play(c.Admit(c.game("blank", testbed.Blank), 1000), 1000)
	c.agree(terms(february, 1000))
	c.at("03-02 00:00:00")
	stale := c.preview(february)
	c.agree(terms(february, 2000))
	is := c.invoices()
	_, err := is.Close(t.Context(), testbed.Author, c.Merchant, february, stale.Digest)
	require.ErrorContains(t, err, "has changed since that preview")

	seen := c.preview(february)
	testbed.Race(8, func(int) {
		v, err := is.Close(t.Context(), testbed.Author, c.Merchant, february, seen.Digest)
		assert.NoError(t, err)
		assert.Equal(t, seen.Digest, v.Digest)
	})
	assert.Equal(t, 1, testbed.Get[int](t, c.DB, `SELECT COUNT(*) FROM audit_log WHERE action = ?`, invoice.ActionClosed))
	closed := c.preview(february)
	assert.Equal(t, figures(t, seen), figures(t, closed))
	assert.EqualValues(t, 200, closed.Sections[0].Due)

	c.at("03-03 00:00:00")
	require.ErrorContains(t, c.invoices().SetTerms(t.Context(), testbed.Author, c.Merchant, terms(february, 1)), "2026-02 is closed")
	require.ErrorContains(t, c.invoices().WithdrawTerms(t.Context(), testbed.Author, c.Merchant, february), "2026-02 is closed")
	c.GiveCurrencies("JPY")
	testbed.Exec(t, c.DB, `UPDATE merchant SET name = 'Renamed'`)
	assert.Equal(t, closed, c.close(february))
	c.RequireCleanAudit()
}

func TestTermsApplyToWholeMonthsFromTheOneThatTheyName(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	c.at("05-15 00:00:00")
	shares := func() (all []money.Rate) {
		for _, month := range []invoice.Month{march, april, may} {
			all = append(all, c.preview(month).Terms.RevenueShare)
		}
		return all
	}
	c.agree(terms(may, 3))
	c.agree(terms(february, 1))
	c.agree(terms(april, 2))
	assert.Equal(t, []money.Rate{1, 2, 3}, shares())
	for range 2 {
		require.NoError(t, c.invoices().WithdrawTerms(t.Context(), testbed.Author, c.Merchant, april))
		c.agree(terms(may, 4))
	}
	assert.Equal(t, []money.Rate{1, 1, 4}, shares())
	assert.Equal(t, 5, testbed.Get[int](t, c.DB, `SELECT COUNT(*) FROM audit_log WHERE action LIKE 'billing.%'`), "a repeat changes nothing")

	uncapped := terms(may, 1)
	uncapped.Bearers.FreeRounds = invoice.Shared
	for why, bad := range map[string]invoice.DatedTerms{
		"freeRoundsCap must be":    uncapped,
		"revenueShare must be":     terms(may, money.Whole+1),
		"bearers.prizes must be":   {From: may},
		"was added in 2026-02":     terms(february.Add(-1), 1),
		"in 2027-05 at the latest": terms(may.Add(13), 1),
	} {
		assert.ErrorContains(t, c.invoices().SetTerms(t.Context(), testbed.Author, c.Merchant, bad), why)
	}
}

func TestMerchantBearsTheFreeRoundsThatItGivesBeyondTheCap(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	winner := c.Admit(c.game("saga", testbed.Saga), 100)
	winner.Finish(winner.SpinFree(winner.GrantFreeRounds(1, 100))) // It wins 1100.
	c.at("03-02 00:00:00")
	bear := func(month invoice.Month, bearer invoice.Bearer) []money.Amount {
		agreed := terms(month, 1000)
		agreed.Bearers.FreeRounds, agreed.FreeRoundsCap = bearer, 2000
		c.agree(agreed)
		s := c.preview(month).Sections[0]
		return []money.Amount{s.FreeRoundsOverCap, s.Due}
	}
	assert.Equal(t, []money.Amount{1100, 0}, bear(february, invoice.House), "with no revenue, the house owes nothing")
	c.close(february)

	winner.Finish(winner.SpinFree(winner.GrantFreeRounds(1, 100)))
	play(c.Admit(c.game("blank", testbed.Blank), 1000), 1000)
	c.at("04-02 00:00:00")
	assert.Equal(t, []money.Amount{0, 100}, bear(march, invoice.Merchant))
	assert.Equal(t, []money.Amount{900, 80}, bear(march, invoice.Shared))
	assert.Equal(t, []money.Amount{900, -100}, bear(march, invoice.House))
	c.close(march)
	c.RequireCleanAudit()
}

func TestLossIsCarriedThroughMonthsThatAreStillOpen(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	c.agree(terms(february, 5000))
	play(c.Admit(c.game("saga", testbed.Saga), 100), 100)
	c.at("03-15 00:00:00")
	loser := play(c.Admit(c.game("blank", testbed.Blank), 2000), 100)
	c.at("04-15 00:00:00")
	play(loser, 1000)

	s := c.preview(april).Sections[0]
	assert.Equal(t, []money.Amount{900, 100, 0, 50}, []money.Amount{s.LossBroughtForward, s.NetRevenue, s.LossCarriedForward, s.Due})
	assert.Zero(t, c.close(february).Sections[0].Due)
	assert.Equal(t, s, c.preview(april).Sections[0])
}

func TestShareOfTheLargestRevenueIsExact(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	c.agree(terms(february, 9999))
	testbed.Exec(t, c.DB, `INSERT INTO game_day VALUES (?, 'USD', '2026-02-01', 'big', -201, ?)`, c.Merchant, -money.Max)
	assert.Equal(t, "90062985348155.16", figures(t, c.preview(february))["USD share"])
}

func TestCorrectionGoesOnceOnTheNextInvoice(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	c.GiveCurrencies("KWD")
	c.agree(terms(february, 1000))
	c.at("05-02 00:00:00")
	correct := func(key string, correction invoice.Correction) (invoice.Month, error) {
		return c.invoices().Correct(t.Context(), testbed.Author, key, c.Merchant, correction)
	}
	credit := invoice.Correction{Corrects: february, Currency: "KWD", Amount: -1005, Note: "8%;=1+1"}
	_, err := correct("key", credit)
	require.ErrorContains(t, err, "has not been closed")
	c.close(february)
	c.close(march)

	on, err := correct("key", credit)
	require.NoError(t, err)
	assert.Equal(t, april, on)
	c.EditTerms(func(t *catalog.Terms) { t.OtherCurrencies = nil })
	var file strings.Builder
	require.NoError(t, c.close(april).WriteCSV(&file))
	assert.Contains(t, file.String(), "invoice,status,merchant,month,line,about,currency,decimals,amount_in_minor_units,amount_in_major_units\r\n")
	assert.Contains(t, file.String(), ",2026-04,correction,2026-02: 8%;'=1+1,KWD,3,-1005,-1.005\r\n")
	assert.Contains(t, file.String(), ",due,,KWD,3,-1005,-1.005\r\n")
	assert.Contains(t, file.String(), ",due,,USD,2,0,0.00\r\n")

	on, err = correct("key", credit)
	require.NoError(t, err)
	assert.Equal(t, april, on, "a repeat, even after that invoice was closed, adds nothing")
	assert.Empty(t, figures(t, c.preview(may)))

	for why, bad := range map[string]invoice.Correction{
		"amount cannot be 0":   {Corrects: march, Currency: "USD", Note: "x"},
		"note must":            {Corrects: march, Currency: "USD", Amount: 1, Note: " "},
		`has nothing in "EUR"`: {Corrects: march, Currency: "EUR", Amount: 1, Note: "x"},
	} {
		_, err := correct("new", bad)
		assert.ErrorContains(t, err, why)
	}
	credit.Amount--
	_, err = correct("key", credit)
	require.ErrorContains(t, err, "another correction")
	c.RequireCleanAudit()
}

func TestJackpotSettlementAddsUpToThePoolsAndLeavesTestMerchantsOut(t *testing.T) {
	t.Parallel()
	dsn := testbed.DSN(t)
	payer, winner, staging := newCasino(t, dsn, catalog.NewMerchant{}), newCasino(t, dsn, catalog.NewMerchant{}), newCasino(t, dsn, catalog.NewMerchant{Test: true})
	stone, lucky := payer.game("stone", testbed.Miser), payer.game("lucky", testbed.Lucky)
	pools := func() money.SubUnits {
		return testbed.Get[money.SubUnits](t, payer.DB, `SELECT SUM(amount) FROM jackpot_pool WHERE owner = 0`)
	}
	payer.agree(terms(february, 0))
	winner.agree(terms(february, 0))
	require.ErrorContains(t, staging.invoices().SetTerms(t.Context(), testbed.Author, staging.Merchant, terms(february, 1)), "never invoiced")

	opening := pools()
	loser := play(payer.Admit(stone, 10_000), 1000, 20)
	play(staging.Admit(lucky, 1000), 1000)
	lucker := play(winner.Admit(lucky, 1000), 1000)
	unrevealed := lucker.Spin(100)
	between := pools()
	payer.at("03-02 00:00:00")
	winner.at("03-02 00:00:00")
	play(loser, 20)
	lucker.Finish(unrevealed)
	payer.at("04-02 00:00:00")
	winner.at("04-02 00:00:00")

	for _, want := range []struct {
		month         invoice.Month
		growth        money.SubUnits
		payer, winner money.Amount
		seed, unpaid  money.Amount
	}{
		{february, between - opening, 12, 13 - 5012, 5500, 500},
		{march, pools() - between, 1, -500, 0, -500}, // 12.75 and 0.25 have made a whole unit.
	} {
		assert.Equal(t, want.payer, payer.close(want.month).Sections[0].Due)
		s, err := payer.invoices().Settlement(t.Context(), want.month)
		require.NoError(t, err)
		assert.Len(t, s.Invoices, 1)
		assert.Equal(t, winner.Merchant, s.Open[0])
		assert.Equal(t, want.winner, winner.close(want.month).Sections[0].Due)

		require.Len(t, s.Jackpots, 1)
		j := s.Jackpots[0]
		assert.Len(t, j.Merchants, 2)
		assert.Equal(t, []money.Amount{want.payer + want.winner, want.seed, want.unpaid}, []money.Amount{j.Contributions - j.Wins, j.SeedMoney, j.Unpaid})
		assert.Equal(t, want.growth, j.Growth.SubUnits()+j.Fractions)
	}
	staging.at("04-02 00:00:00")
	_, err := staging.tryClose(february)
	require.ErrorContains(t, err, "never invoiced")
	_, err = staging.invoices().Preview(t.Context(), staging.Merchant, february)
	require.ErrorContains(t, err, "never invoiced")
	payer.RequireCleanAudit()
}
