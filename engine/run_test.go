package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/engine"
)

// totalsOf sums up a round's steps as a Run should, except for the limits.
func totalsOf(round engine.Round, symbols []string, sources *engine.Sources) engine.Totals {
	totals := engine.Totals{Win: round.Win, FreeSpins: round.Steps[len(round.Steps)-1].FreeTotal}
	for i, step := range round.Steps {
		if totals.Streak == i && step.Win > 0 && step.Phase <= engine.MainCascade {
			totals.Streak++
		}
		if step.Phase == engine.Bonus {
			totals.Bonuses++
		}
		if step.Phase == engine.Respin && step.Extras.Respins == 0 {
			totals.Holds++
		}
		totals.Jackpot = totals.Jackpot || step.Jackpot
		sources.ByPhase[step.Phase] += float64(step.Win)
		for _, win := range step.Wins {
			sources.BySymbol[slices.Index(symbols, win.Symbol)] += float64(win.Win) * float64(step.Multiplier/100)
		}
	}
	return totals
}

func TestRunGivesTheTotalsOfTheRoundsDrawnFromTheSameStream(t *testing.T) {
	kinds := map[[2]bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		game, n := randomGame(t, 4, 5)
		n.bet = game.BetStep()
		table, from := midTable(t, game), seed(rapid.Uint64().Draw(t, "seed"))
		var run engine.Run
		run.Reset(from)

		var want engine.Sources
		luck, clipped := newLuck(from), false
		for i := range 20 {
			round := n.drawFrom(luck)
			if i == 0 {
				require.Equal(t, round, table.Draw(from, n.bet))
			}
			totals, got := totalsOf(round, n.Symbols, &want), *run.Round(table)
			totals.Capped, totals.Cut, totals.Endless = round.Win == n.winCap(), got.Cut, got.Endless
			require.Equal(t, totals, got, "round %d", i)
			clipped = clipped || got.Capped
			kinds[[2]bool{got.Win > 0, got.Capped}]++
		}
		require.Equal(t, want.ByPhase, run.Sources.ByPhase)
		require.Equal(t, sum(want.ByPhase[:]), sum(run.Sources.BySymbol[:]), "a clipped step is shared out too")
		if !clipped {
			require.Equal(t, want.BySymbol, run.Sources.BySymbol)
		}
	})
	assert.Len(t, kinds, 3, "the random games must lose, win and reach their cap")
}

func TestPlayCountsWhatRoundByRoundWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game, _ := randomGame(t, 3, 5)
		requirePlayCountsEachRound(t, midTable(t, game), seed(rapid.Uint64().Draw(t, "seed")))
	})
}

func requirePlayCountsEachRound(t require.TestingT, table *engine.Table, from engine.Seed) {
	var single, batched engine.Run
	single.Reset(from)
	batched.Reset(from)
	var want, got []engine.Totals
	for _, rounds := range []int64{0, 1, 7, 120} {
		for range rounds {
			if round := *single.Round(table); round != (engine.Totals{}) {
				want = append(want, round)
			}
		}
		batched.Play(table, rounds, func(round *engine.Totals) { got = append(got, *round) })
		require.Equal(t, want, got)
	}
	require.Equal(t, single.Sources, batched.Sources)
}

func TestRunAllocatesNothing(t *testing.T) {
	game, err := engine.Load(testdata(t, "tiny_draw"))
	require.NoError(t, err)
	table := midTable(t, game)
	var run engine.Run
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		run.Reset(seed(1))
		for range 2000 {
			run.Round(table)
		}
	}))
}

func TestLookingBeyondTheCapChangesNoRoundAndAllocatesNothing(t *testing.T) {
	capped := 0
	for _, g := range mixedGames(t)[:*gameCount/4] {
		var plain, curious engine.Run
		plain.Reset(seed(1))
		curious.Reset(seed(1))
		for range 30 {
			round := *curious.Round(g.table)
			require.Equal(t, *plain.Round(g.table), round, g)
			if round.Capped {
				capped++
				require.GreaterOrEqual(t, curious.BeyondCap(), int64(0), g)
			}
		}
	}
	assert.Greater(t, capped, *gameCount/10)

	table := midTable(t, sketch{reels: "A x | A x x | A A x x", rules: `"paylines": [[0, 0, 0]], "pays": {"A": {"3": 300}}, "maxWinX": 200, "cascade": {"enabled": true}`}.load(t))
	var run engine.Run
	var lost int64
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		run.Reset(seed(1))
		for range 200 {
			if run.Round(table).Capped {
				lost += run.BeyondCap()
			}
		}
	}))
	assert.Positive(t, lost)
}

// tryOut makes a table of a sketch without the checks of loading.
func (s sketch) tryOut(t *testing.T) (*engine.Table, error) {
	file, _ := s.files()
	paytable, err := engine.LoadPaytable(file)
	require.NoError(t, err)
	rules := paytable.Rules()
	var strips engine.Strips
	for _, names := range parseReels(s.reels) {
		var strip []engine.Symbol
		for _, name := range names {
			strip = append(strip, rules.SymbolNamed(name))
		}
		strips.Reels = append(strips.Reels, strip)
	}
	return paytable.NewTable("calm.mid", strips)
}

func TestRunSaysWhichLimitEndedARound(t *testing.T) {
	const cascades = oneLine + `"cascade": {"enabled": true, "refill": "strip"}`
	for name, c := range map[string]struct {
		sketch
		capped, cut, endless bool
	}{
		"an endless cascade":     {sketch{rules: cascades, reels: "A | A | A"}, false, true, true},
		"one hidden by the cap":  {sketch{rules: cascades + `, "maxWinX": 500`, reels: "A | A | A"}, true, false, true},
		"a long one that ends":   {sketch{rules: cascades + `, "maxWinX": 200`, reels: "x " + strings.Repeat("A ", 900) + "| A | A"}, true, false, false},
		"too many free spins":    {sketch{rules: oneLine + `"feature": {"freeSpin": {"scatter": 1, "spins": 2, "maxSpins": 5000}}`, reels: "S | x | x"}, false, true, false},
		"just enough free spins": {sketch{rules: oneLine + `"feature": {"freeSpin": {"scatter": 1, "spins": 2, "maxSpins": 4999}}`, reels: "S | x | x"}, false, false, false},
	} {
		table, err := c.tryOut(t)
		require.NoError(t, err)
		var run engine.Run
		run.Reset(seed(1))
		got := run.Round(table)
		assert.Equal(t, []bool{c.capped, c.cut, c.endless}, []bool{got.Capped, got.Cut, got.Endless}, name)
	}
}

func TestTableToTryOutMustFitThePaytable(t *testing.T) {
	const ways = `"ways": 1, "pays": {"A": {"3": 100}}`
	for reels, cause := range map[string]string{
		"A | A | unknown": "reel 3 cannot hold symbol 127",
		"W | A | A":       "reel 1 cannot hold symbol 0",
		"A |  | A":        "want 1 to 1000 symbols on reel 2, found 0",
	} {
		_, err := sketch{rules: ways, reels: reels}.tryOut(t)
		assert.ErrorContains(t, err, cause)
	}
	_, err := loadSample(t).NewTable("calm.mid", engine.Strips{})
	assert.ErrorContains(t, err, "want 3 reels, found 0")
}
