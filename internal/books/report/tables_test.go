package report_test

import (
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
