package main

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tools/offline"
)

const (
	bakeryDir = "../../math/moon_bakery/v1"
	labSeed   = "0700000000000000000000000000000000000000000000000000000000000000"
)

func labJSON[T any](t *testing.T, line string) (result T) {
	t.Helper()
	run := runLine(t, line+" --json")
	require.Zero(t, run.exit, run.errs)
	require.NoError(t, json.Unmarshal([]byte(run.out), &result))
	return result
}

func assertLabRefuses(t *testing.T, exit int, causes map[string]string) {
	t.Helper()
	for line, cause := range causes {
		run := runLine(t, line)
		assert.Equal(t, exit, run.exit, line)
		assert.Contains(t, run.errs, cause, line)
		assert.Empty(t, run.out, line)
	}
}

func TestDrawGivesTheRoundOfASeedInABetMode(t *testing.T) {
	game, table, err := offline.Load(bakeryDir, "calm.mid.buy")
	require.NoError(t, err)
	want := table.Draw(engine.Seed{7}, 40*game.BetStep())

	got := labJSON[offline.Round](t, "draw "+bakeryDir+" --table calm.mid.buy --seed "+labSeed)
	assert.Equal(t, []int64{40 * game.BetStep(), game.BetStep(), want.Win}, []int64{got.Bet, got.BaseBet, got.Win})
	require.Len(t, got.Steps, len(want.Steps))
	for i, step := range want.Steps {
		assert.Equal(t, step.Grid, got.Steps[i].Grid)
		assert.Equal(t, step.Extras, got.Steps[i].Extras)
	}
}

func TestDrawLandsEachSpinAtItsStops(t *testing.T) {
	run := runLine(t, "draw "+bakeryDir+" --table calm.mid.buy --stops 0,0,0,0,0,0 --stops 1,2,3,4,5,6")
	assert.Contains(t, run.out, "main spin, stops 0,0,0,0,0,0 (chosen)\n", run.errs)
	assert.Regexp(t, `free spin 1 of \d+, stops 1,2,3,4,5,6 \(chosen\)\n`, run.out)
}

func TestDrawNamesWhatIsWrong(t *testing.T) {
	const draw = "draw " + bakeryDir
	assertLabRefuses(t, exitUsage, map[string]string{
		draw:                   "give --seed, --stops or both",
		draw + " --seed abc":   "want 64 hexadecimal digits",
		draw + " --stops 1,,2": `found ""`,
	})
	assertLabRefuses(t, exitFailure, map[string]string{
		"draw nowhere --stops 1":             "want a folder with paytable.json",
		draw + " --stops 1 --table calm.top": "calm.mid.buy",
		draw + " --stops 1 --bet 0":          "bet 0 is not positive",
		draw + " --stops 1,2":                "want one for each of 6 reels, found 2",
	})
}
