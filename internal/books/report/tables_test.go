package report_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestTableDriftsOnlyBeyondWhatChanceExplains(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.StatedGame(), 1000)
	f.Configure(p.Game, func(c *catalog.Config) { c.Target = 9900 })
	p.Finish(p.Spin(100))
	reports := f.Follow()
	play := func(merchant ids.Merchant) report.Play {
		play, err := reports.Play(t.Context(), report.GameCurrency{Game: p.Game, Currency: testbed.Currency}, merchant, time.Hour)
		require.NoError(t, err)
		return play
	}
	one := report.Return{Rounds: 1, Bets: 100, Rebate: 1, Total: 1}
	assert.Equal(t, report.Play{Return: one, Tables: []report.Table{
		{ID: "calm.mid", StripsVersion: 1, Return: one, Share: 100, Stated: 96, Band: 400.1, Verdict: report.TooFew},
	}}, play(f.Merchant))
	assert.Zero(t, play(0).Rounds, "the defaults' page leaves out a merchant with settings of its own")

	// 10,000 bets of 100 at a volatility of 1 have a band of 4.1 points.
	for set, want := range map[string]report.Verdict{
		`win = 920000, bet_squares = 1e8`:  report.InBand,
		`win = 918000, bet_squares = 1e8`:  report.Drifted,
		`win = 1002000, bet_squares = 1e8`: report.Drifted,
		`win = 0, bet_squares = 1e10`:      report.TooFew,
	} {
		testbed.Exec(t, f.DB, `UPDATE play_hour SET rounds = 10000, bet = 1e6, `+set)
		drift, err := reports.Drift(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, drift[report.GameCurrency{Game: p.Game, Currency: testbed.Currency}][0].Verdict, set)
	}
}

func TestBetModeHasTablesOfItsOwnAndIsReportedAtItsPrice(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.StatedShop(), 10_000)
	p.Finish(p.SpinIn("buy", 800))
	p.Finish(p.Spin(100))
	p.Finish(p.SpinIn("ante", 125))
	reports := f.Follow()

	feed, err := reports.Rounds(t.Context(), f.Merchant, 0, report.MaxFeedItems)
	require.NoError(t, err)
	var fed []string
	for _, r := range feed.Items {
		fed = append(fed, fmt.Sprint(r.Bet, r.Cost, r.BetMode))
	}
	assert.ElementsMatch(t, []string{"800 800 {buy 100}", "100 100 { 0}", "125 125 {ante 100}"}, fed)

	testbed.Exec(t, f.DB, `
		INSERT INTO play_hour (game_id, hour, merchant_id, currency, math_id, table_id, rounds, bet, win, contribution, rebate, bet_squares, win_squares)
		SELECT game_id, hour, merchant_id, currency, math_id, 'calm.low.buy', 10000, 8e6, 8e6, 0, 0, 64e8, 64e8 FROM play_hour LIMIT 1`)
	drift, err := reports.Drift(t.Context())
	require.NoError(t, err)
	var tables []string
	for _, table := range drift[report.GameCurrency{Game: p.Game, Currency: testbed.Currency}] {
		tables = append(tables, fmt.Sprintf("%s: %g%% of %d, stated %g%%, %s", table.ID, table.RTP, table.Bets, table.Stated, table.Verdict))
	}
	assert.Equal(t, []string{
		"calm.mid: 101% of 100, stated 96%, too_few",
		"calm.mid.ante: 161% of 125, stated 98%, too_few",
		"calm.low.buy: 100% of 8000000, stated 93%, drifted",
		"calm.mid.buy: 126% of 800, stated 95%, too_few",
	}, tables)
}
