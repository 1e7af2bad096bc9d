package engine_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

var (
	gameCount = flag.Int("games", 500, "how many random games to make from all the parts")
	firstGame = flag.Uint64("first-game", 0, "the seed of the first of them")
)

// A mixedGame is a random game, in its bet mode if it has one.
type mixedGame struct {
	seed             uint64
	paytable, strips []byte
	table            *engine.Table
	naive            naive
}

func (g mixedGame) String() string {
	return fmt.Sprintf("game %d\n%s\n%s", g.seed, g.paytable, g.strips)
}

// price returns what a round costs at the naive evaluator's bet.
func (g mixedGame) price() int64 {
	if mode, ok := g.naive.BetModes["other"]; ok {
		return g.naive.bet * mode.Cost / 100
	}
	return g.naive.bet
}

// unworkable has the causes for which the maker's games may be refused.
var unworkable = []string{
	"for ever", "do not start that", "could multiply it by more than",
	"it would cost more for the same reels", "no round could win more than it cost",
	// Free spins that replace only some keys can clash with the rest.
	"large symbols cannot cascade", "among the wildReels", "rules.multiplierCells: no win could ever meet a marked cell",
}

func makeGames(t *testing.T, s size, count int) (games []mixedGame) {
	t.Helper()
	for n := *firstGame; len(games) < count; n++ {
		m := maker{dice: newDice(seed(n)), size: s}
		p, table := m.game()
		g := mixedGame{seed: n, paytable: mustJSON(p), strips: table.strips()}
		game, err := engine.Load(g.paytable, g.strips)
		if err != nil && slices.ContainsFunc(unworkable, func(cause string) bool { return strings.Contains(err.Error(), cause) }) {
			continue
		}
		require.NoError(t, err, g)
		g.table, g.naive = midTable(t, game), readNaive(g.paytable, g.strips, "calm.mid")
		if mode, ok := g.table.InMode("other"); ok {
			g.table, g.naive = mode, g.naive.inMode("other")
		}
		g.naive.bet = game.BetStep()
		games = append(games, g)
	}
	return games
}

var mixed struct {
	sync.Once
	games []mixedGame
}

// mixedGames returns the same games to every test: mostly small ones, and some up to the largest screen.
func mixedGames(t *testing.T) []mixedGame {
	t.Helper()
	mixed.Do(func() {
		mixed.games = slices.Concat(
			makeGames(t, size{rows: 4, cols: 5, strip: 14, spins: 6}, *gameCount),
			makeGames(t, size{rows: 8, cols: 8, strip: 40, spins: 3}, *gameCount/20))
	})
	require.NotEmpty(t, mixed.games)
	return mixed.games
}

// requireSameRound shows the first step that differs.
func requireSameRound(t *testing.T, want, got engine.Round, game string) {
	t.Helper()
	if reflect.DeepEqual(want, got) {
		return
	}
	for i := range min(len(want.Steps), len(got.Steps)) {
		require.Equal(t, string(mustJSON(want.Steps[i])), string(mustJSON(got.Steps[i])), "step %d of %s", i, game)
	}
	require.Equal(t, want, got, game)
}

func TestMixedGamesPlayAsTheNaiveEvaluatorSays(t *testing.T) {
	t.Parallel()
	met := map[string]int{}
	for _, g := range mixedGames(t) {
		g.naive.met = met
		g.naive.bet *= []int64{1, 7, engine.MaxBet / g.price()}[g.seed%3]
		for n := range uint64(12) {
			from := seed(g.seed<<8 + n)
			round := g.naive.draw(from)
			requireSameRound(t, round, g.table.Draw(from, g.price()), g.String())

			mode := g.table.Mode()
			g.naive.note("an ante", mode.Name != "" && mode.Buys == "")
			g.naive.note("buying "+string(mode.Buys), mode.Buys != "")
			if mode.Buys != "" && round.Win < g.naive.winCap() {
				bought := map[engine.Feature]engine.Phase{"freeSpin": engine.FreeSpin, "holdAndWin": engine.Respin}[mode.Buys]
				require.Contains(t, phases(round), bought, g)
			}
		}
	}
	for _, rule := range everyRule {
		assert.GreaterOrEqual(t, met[rule], 3, "too few rounds had: %s", rule)
	}
}

// everyRule is what the random rounds must have met, so that the test cannot pass by drawing dull games.
var everyRule = []string{
	"a win of a run", "a win anywhere", "a win clusters", "a group", "a group anywhere, with a wild's factor",
	"a line off the first reel: both", "a line off the first reel: any", "a way off the first reel: both", "a way off the first reel: any",
	"a drawn height", "a wild reel", "a large symbol", "twin reels",

	"a wild's exception", "a wild alone", "a value that falls", "ways with their own wilds' factors",
	"several wilds' factors: product", "several wilds' factors: sum", "several wilds' factors: highest",
	"a wild that expands: reel", "a wild that expands: row", "a wild that expands: around",
	"a wild held from the main spin", "a held wild with a value",

	"scatters counted by cells", "scatters counted by reels", "scatters counted by run", "scatters on several lines",
	"a scatter that is wild", "a scatter with others", "a scatter that gives way", "a drawn number of spins",
	"a wheel", "a box that ends the bonus", "every box opened",

	"full reels", "a multiplier of the spin", "multiplier symbols on the screen", "multiplier symbols on the spin",
	"multiplier symbols added to a total", "one value for a reel's multiplier symbols", "multiplier cells", "multiplier cells kept",
	"a cascade's multiplier kept", "the cap in a step after the screens",

	"a drawn multiplier of free spins", "a chosen symbol that expands", "a line win that the chosen symbol gives up",
	"free spins with their own pays", "free spins with their own scatterPays", "free spins with their own awards",
	"free spins with their own scatters", "free spins with their own wilds", "free spins with their own wildMultipliers",
	"free spins with their own direction", "free spins with their own cascade", "free spins with their own wildReels",
	"free spins with their own large", "free spins with their own fullReels", "free spins with their own spinMultiplier",
	"free spins with their own multiplierSymbol", "free spins with their own multiplierCells",

	"respins set back", "respins that run out", "a prize for a full screen", "a screen full of cash from the start", "respins in a free spin",
	"an ante", "buying freeSpin", "buying holdAndWin",
}

func TestRunGivesTheTotalsOfMixedGames(t *testing.T) {
	t.Parallel()
	var run engine.Run // One serves all, so nothing may linger from the game before.
	for _, g := range mixedGames(t) {
		names := slices.Concat(g.naive.Symbols, slices.Sorted(maps.Keys(g.naive.Groups)))
		// A run spares a plain loss its other draws, so only its first round is that of a seed.
		for n := range uint64(30) {
			run.Reset(seed(n))
			var want engine.Sources
			round := g.table.Draw(seed(n), g.price())
			totals, got := totalsOf(round, names, &want), *run.Round(g.table)
			totals.Capped, totals.Cut, totals.Endless = round.Win == g.naive.winCap(), got.Cut, got.Endless
			require.Equal(t, totals, got, "seed %d of %s", n, g)
			require.Equal(t, want.ByPhase, run.Sources.ByPhase, g)
			require.Equal(t, float64(got.Win), sum(run.Sources.BySymbol[:]), g)
			require.True(t, got.Capped || want.BySymbol == run.Sources.BySymbol, g)
		}
	}
}

func TestPlayCountsMixedGamesAsRoundByRoundWould(t *testing.T) {
	t.Parallel()
	for _, g := range mixedGames(t) {
		requirePlayCountsEachRound(t, g.table, seed(g.seed))
	}
}

func TestNoMixedGameAllocatesInARun(t *testing.T) {
	var run engine.Run
	for _, g := range mixedGames(t) {
		require.Zero(t, testing.AllocsPerRun(2, func() {
			run.Reset(seed(g.seed))
			run.Round(g.table)
			run.Play(g.table, 10, func(*engine.Totals) {})
		}), g)
	}
}

func TestOutlineOfAMixedGameAgreesWithItsRoundAndNeverUnderstatesItsSize(t *testing.T) {
	t.Parallel()
	for _, g := range mixedGames(t) {
		bet := engine.MaxBet / g.price() * g.price()
		round, outline := g.table.Draw(seed(g.seed), bet), g.table.Outline(seed(g.seed), bet)
		jackpot := slices.IndexFunc(round.Steps, func(s engine.Step) bool { return s.Jackpot })
		require.Equal(t, engine.Outline{
			Steps: len(round.Steps), Win: round.Win, Jackpot: jackpot >= 0, JackpotStep: max(jackpot, 0), Bytes: outline.Bytes,
		}, outline, g)
		stored := 0
		for i, step := range round.Steps {
			stored += len(mustJSON(step.Grid)) + len(mustJSON(step.Wins)) + len(mustJSON(step.Extras))
			require.False(t, step.Capped() && i < len(round.Steps)-1, g)
		}
		require.GreaterOrEqual(t, outline.Bytes, stored, g)
	}
}

func TestOrderOfKeysChangesNoMixedGame(t *testing.T) {
	t.Parallel()
	order := rand.New(rand.NewPCG(1, 1))
	for _, g := range mixedGames(t)[:*gameCount/4] {
		paytable := withShuffledKeys(g.paytable, order)
		game, err := engine.Load(paytable, withShuffledKeys(g.strips, order))
		require.NoError(t, err, "%s", paytable)
		table, _ := game.Table(g.table.ID())
		require.True(t, reflect.DeepEqual(g.table.Rules(), table.Rules()), "%s\n%s", g, paytable)
		for n := range uint64(4) {
			requireSameRound(t, g.table.Draw(seed(n), g.price()), table.Draw(seed(n), g.price()), g.String())
		}
	}
}

func withShuffledKeys(value json.RawMessage, order *rand.Rand) []byte {
	var parts [][]byte
	switch value[0] {
	case '[':
		for _, item := range fromJSON[[]json.RawMessage](value) {
			parts = append(parts, withShuffledKeys(item, order))
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte(",")))
	case '{':
		object := fromJSON[map[string]json.RawMessage](value)
		for _, key := range slices.Sorted(maps.Keys(object)) {
			parts = slices.Insert(parts, order.IntN(len(parts)+1), fmt.Appendf(nil, "%q:%s", key, withShuffledKeys(object[key], order)))
		}
		return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
	}
	return value
}
