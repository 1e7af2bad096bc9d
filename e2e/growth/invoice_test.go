package growth_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func closeMonths(t *testing.T, w *world) {
	today := time.Now().UTC()
	revenue, err := w.reports.Revenue(t.Context(), w.Merchant, today.AddDate(0, 0, -30).Format(time.DateOnly), today.Format(time.DateOnly))
	require.NoError(t, err)
	require.NotEmpty(t, revenue.Currencies[0].Games)
	finds(w.reports.Activity(t.Context()))(t)

	is, thisMonth := invoice.Invoices{Reports: w.reports}, invoice.MonthOf(today)
	first, newcomer := thisMonth.Add(-3), fixture.New(t, w.DB).Merchant
	terms := invoice.Terms{FreeRoundsCap: 1000, Bearers: invoice.Costs[invoice.Bearer]{Prizes: invoice.House, Gifts: invoice.House, Rebates: invoice.House, FreeRounds: invoice.House}}
	testbed.Exec(t, w.DB, `UPDATE merchant SET created_at = '2020-01-01' WHERE id IN (?, ?)`, w.Merchant, newcomer)
	require.NoError(t, is.SetTerms(t.Context(), testbed.Author, w.Merchant, invoice.DatedTerms{From: first, Terms: terms}))
	_, err = is.Preview(t.Context(), w.Merchant, thisMonth)
	require.NoError(t, err)

	// A month is closed only once, and this runs twice.
	require.NoError(t, is.SetTerms(t.Context(), testbed.Author, newcomer, invoice.DatedTerms{From: first, Terms: terms}))
	_, err = is.Close(t.Context(), testbed.Author, newcomer, first, "")
	require.NoError(t, err)
	_, err = is.Correct(t.Context(), testbed.Author, "key", newcomer, invoice.Correction{Corrects: first, Currency: testbed.Currency, Amount: 1, Note: "A typo"})
	require.NoError(t, err)
	billing, err := is.Billing(t.Context(), newcomer)
	finds(billing.Invoices, err)(t)
	settlement, err := is.Settlement(t.Context(), first)
	finds(settlement.Invoices, err)(t)
}
