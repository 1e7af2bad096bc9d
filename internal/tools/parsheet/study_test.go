package parsheet_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

func TestTablesComeByStyleFromLowToHigh(t *testing.T) {
	var ids []string
	for _, table := range study(t, orchard(t), parsheet.Options{}).Tables {
		ids = append(ids, table.ID)
	}
	assert.Equal(t, []string{"calm.low", "calm.mid", "calm.high", "hot.mid"}, ids)
}

func TestAMeasuredTableIsNotPlayedAgain(t *testing.T) {
	earlier := study(t, orchard(t), parsheet.Options{Seed: 9, Rounds: 500}).Tables[0].MonteCarlo
	sheet := study(t, orchard(t), parsheet.Options{Rounds: 100, Measured: map[string]sim.Result{"calm.low": *earlier}})
	assert.Equal(t, earlier, sheet.Tables[0].MonteCarlo)
	assert.EqualValues(t, 100, sheet.Tables[1].MonteCarlo.Rounds)
}

func TestSeedMoneyIsPricedAtTheFullBetOrElseAt100(t *testing.T) {
	files := orchard(t)
	o := parsheet.Options{Tables: []string{"calm.mid"}, Rounds: 10_000, JackpotSeed: 2744}
	table := study(t, files, o).Tables[0]
	// The first screen wins it 3 times in 2,744 rounds.
	assert.InDelta(t, 100*3.0/500, table.Jackpot.FirstScreen.SeedMoney, 1e-9)
	require.Positive(t, table.MonteCarlo.Jackpots)
	assert.InDelta(t, 100*2744*float64(table.MonteCarlo.Jackpots)/(500*10_000), table.Jackpot.Seen.SeedMoney, 1e-9)

	files.Paytable = edited(t, files.Paytable, `"fullBet": 500,`, "")
	assert.InDelta(t, 100*3.0/100, study(t, files, o).Tables[0].Jackpot.FirstScreen.SeedMoney, 1e-9)
}

func TestAnUnreachableTargetIsRefusedBeforeAnyRun(t *testing.T) {
	files := orchard(t)
	files.Strips = edited(t, files.Strips, `"calm.high": {`, `"calm.high": {"sim": {"rtp": 5393},`)
	o := everything()
	o.Water.Targets = []money.Rate{4700, 9700}
	o.Progress = func(label string, _, _ int64) { t.Errorf("began %s", label) }
	_, err := parsheet.Study(t.Context(), files, o)
	assert.ErrorContains(t, err, "97% is out of reach")
}

func TestCancellingStopsEachKindOfRun(t *testing.T) {
	for _, o := range []parsheet.Options{
		{Rounds: sim.MaxRounds},
		{Bankroll: 1000},
		{Exact: parsheet.ExactIfPossible},
		{Water: parsheet.WaterOptions{Targets: []money.Rate{4700}, Rounds: sim.MaxRounds}},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		o.Progress = func(string, int64, int64) { cancel() }
		_, err := parsheet.Study(ctx, orchard(t), o)
		cancel()
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func kinds(sheet *parsheet.Sheet) (kinds []parsheet.WarningKind) {
	for _, w := range sheet.Warnings {
		kinds = append(kinds, w.Kind)
	}
	return kinds
}

func TestARunIsWarnedOfOnlyWhenSomethingIsAmiss(t *testing.T) {
	files := orchard(t)
	files.Strips = edited(t, files.Strips, `"calm.mid": {`, `"calm.mid": {"sim": {"rtp": 4589},`)
	o := parsheet.Options{Tables: []string{"calm.mid"}, Rounds: 1000}
	sound := *study(t, files, o).Tables[0].MonteCarlo
	sound.Rounds, sound.RTP, sound.Margin, sound.Volatility, sound.LargestWin, sound.FreeRate = 1_000_000, 46.2, 0.3, 1.5, 100, 0.3
	o.Precision = 0.3

	type want = []parsheet.WarningKind
	for name, c := range map[string]struct {
		change func(*sim.Result)
		want   want
	}{
		"nothing":        {func(*sim.Result) {}, nil},
		"endless":        {func(r *sim.Result) { r.Endless = 1 }, want{parsheet.EndlessCascade}},
		"cut":            {func(r *sim.Result) { r.Cut = 1 }, want{parsheet.StepLimit}},
		"above stated":   {func(r *sim.Result) { r.RTP = 47 }, want{parsheet.Misstated}},
		"below stated":   {func(r *sim.Result) { r.RTP = 45 }, want{parsheet.Misstated}},
		"above the bet":  {func(r *sim.Result) { r.RTP = 101 }, want{parsheet.PaysTooMuch, parsheet.Misstated}},
		"few rounds":     {func(r *sim.Result) { r.Rounds, r.RTP = 99_999, 60 }, want{parsheet.ShortRun}},
		"few features":   {func(r *sim.Result) { r.FreeRate = 0.005 }, want{parsheet.ShortRun}},
		"one great win":  {func(r *sim.Result) { r.LargestWin = 1000 }, want{parsheet.ShortRun}},
		"wider than due": {func(r *sim.Result) { r.Margin = 0.31 }, want{parsheet.Imprecise}},
	} {
		run := sound
		c.change(&run)
		o.Measured = map[string]sim.Result{"calm.mid": run}
		sheet := study(t, files, o)
		assert.Equal(t, c.want, kinds(sheet), name)
		for _, w := range sheet.Warnings {
			assert.Contains(t, sheet.Text(), w.Message, name)
			assert.Contains(t, section(t, page(t, sheet), "table-calm.mid"), w.Message, name)
		}
	}
}

func TestAStatedRTPIsHeldAgainstTheExactOne(t *testing.T) {
	stating := func(rtp string, capped bool) []parsheet.WarningKind {
		files := plainWays()
		files.Strips = edited(t, files.Strips, `{"reels"`, `{"sim": {"rtp": `+rtp+`}, "reels"`)
		if capped {
			files.Paytable = edited(t, files.Paytable, `"ways": 1`, `"ways": 1, "maxWinX": 100`)
		}
		return kinds(study(t, files, parsheet.Options{Exact: parsheet.ExactOrFail}))
	}
	assert.Empty(t, stating("2510", false))
	assert.Contains(t, stating("1250", false), parsheet.Misstated)
	assert.Empty(t, stating("1250", true), "the exact RTP leaves the cap out")
	assert.Contains(t, stating("2600", true), parsheet.Misstated)
}

func TestWaterSaysWhatItCouldNotSteer(t *testing.T) {
	sheet := study(t, orchard(t), parsheet.Options{Water: parsheet.WaterOptions{Targets: []money.Rate{9700}, Rounds: 2000}})
	assert.Equal(t, []parsheet.WarningKind{parsheet.NotSteered, parsheet.OffTarget}, kinds(sheet))
	assert.Len(t, sheet.Water, 1)
}
