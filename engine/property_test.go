package engine_test

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/engine"
)

// compareRounds draws rounds from both evaluators and hands each to note.
func compareRounds(t *rapid.T, game *engine.Game, n naive, rounds uint64, note func(engine.Round)) {
	n.bet = game.BetStep() * oneOf(t, "bet", 1, 7, engine.MaxBet/game.BetStep())
	table, first := midTable(t, game), rapid.Uint64().Draw(t, "seed")
	for i := range rounds {
		want, got := n.draw(seed(first+i)), table.Draw(seed(first+i), n.bet)
		if !reflect.DeepEqual(want, got) {
			require.Equal(t, want, got, "%s\n%s", mustJSON(n.paytableFile), n.strips())
		}
		note(got)
	}
}

func TestRandomScreensPayAsTheNaiveEvaluatorSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPaytable(t, 8, 8)
		table := tableFile{Reels: randomReels(t, p, 40)}
		game, err := engine.Load(mustJSON(p), table.strips())
		require.NoError(t, err)
		compareRounds(t, game, newNaive(p, table), 10, func(engine.Round) {})
	})
}

func TestRandomRoundsPlayAsTheNaiveEvaluatorSays(t *testing.T) {
	met := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		game, n := randomGame(t, 4, 4)
		compareRounds(t, game, n, 12, func(r engine.Round) {
			for name, happened := range events(n.paytableFile, r) {
				met[name] = met[name] || happened
			}
		})
	})
	for name, happened := range met {
		assert.True(t, happened, "no random round had: %s", name)
	}
}

// events tells which of the rarer rules a round exercised, so that the test
// cannot pass by drawing dull games.
func events(p paytableFile, r engine.Round) map[string]bool {
	has := func(test func(engine.Step) bool) bool { return slices.ContainsFunc(r.Steps, test) }
	last := r.Steps[len(r.Steps)-1]
	cascades := has(func(s engine.Step) bool { return s.Phase == engine.MainCascade && s.Win > 0 })
	return map[string]bool{
		"a cascade of lines":      cascades && p.Ways == 0,
		"a cascade of ways":       cascades && p.Ways > 0,
		"a refill from the strip": cascades && p.Cascade.Refill == "strip",
		"a drawn refill":          cascades && p.Cascade.Refill != "strip",
		"a free cascade":          has(func(s engine.Step) bool { return s.Phase == engine.FreeCascade }),
		"a retrigger":             has(func(s engine.Step) bool { return s.FreeNo > 0 && s.FreeTotal < last.FreeTotal }),
		"the last allowed spin":   last.FreeNo > 1 && last.FreeNo == p.Feature.FreeSpin.MaxSpins,
		"free spins cut by a cap": last.FreeNo < last.FreeTotal,
		"MaxWin":                  r.Win == engine.MaxWin,
		"a late jackpot":          !r.Steps[0].Jackpot && has(func(s engine.Step) bool { return s.Jackpot }),
		"scatters in a cascade": has(func(s engine.Step) bool {
			return s.Phase == engine.MainCascade && strings.Contains(summary(s), "scatter")
		}),
	}
}

func TestBetIsAcceptedExactlyWhenNoWinIsFractional(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomPaytable(t, 3, 3)
		game, err := engine.Load(mustJSON(p), tableFile{Reels: randomReels(t, p, 1)}.strips())
		require.NoError(t, err)

		step := game.BetStep()
		for _, bet := range []int64{1, step, 3 * step, step + 1, max(step/2, 1), max(step/3, 1), max(step/5, 1)} {
			whole := bet*p.MaxWinX%100 == 0
			for pay := range maps.Values(p.ScatterPays) {
				whole = whole && bet*pay%100 == 0
			}
			for _, pays := range p.Pays {
				for pay := range maps.Values(pays) {
					whole = whole && bet*pay%(100*cmp.Or(p.BetUnits, 1)) == 0
				}
			}
			require.Equal(t, whole, game.CheckBet(bet) == nil, "bet %d, step %d", bet, step)
			require.Equal(t, whole, bet%step == 0, "bet %d, step %d", bet, step)
		}
	})
}
