package parsheet_test

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

func TestReportFetchesNothingAndRunsNoScript(t *testing.T) {
	o := everything()
	o.Checks = []parsheet.Check{{Table: "calm.mid", Name: "<script>alert(1)</script>"}}
	report := page(t, study(t, orchard(t), o))

	assert.NotRegexp(t, `(?i)<(script|link|img|image|use|iframe|object|embed)\b|\bsrc=|url\(|@import|://|\son\w+=`, report)
	links := regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(report, -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		assert.Contains(t, report, `id="`+strings.TrimPrefix(link[1], "#")+`"`)
	}
}

func TestReportHasTheHashesOfItsInputs(t *testing.T) {
	files := orchard(t)
	files.Strips = append([]byte("\xef\xbb\xbf// saved elsewhere\r\n"), files.Strips...)
	files.Targets = []byte("not even JSON")
	clean, _ := tableOf(t, orchard(t), "calm.mid")
	paytable, strips := clean.Fingerprints()

	assert.Contains(t, section(t, page(t, study(t, files, parsheet.Options{})), "inputs"), fmt.Sprintf(
		"paytable.json Bytes %x Fingerprint %x strips.json Bytes %x Fingerprint %x targets.json Bytes %x",
		sha256.Sum256(files.Paytable), paytable, sha256.Sum256(files.Strips), strips, sha256.Sum256(files.Targets)))
}

func TestReportRepeatsForASeedWhateverTheWorkers(t *testing.T) {
	with := func(seed uint64, workers int) string {
		o := everything()
		o.Tables, o.Seed, o.Workers = []string{"calm.mid"}, seed, workers
		o.Water.Targets = append(o.Water.Targets, 4200, 5000)
		return page(t, study(t, orchard(t), o))
	}
	first := with(1, 1)
	assert.Equal(t, first, with(1, 3))
	assert.NotEqual(t, first, with(2, 1))
}

func TestFiguresAreThoseOfTheSimulator(t *testing.T) {
	o := everything()
	game, table := tableOf(t, orchard(t), "calm.high")
	run, err := sim.MonteCarlo(t.Context(), table, sim.Options{Seed: o.Seed, Rounds: o.Rounds})
	require.NoError(t, err)
	exact, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
	require.NoError(t, err)
	bankroll, err := sim.Bankroll(t.Context(), table, sim.BankrollOptions{Seed: o.Seed, Bets: o.Bankroll})
	require.NoError(t, err)
	water, err := sim.Water(t.Context(), game, sim.WaterOptions{Style: "calm", Target: 4700, Threshold: 20, Seed: o.Seed, Rounds: o.Water.Rounds})
	require.NoError(t, err)

	o.Tables = []string{"calm.high"}
	sheet := study(t, orchard(t), o)
	report, text := page(t, sheet), words(sheet.Text())
	inBoth := func(id string, figures ...string) {
		for _, figure := range figures {
			assert.Contains(t, section(t, report, id), figure)
			assert.Contains(t, text, figure)
		}
	}
	inBoth("summary",
		fmt.Sprintf("RTP %.3f%% 95%% interval, in points ±%.3f Exact RTP %.6f%%", run.RTP, run.Margin, exact.RTP),
		fmt.Sprintf("Base game %.3f%% Cascades %.3f%% Free spins %.3f%% Cascades in free spins %.3f%% Jackpot contribution 1.500%%",
			run.Split.Base, run.Split.Cascades, run.Split.FreeSpins, run.Split.FreeCascades),
		fmt.Sprintf("Hit rate %.2f%%", run.HitRate), fmt.Sprintf("Cascade rate %.2f%%", run.CascadeRate),
		fmt.Sprintf("Free-spin rate %.3f%%", run.FreeRate), fmt.Sprintf("Small-win share %.2f%%", run.SmallWinShare),
		fmt.Sprintf("Standard deviation, in bets %.3f Largest win seen, in bets %g", run.Volatility, run.LargestWin),
		fmt.Sprintf("half are out %d Rounds until 90%% are out %d", bankroll.Median, bankroll.Lucky))
	inBoth("water", fmt.Sprintf("RTP %.4f%%", water.RTP), fmt.Sprintf("Root mean square %.0f", water.Swing),
		fmt.Sprintf("calm.low %.2f%% calm.mid %.2f%%", water.Tables[0].Share, water.Tables[1].Share))
	inBoth("table-calm.high", fmt.Sprintf("2 to 5 bets %.2f%%", run.Wins[2].Rate), fmt.Sprintf("pear %.3f%%", run.Symbols[3].RTP))

	after10k := 1.96 * run.Volatility
	for _, figure := range []string{
		fmt.Sprintf("pear %.3f%% %.6f%%", run.Symbols[3].RTP, exact.Symbols[3].RTP),
		fmt.Sprintf("2 screens %.2f%%", run.Streaks[1]),
		fmt.Sprintf("10,000 %.2f %.2f%% %.2f%%", after10k, exact.RTP-after10k, exact.RTP+after10k),
		// Three lines, and one wild in each reel's 14 cells: 3 in 2,744.
		fmt.Sprintf("wild 3 20 3 %.0f %.6f%%", 2744.0/3, 100*20*3/2744.0),
		"apple 2 2 3 pear 3 3 3 plum 4 4 4 leaf 3 3 2 Cells 14 14 14",
	} {
		assert.Contains(t, section(t, report, "table-calm.high"), figure)
	}
}

func TestReportListsEveryStripInOrder(t *testing.T) {
	game, table := tableOf(t, orchard(t), "hot.mid")
	report := page(t, study(t, orchard(t), parsheet.Options{}))
	for _, free := range []bool{false, true} {
		reels, _ := table.ReelsOf(free)
		var want []string
		for col, strip := range reels {
			want = append(want, fmt.Sprint("Reel ", col+1))
			for _, sym := range strip {
				want = append(want, game.Rules().Symbols[sym])
			}
		}
		assert.Contains(t, section(t, report, "table-hot.mid"), strings.Join(want, " "))
	}
	assert.Contains(t, section(t, report, "table-hot.mid"), "First-screen prizes in free spins")
	assert.NotContains(t, section(t, report, "table-calm.mid"), "First-screen prizes in free spins")
}

func TestRulesInWordsFollowThePaytable(t *testing.T) {
	files := orchard(t)
	files.Paytable = edited(t, files.Paytable, `"scatter": 3, "spins": 4`, `"awards": {"2": 1, "3": 4, "5": 9}, "retrigger": false`)
	rules := section(t, page(t, study(t, files, parsheet.Options{})), "rules")
	for _, want := range []string{
		"1 spin for 2 scatters, 4 spins for 3 to 4 and 9 spins for 5 or more", "multiplied by 2", "award no more",
		"×1 and ×2", "from where it stopped", "1.5% of each bet", "3 × wild", "below 500 minor units", "reach 1,000 bets",
		"wild 20 apple 5.5 pear 2 plum 0.5", "Scatters Pay 3 or more 2",
	} {
		assert.Contains(t, rules, want)
	}
}

func TestWhatAGameLacksIsLeftOut(t *testing.T) {
	o := everything()
	o.Water.Targets = nil
	sheet := study(t, plainWays(), o)
	for _, form := range []string{page(t, sheet), sheet.Text()} {
		assert.NotRegexp(t, `(?i)cascade|free.spin|jackpot|seed money|scatter|wild|payline|water|target`, words(form))
		assert.Contains(t, words(form), "Exact RTP 25.000000%")
	}
}

func TestChartsSurviveATableThatNeverVaries(t *testing.T) {
	files := plainWays()
	files.Strips = []byte(`{"version": 1, "paytableVersion": 1, "tables": {
		"calm.mid": {"reels": [["b"], ["b"], ["b"]]}, "calm.high": {"reels": [["b"], ["b"], ["b"]]}}}`)
	o := everything()
	o.Rounds, o.Water.Rounds, o.Water.Threshold = 1, 1, 0
	assert.NotRegexp(t, `NaN|Inf|ZgotmplZ|%!`, page(t, study(t, files, o)))
}

func TestAMissedTargetShowsAtTheTop(t *testing.T) {
	sheet := study(t, orchard(t), parsheet.Options{Checks: []parsheet.Check{
		{Table: "calm.mid", Name: "RTP", Want: "46%", Got: "45.9%", Met: true},
		{Table: "calm.low", Name: "RTP", Want: "44%", Got: "39.4%"},
	}})
	assert.Contains(t, words(page(t, sheet)), "1 of 2 targets missed")
	assert.Contains(t, section(t, page(t, sheet), "targets"), "calm.mid RTP 46% 45.9% met calm.low RTP 44% 39.4% missed")
	assert.Contains(t, words(sheet.Text()), "MISSED calm.low")
}
