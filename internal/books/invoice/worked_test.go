package invoice_test

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/invoice"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// It plays what docs/operate/invoices.md tells, and takes the figures that it expects from that page.
func TestWorkedMonthGivesTheInvoiceInTheDocs(t *testing.T) {
	t.Parallel()
	c := newCasino(t, testbed.DSN(t), catalog.NewMerchant{})
	stone, saga, lucky := c.game("stone", testbed.Miser), c.game("saga", testbed.Saga), c.game("lucky", testbed.Lucky)
	c.GiveCurrencies("JPY")
	c.EditTerms(func(t *catalog.Terms) { t.Rebate.Levels = []catalog.RebateLevel{{Rate: 100}} })
	agreed := terms(march, 1200)
	agreed.Bearers = invoice.Costs[invoice.Bearer]{Prizes: invoice.Shared, Gifts: invoice.Merchant, Rebates: invoice.Shared, FreeRounds: invoice.House}
	agreed.FreeRoundsCap = 2000
	c.agree(agreed)

	c.at("02-28 23:59:59")
	ann := c.Admit(saga, 10_000)
	overnight := ann.Spin(100)
	c.at("03-01 00:00:00")
	ann.Finish(overnight)
	ann.CashOut()

	c.at("03-05 12:00:00")
	bob := play(c.Admit(stone, 500_000), 100_000, 100_000, 100_000, 20)
	bob.CashOut()
	eri := play(c.AdmitIn("JPY", saga, 20_000), 200)
	eri.CashOut()

	c.at("03-10 12:00:00")
	cy := play(c.Admit(lucky, 1000), 1000)
	cup := c.AddTournament(tournament.Plan{
		EndsAt: time.Date(2026, 3, 11, 0, 0, 0, 0, time.UTC), Scoring: tournament.Events, EventKind: "goal", Prizes: []tournament.Band{{Places: 1, Amount: 2500}},
	})
	_, err := c.Tournaments().Report(t.Context(), tournament.Event{Tournament: cup, ID: "1", Kind: "goal", Player: cy.Record()})
	require.NoError(t, err)
	c.at("03-11 12:00:00")
	c.Settle(cup)
	_, err = c.Office().Adjust(t.Context(), testbed.Author, "gift", office.Adjustment{Player: cy.ID, Subject: "gift", Amount: 500})
	require.NoError(t, err)
	cy.CashOut()

	c.at("03-15 12:00:00")
	ann.Connect()
	grant := ann.GrantFreeRounds(2, 100)
	ann.Finish(ann.SpinFree(grant))
	ann.Finish(ann.SpinFree(grant))

	c.at("03-20 12:00:00")
	first, second := c.OpenMatch(), c.OpenMatch()
	dee := c.Admit(bet.Game, 4000)
	misjudged := dee.Bet(4000, first.On(testbed.Home))
	first.Settle(first.Result(testbed.Home))
	dee.Bet(5000, second.On(testbed.Home))
	second.Settle(second.Result(testbed.Away))

	c.at("03-31 23:59:59")
	overnight = ann.Next(ann.Spin(1000))
	c.at("04-01 00:00:00")
	ann.Finish(overnight)
	ann.CashOut()

	c.at("04-02 09:00:00")
	closed := c.close(march)
	assert.Equal(t, documented(t, "### March"), figures(t, closed))

	c.at("04-03 12:00:00")
	first.Settle(first.Result(testbed.Away))
	ref, err := c.Bets().Ref(t.Context(), misjudged)
	require.NoError(t, err)
	require.NoError(t, c.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		return (&bet.Clearing{Ref: ref, Kind: bet.Collect, Amount: 5000}).Execute(ctx, tx, testbed.Author)
	}))

	c.at("04-10 12:00:00")
	bob.Connect()
	play(bob, 100_000, 20).CashOut()
	eri.Game = stone
	eri.Connect()
	play(eri, 20_000).CashOut()
	c.agree(terms(may, 1000))

	c.at("05-01 09:00:00")
	assert.Equal(t, documented(t, "### April"), figures(t, c.close(april)))
	assert.Equal(t, figures(t, closed), figures(t, c.preview(march)), "March stays as it was")

	for _, s := range closed.Sections {
		statement, err := c.Follow().Statement(t.Context(), c.Merchant, s.Currency, "2026-03-01", "2026-03-31", report.ForMerchant)
		require.NoError(t, err)
		total := statement.Totals
		assert.Equal(t, []money.Amount{total.Bets, total.Wins, total.JackpotWins, total.Prizes, total.Adjustments, total.Booked.Rebates.Amount},
			[]money.Amount{s.Bets, s.Wins, s.JackpotWins, s.Costs.Prizes, s.Costs.Gifts, s.Costs.Rebates}, s.Currency)
	}
	c.RequireCleanAudit()
}

var (
	gameRow = regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (USD|JPY) \\| (.*) \\| (.*) \\| (.*) \\|$")
	lineRow = regexp.MustCompile("(?m)^\\| `(\\w+)` \\| [^|]* \\| ([^|]*) \\| ([^|]*) \\|$")
)

// documented returns the same from the tables under a heading. Where a cell has a sum, the result ends it.
func documented(t *testing.T, heading string) map[string]string {
	page, err := os.ReadFile("../../../docs/operate/invoices.md")
	require.NoError(t, err)
	_, text, found := strings.Cut(string(page), heading+"\n")
	require.True(t, found, heading)
	text, _, _ = strings.Cut(text, "\n##")

	all := map[string]string{}
	note := func(name, cell string) {
		words := strings.Fields(strings.NewReplacer(",", "", "*", "", "−", "-").Replace(cell))
		if amount := words[len(words)-1]; strings.Trim(amount, "0.") != "" {
			all[name] = amount
		}
	}
	for _, row := range gameRow.FindAllStringSubmatch(text, -1) {
		for i, line := range []string{" game_bets ", " game_wins ", " game_revenue "} {
			note(row[2]+line+row[1], row[3+i])
		}
	}
	for _, row := range lineRow.FindAllStringSubmatch(text, -1) {
		note("USD "+row[1], row[2])
		note("JPY "+row[1], row[3])
	}
	return all
}
