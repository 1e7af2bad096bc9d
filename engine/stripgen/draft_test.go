package stripgen

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/sim"
)

const (
	twoLines = `"grid": {"rows": 3, "cols": 5}, "paylines": [[0, 0, 0, 0, 0], [2, 1, 0, 1, 2]], "pays":
		{"A": {"3": 300, "4": 900, "5": 900}, "B": {"3": 100, "4": 300, "5": 900}, "C": {"3": 100, "4": 200, "5": 900}}`
	anywhere = `"grid": {"rows": 3, "cols": 4}, "wins": "anywhere", "pays": {"A": {"5": 300}, "B": {"5": 100}, "C": {"5": 50}}`
)

func searchOn(t *testing.T, rules, strips string) (*Targets, *search) {
	targets, err := LoadTargets(fmt.Appendf(nil, `{"gameId": "g", "version": 1, "symbols": ["A", "B", "C", "key"], %s}`, rules),
		fmt.Appendf(nil, `{"strips": {%s}, "styles": {"calm": {"rtp": {"mid": 95}}}}`, strips))
	require.NoError(t, err)
	return targets, newSearch(t.Context(), targets, &targets.styles[0], Options{})
}

func TestEveryScreenOfABoughtFeatureStartsIt(t *testing.T) {
	spins := func(scatter string) string {
		return `, "scatters": {"key": {` + scatter + `}}, "feature": {"freeSpin": {"retrigger": false}}, "betModes": {"buy": {"cost": 5000, "buys": "freeSpin"}}`
	}
	for name, rules := range map[string]string{
		"one on a reel":   twoLines + spins(`"spins": {"3": 5}`),
		"more than reels": anywhere + spins(`"spins": {"6": 5}`),
		"by reels":        twoLines + spins(`"count": "reels", "spins": {"4": 5}`),
		"a run on a line": twoLines + spins(`"count": "run", "spins": {"3": 5}`),
		"large symbols":   twoLines + `, "large": {"reels": [2, 3, 4]}` + spins(`"spins": {"3": 5}`),
		"drawn heights":   `"grid": {"rows": 4, "cols": 3, "heights": {"2": 1, "4": 1}}, "ways": 64, "pays": {"A": {"3": 10}}` + spins(`"spins": {"3": 5}`),
		"cash": twoLines + `, "feature": {"holdAndWin": {"symbol": "key", "count": 6, "values": 100, "chance": 500}},
			"betModes": {"buy": {"cost": 5000, "buys": "holdAndWin"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			targets, plain := searchOn(t, rules, "")
			reels, err := plain.draft(nil)
			require.NoError(t, err)
			s := newSearch(t.Context(), targets, &targets.styles[0].modes[0], Options{})
			s.base = plain.table(engine.Mid, reels)
			reels, err = s.draft(nil)
			require.NoError(t, err)
			for range 200 {
				reels = s.reshaped(reels)
			}
			odds := sim.FirstScreen(s.table(engine.Mid, reels), false)
			assert.InDelta(t, 100, odds.AwardRate+odds.HoldRate, 1e-9)
		})
	}
}

// atLeast returns how often a first screen has a symbol's win of at least so many, by the simulator's closed form.
func atLeast(odds sim.Odds, symbol string, count int) (times float64) {
	for _, prize := range odds.Prizes {
		if prize.Symbol == symbol && prize.Count >= count {
			times += prize.PerSpin
		}
	}
	return times
}

func TestDearerSymbolsStayRarerThroughAnyEdits(t *testing.T) {
	for rules, count := range map[string]int{twoLines: 3, anywhere: 5} {
		upsets := map[bool]int{}
		for _, kept := range []bool{true, false} {
			_, s := searchOn(t, rules, fmt.Sprintf(`"dearerRarer": %t`, kept))
			reels, err := s.draft(nil)
			require.NoError(t, err)
			for range 2000 {
				reels = s.reshaped(reels)
				odds := sim.FirstScreen(s.table(engine.Mid, reels), false)
				if atLeast(odds, "A", count) > min(atLeast(odds, "B", count), atLeast(odds, "C", count))+1e-9 {
					upsets[kept]++
				}
			}
		}
		assert.Zero(t, upsets[true])
		assert.Positive(t, upsets[false], "unless the targets waive it")
	}
}

func TestAnOrderOfRarityThatConstraintsForbidFailsItsCheck(t *testing.T) {
	_, s := searchOn(t, twoLines, `"length": {"min": 40, "max": 40}, "symbols": {"A": {"min": 10, "max": 10}, "B": {"min": 5, "max": 5}}`)
	reels, err := s.draft(nil)
	require.NoError(t, err)
	checks := s.style.checkTable(engine.Mid, trial{reels: reels})
	check := checks[slices.IndexFunc(checks, func(c Check) bool { return c.Name == "dearerRarer on reels" })]
	assert.False(t, check.Met)
	assert.Equal(t, "4 of A fall 16 times as often as 4 of B", check.Got)
}

func TestStatedRTPIsNeverAboveTheExactOne(t *testing.T) {
	_, s := searchOn(t, twoLines, "")
	reels, err := s.draft(nil)
	require.NoError(t, err)
	table := s.table(engine.Mid, reels)
	exact, _ := sim.WithoutCascades(table)
	stated := func(estimate float64, capped int64) float64 {
		t := trial{table: table, figures: figures{rtp: estimate}, run: sim.Result{Return: sim.Return{RTP: estimate}, Rounds: 1e8, Capped: capped, LargestWin: 1000}}
		s.count(&t, 1)
		return t.figures[rtp]
	}
	assert.InDelta(t, exact, stated(exact+0.03, 500), 1e-9)
	assert.InDelta(t, exact, stated(exact-0.03, 1), 1e-9, "a cap that is too rare to show")
	assert.InDelta(t, exact-0.5, stated(exact-0.5, 500), 1e-9, "a cap that costs something")
}

func TestABoughtSpinDoesNotCascadeMoreScattersIn(t *testing.T) {
	files := func(name string) []byte {
		file, err := os.ReadFile("../../math/moon_bakery/v1/" + name + ".json")
		require.NoError(t, err)
		return file
	}
	targets, err := LoadTargets(files("paytable"), files("targets"))
	require.NoError(t, err)
	for _, style := range targets.styles {
		plain, s := newSearch(t.Context(), targets, &style, Options{}), newSearch(t.Context(), targets, &style.modes[0], Options{})
		reels, err := plain.draft(nil)
		require.NoError(t, err)
		s.base = plain.table(engine.Mid, reels)
		reels, err = s.draft(reels)
		require.NoError(t, err)
		odds := sim.FirstScreen(s.table(engine.Mid, reels), false)
		for _, prize := range odds.Prizes {
			assert.Equal(t, prize.Symbol == "scatter", prize.PerSpin > 0, "%+v", prize)
		}
		t.Log(odds.Scatters)
	}
}
