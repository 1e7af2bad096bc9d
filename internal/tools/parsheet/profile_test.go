package parsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

func jsonOf(t *testing.T, sheet *parsheet.Sheet) string {
	t.Helper()
	data, err := json.Marshal(sheet)
	require.NoError(t, err)
	return string(data)
}

func TestEveryFormHasTheEnginesVersion(t *testing.T) {
	sheet := study(t, plainWays(), parsheet.Options{})
	assert.Contains(t, sheet.Text(), fmt.Sprint("engine ", engine.Version))
	assert.Contains(t, page(t, sheet), fmt.Sprint("engine version ", engine.Version))
	assert.Contains(t, jsonOf(t, sheet), fmt.Sprint(`"engineVersion":`, engine.Version))
}

func TestCountedFiguresAreMarkedExactInEveryForm(t *testing.T) {
	// One screen of the eight wins 2 bets, which the cap cuts to 1.5: the deviation is 1.5 × √7 / 8.
	files := plainWays()
	files.Paytable = edited(t, files.Paytable, `"ways": 1`, `"ways": 1, "maxWinX": 150`)
	sheet := study(t, files, parsheet.Options{Exact: parsheet.ExactOrFail, Confidence: 90})
	for _, want := range []string{
		"Hit rate (exact) 12.500000%", "Standard deviation in bets (exact) 0.496078", "Volatility index at 90% (exact) 0.815976",
		"Round (exact) 1.5 Its odds, 1 round in (exact) 8.00", "Cost of the cap in points (exact) 6.250000", "RTP under the cap (exact) 18.750000%",
		"Standard deviation without the cap (exact) 0.661438",
	} {
		assert.Contains(t, words(sheet.Text()), want)
		assert.Contains(t, section(t, page(t, sheet), "summary"), want)
	}
	assert.Contains(t, words(sheet.Text()), "First screens in the cycle 8 Those that win 1 a 3, pays 2 1")
	assert.Regexp(t, `2 × 2 × 2 stops: 8 screens. 1 of them win.* a 3 2 1 8.00 25.000000%`, section(t, page(t, sheet), "table-calm.mid"))
	for _, want := range []string{`"hitRate":{"basis":"exact","value":12.5}`, `"capCost":{"basis":"exact","value":6.25}`, `"size":"8"`, `"hits":"1"`} {
		assert.Contains(t, jsonOf(t, sheet), want)
	}
}

func TestTheLargestWinSeenIsNeverGivenAsTheLargestPossible(t *testing.T) {
	for limit, want := range map[string]string{"": "Round not known", `, "maxWinX": 1000000`: "Round (at most) 10,000"} {
		files := mechanics["other rules in free spins"].files
		files.Paytable = edited(t, files.Paytable, `, "maxWinX": 5000`, limit)
		sheet := study(t, files, parsheet.Options{Rounds: 2000})
		for _, form := range []string{words(sheet.Text()), words(page(t, sheet))} {
			assert.Contains(t, form, want)
			assert.Contains(t, form, "Largest win seen, in bets")
			assert.Contains(t, form, "Standard deviation in bets (estimated)")
			assert.Contains(t, form, "largest win of a round: sticky wilds make each free spin depend")
			assert.Equal(t, limit != "", strings.Contains(form, "No simulated round reached the win cap"))
		}
	}
}

func TestFreeSpinsHaveTheirOwnPrizesEvenOnTheMainReels(t *testing.T) {
	sheet := study(t, orchard(t), parsheet.Options{Tables: []string{"calm.high"}, Exact: parsheet.ExactOrFail})
	// The enumeration of whole spins is the yardstick of the closed form's total.
	total := fmt.Sprintf("%.6f%%", sheet.Tables[0].Exact.Split.FreeSpins)
	assert.Regexp(t, `First-screen prizes in free spins.*mean multiplier of 2\..*Adds to the RTP wild 3 20 3 .*Total [\d.]+% `+total,
		section(t, page(t, sheet), "table-calm.high"))
	assert.Contains(t, sheet.Text(), "Free spins: what each prize adds to the RTP")
	assert.Contains(t, jsonOf(t, sheet), `"freePrizes"`)
}

func TestConfidenceWidensEveryIntervalAndExcusesNoClaim(t *testing.T) {
	files := mechanics["other rules in free spins"].files
	o := parsheet.Options{Rounds: 100_000}
	usual := study(t, files, o).Tables[0].MonteCarlo
	require.Positive(t, usual.CapCostMargin)
	files.Strips = edited(t, files.Strips, `{"reels"`, fmt.Sprintf(`{"sim": {"rtp": %.0f}, "reels"`, 100*(usual.RTP+2.5*usual.Margin+parsheet.StatedSlack)))

	o.Confidence = 99.9
	for _, o.Measured = range []map[string]sim.Result{nil, {"calm.mid": *usual}} {
		sheet := study(t, files, o)
		table, wider := sheet.Tables[0], 3.290527/1.959964
		assert.InDelta(t, wider*usual.Margin, table.MonteCarlo.Margin, 1e-9)
		assert.InDelta(t, wider*usual.CapCostMargin, table.Profile.CapCost.Margin, 1e-9)
		assert.InDelta(t, 3.290527*usual.Volatility, table.Profile.VolatilityIndex.Value, 1e-9)
		assert.Contains(t, kinds(sheet), parsheet.Misstated)
		for _, form := range []string{words(sheet.Text()), words(page(t, sheet))} {
			assert.Contains(t, form, "99.9% interval")
			assert.NotRegexp(t, ` 95%|1\.96 |19 times`, form)
		}
		assert.Contains(t, words(page(t, sheet)), fmt.Sprintf("10,000 %.2f", 3.290527*usual.Volatility))
	}
	_, err := parsheet.Study(t.Context(), files, parsheet.Options{Confidence: 100})
	assert.ErrorContains(t, err, "confidence level")
}
