package audit_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// closeMonths invoices the merchant of holdCompetitions, whose players won, for that month and the two after it.
func closeMonths(t *testing.T, f *fixture.Fixture) {
	owner := testbed.Get[ids.Merchant](t, f.DB, `SELECT MIN(merchant_id) FROM tournament`)
	first := invoice.MonthOf(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
	testbed.Exec(t, f.DB, `UPDATE merchant SET created_at = '2020-01-01' WHERE id = ?`, owner)
	is := invoice.Invoices{Reports: f.Follow()}
	bearers := invoice.Costs[invoice.Bearer]{Prizes: invoice.House, Gifts: invoice.Shared, Rebates: invoice.Shared, FreeRounds: invoice.Merchant}
	require.NoError(t, is.SetTerms(t.Context(), testbed.Author, owner, invoice.DatedTerms{From: first, Terms: invoice.Terms{RevenueShare: 1000, Bearers: bearers}}))
	for i := range 3 {
		_, err := is.Close(t.Context(), testbed.Author, owner, first.Add(i), "")
		require.NoError(t, err)
	}
}

func setInInvoice(field, value string) string {
	return `UPDATE invoice SET document = JSON_SET(document, '$.` + field + `', ` + value + `) WHERE month = '2020-01-01'`
}

var invoiceCorruptions = map[string][]corruption{
	"revenue_matches_ledger": {
		{`UPDATE game_day SET amount = amount + 1 WHERE subject_code = 202`, "off by 1 under subject 202"},
		{`UPDATE game_day SET game_id = 'other' WHERE subject_code = 202`, "from other in USD"},
		{`UPDATE game_day SET currency = 'EUR' WHERE subject_code = 202`, "in EUR for"},
	},
	"jackpot_totals_match_rounds": {
		{`UPDATE jackpot_day SET contribution = contribution + 1`, "differ from its rounds"},
		{`UPDATE jackpot_day SET drawn = 0`, "differ from its rounds"},
		{`UPDATE jackpot_day SET reseed = 0`, "differ from its rounds"},
	},
	"invoice_matches_statement": {
		{`UPDATE ledger_day SET amount = amount - 1 WHERE subject_code = -201`, "for 2020-01 has other entries in USD"},
		{setInInvoice("sections[0].costs.prizes", "1"), "has other entries"},
		{setInInvoice("sections[0].costs.rebates", "1"), "has other rebates"},
		{setInInvoice("sections[0].debtsCollected", "1"), "has other rebates"},
		{setInInvoice("sections[0].jackpotContributions", "1"), "has other rebates"},
		{setInInvoice("sections", "JSON_ARRAY()"), "for 2020-01 leaves out USD"},
	},
	"invoice_adds_up": {
		{setInInvoice("sections[0].due", "1"), "for 2020-01 does not add up in USD"},
		{setInInvoice("sections[0].games[0].revenue", "1"), "does not add up"},
		{setInInvoice("sections[0].freeRoundsOverCap", "1"), "does not add up"},
		{setInInvoice("terms.bearers.prizes", "'shared'"), "does not add up"},
		{`INSERT INTO invoice_correction SELECT merchant_id, month, 1, month, '2019-12-01', 'USD', 1, 'x' FROM invoice`, "does not add up"},
		{setInInvoice("sections[0].lossCarriedForward", "1"), "another loss in USD into 2020-02"},
	},
	"invoice_was_closed_in_turn": {
		{`UPDATE merchant SET test = TRUE`, "is that of a test merchant"},
		{setInInvoice("terms.revenueShare", "1"), "not under the terms of its month"},
		{`DELETE FROM invoice WHERE month = '2020-02-01'`, "leave out a month"},
		{`DELETE FROM invoice WHERE month = '2020-03-01'`, "in 2020-03"},
		{setInInvoice("digest", "'x'"), "the audit log differ"},
	},
}
