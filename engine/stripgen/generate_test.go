package stripgen_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/engine/stripgen"
)

// This game's wins are so even that a few million rounds measure it, and it has an exact answer to judge by.
const paytable = `{
  "gameId": "even", "version": 4, "grid": {"rows": 1, "cols": 3}, "paylines": [[0, 0, 0]],
  "symbols": ["wild", "scatter", "A", "B", "C", "x"],
  "pays": {"A": {"1": 150, "2": 200, "3": 300}, "B": {"1": 100, "2": 120, "3": 160}, "C": {"1": 50, "2": 60, "3": 70}},
  "feature": {"freeSpin": {"scatter": 2, "spins": 1}},
  "jackpot": {"contribution": 100, "trigger": {"symbol": "wild", "count": 2}}
}`

// Its prizes are so low that the dearest symbol must be the commonest.
const targets = `{
  "seed": 3,
  "strips": {"length": {"min": 50, "max": 70}, "maxStack": 4, "dearerRarer": false, "symbols": {"wild": {"reels": [1, 2], "min": 2, "max": 4, "minGap": 5}}},
  "styles": {
    "calm": {"rtp": {"mid": 95, "high": 96}, "hitRate": 78, "freeRate": {"min": 0.5, "max": 1}, "volatility": {"max": 0.75}, "jackpotOneIn": 500}
  }
}`

func generate(t *testing.T, targets string, o stripgen.Options) *stripgen.Result {
	loaded, err := stripgen.LoadTargets([]byte(paytable), []byte(targets))
	require.NoError(t, err)
	result, err := stripgen.Generate(t.Context(), loaded, o)
	require.NoError(t, err)
	return result
}

func TestGeneratedTables(t *testing.T) {
	t.Parallel()
	var lines []string
	result := generate(t, targets, stripgen.Options{Workers: 1, Progress: func(line string) { lines = append(lines, line) }})
	require.Empty(t, result.Failed())
	game, err := engine.Load([]byte(paytable), result.Strips)
	require.NoError(t, err)
	require.Len(t, game.Tables(), 2)
	high, mid := game.Tables()[0], game.Tables()[1]

	t.Run("meet their targets by the exact answer too", func(t *testing.T) {
		for table, want := range map[*engine.Table]float64{mid: 95, high: 96} {
			exact, err := sim.Exact(t.Context(), table, sim.ExactOptions{})
			require.NoError(t, err)
			assert.InDelta(t, want, exact.RTP, 0.1)
			assert.InDelta(t, 0.75, exact.FreeRate, 0.25)
			oneIn, err := sim.JackpotOneIn(table)
			require.NoError(t, err)
			assert.InEpsilon(t, 500, oneIn, 0.25)

			stated, _ := table.StatedRTP()
			assert.InDelta(t, exact.RTP, float64(stated)/100, 0.005)
		}
		assert.Equal(t, 4, game.StripsVersion(), "that of the paytable, unless the targets give one")
	})
	t.Run("differ only on the last reels", func(t *testing.T) {
		assert.Equal(t, mid.Strips().Reels[0], high.Strips().Reels[0])
		assert.NotEqual(t, mid.Strips().Reels, high.Strips().Reels)
	})
	t.Run("keep the constraints", func(t *testing.T) {
		for col, strip := range slices.Concat(mid.Strips().Reels, high.Strips().Reels) {
			var text string
			for _, sym := range strip {
				text += string("WSABCx"[sym])
			}
			assert.InDelta(t, 60, len(text), 10)
			if wilds := strings.Count(text, "W"); col%3 == 2 {
				assert.Zero(t, wilds)
			} else {
				assert.InDelta(t, 3, wilds, 1)
			}
			assert.NotRegexp(t, `A{5}|B{5}|C{5}|x{5}|SS|W[^W]{1,4}W`, text+text)
		}
	})
	t.Run("were accepted on a run that anyone can repeat", func(t *testing.T) {
		run := result.Runs["calm.high"]
		again, err := sim.MonteCarlo(t.Context(), high, sim.Options{Seed: run.Seed, Rounds: run.Rounds})
		require.NoError(t, err)
		assert.Equal(t, run, again)
		assert.LessOrEqual(t, run.Margin, 0.1)
		assert.Contains(t, lines[len(lines)-1], "calm.high, acceptance: rtp 9")
	})
	t.Run("are the same on other workers", func(t *testing.T) {
		assert.Equal(t, result, generate(t, targets, stripgen.Options{Workers: 3}))
	})
}

func TestCancelledGenerationStops(t *testing.T) {
	t.Parallel()
	loaded, err := stripgen.LoadTargets([]byte(paytable), []byte(targets))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = stripgen.Generate(ctx, loaded, stripgen.Options{Progress: func(string) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestPaytableThatIsFarTooRichFailsWithoutALongRun(t *testing.T) {
	t.Parallel()
	rich := strings.NewReplacer(`"1": 150`, `"1": 150000`, `"1": 100`, `"1": 100000`, `"1": 50`, `"1": 50000`).Replace(paytable)
	loaded, err := stripgen.LoadTargets([]byte(rich), []byte(`{"strips": {"length": {"min": 6, "max": 6}}, "styles": {"calm": {"rtp": {"mid": 95}}}}`))
	require.NoError(t, err)
	result, err := stripgen.Generate(t.Context(), loaded, stripgen.Options{})
	require.NoError(t, err)
	assert.Equal(t, "rtp", result.Failed()[0].Name)
	assert.Less(t, result.Runs["calm.mid"].Rounds, int64(10_000_000))
}

func TestPaytableWhoseCascadesNeverEndIsAnError(t *testing.T) {
	t.Parallel()
	loaded, err := stripgen.LoadTargets([]byte(`{"gameId": "loop", "version": 1, "grid": {"rows": 1, "cols": 3}, "paylines": [[0, 0, 0]],
		"symbols": ["A", "B"], "pays": {"A": {"1": 1, "2": 1, "3": 1}, "B": {"1": 1, "2": 1, "3": 1}}, "cascade": {"enabled": true}}`),
		[]byte(`{"styles": {"calm": {"rtp": {"mid": 95}}}}`))
	require.NoError(t, err)
	_, err = stripgen.Generate(t.Context(), loaded, stripgen.Options{})
	assert.ErrorContains(t, err, "go on without end")
}

func TestConstraintsThatNoOrderKeepsAreAnError(t *testing.T) {
	t.Parallel()
	crowded := strings.Replace(targets, `"min": 2, "max": 4, "minGap": 5`, `"min": 4, "maxStack": 1, "minGap": 30`, 1)
	loaded, err := stripgen.LoadTargets([]byte(paytable), []byte(strings.Replace(crowded, `"min": 50, "max": 70`, `"min": 12, "max": 12`, 1)))
	require.NoError(t, err)
	_, err = stripgen.Generate(t.Context(), loaded, stripgen.Options{})
	assert.ErrorContains(t, err, "style calm: found no order for reel 1 that keeps the strips' maxStack and minGap")
}
