package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// lineGame is 4×5, with so many lines.
func lineGame(lines int, rules, reels, freeReels string) sketch {
	var paylines [][]int
	for i := range lines {
		paylines = append(paylines, []int{i % 4, i / 4 % 4, i / 16 % 4, i / 64, 0})
	}
	return sketch{rows: 4, reels: reels, freeReels: freeReels, rules: fmt.Sprintf(
		`"pays": {"A": {"3": 10, "4": 20, "5": 50}, "B": {"3": 10, "4": 20, "5": 50}}, "paylines": %s, %s`, mustJSON(paylines), rules)}
}

func fiveOf(strip string) string { return strings.Join(slices.Repeat([]string{strip}, 5), " | ") }

const mixedReels = "A x y z B x S y z x y | x B y z x A y z S x y z x | y z A x y S z x B y z x W y z x y | z x B y A z x y | x y A z B x S"

func TestOutlineAgreesWithTheDrawnRoundAndNeverUnderstatesItsSize(t *testing.T) {
	const features = `"cascade": {"enabled": true, "scatters": "every"}, "feature": {"freeSpin": {"scatter": 3, "spins": 3}},
		"jackpot": {"contribution": 1, "trigger": {"symbol": "A", "count": 3}}`
	for _, game := range []sketch{
		lineGame(256, features, mixedReels, ""),
		{rows: 4, reels: mixedReels, rules: `"ways": 1024, "pays": {"A": {"3": 10, "4": 20, "5": 50}}, ` + features},
	} {
		table, laterJackpots := midTable(t, game.load(t)), 0
		for n := range uint64(500) {
			round, outline := table.Draw(seed(n), engine.MaxBet), table.Outline(seed(n), engine.MaxBet)
			stored := 0
			for _, step := range round.Steps {
				stored += len(mustJSON(step.Grid)) + len(mustJSON(step.Wins))
			}
			require.GreaterOrEqual(t, outline.Bytes, stored)
			require.Less(t, outline.Bytes, 2*stored+200*len(round.Steps))
			jackpot := slices.IndexFunc(round.Steps, func(s engine.Step) bool { return s.Jackpot })
			require.Equal(t, engine.Outline{
				Steps: len(round.Steps), Win: round.Win, Jackpot: jackpot >= 0, JackpotStep: max(jackpot, 0), Bytes: outline.Bytes,
			}, outline)
			laterJackpots += min(outline.JackpotStep, 1)
		}
		assert.Positive(t, laterJackpots)
	}
}

func TestRoundSizeRefusesFloodsHoweverRareAndNoOrdinaryGame(t *testing.T) {
	free := func(keys string) string { return `"feature": {"freeSpin": {"scatter": 5, ` + keys + `}}` }
	rare, full := fiveOf("S"+strings.Repeat(" x", 999)), fiveOf("A") // Five scatters once in 10^12 spins.
	for name, c := range map[string]struct {
		game  sketch
		cause string
	}{
		"256 lines, cascades, retriggers and no cap": {game: lineGame(256, `"cascade": {"enabled": true}, `+free(`"spins": 10, "maxSpins": 1000`), mixedReels, "")},
		"a few spins on which all lines win":         {game: lineGame(256, free(`"spins": 10, "retrigger": false, "maxSpins": 10000`), rare, full)},
		"a flood that the cap ends":                  {game: lineGame(256, `"maxWinX": 500000, `+free(`"spins": 10000, "maxSpins": 10000`), rare, full)},
		"5,000 small steps":                          {game: lineGame(20, free(`"spins": 10000, "maxSpins": 10000`), rare, full)},
		"a rare flood": {
			lineGame(256, free(`"spins": 10000, "maxSpins": 10000`), rare, full),
			`strips.json: tables["calm.mid"]: a round can be too large: one of 5000 steps, with 4999 free spins, takes 117.4 MiB, and the limit is 16 MiB`,
		},
		"a flood of long cascades": {
			lineGame(256, `"cascade": {"enabled": true, "refill": "strip"}, `+free(`"spins": 50`), rare, fiveOf("x x x x x x x x"+strings.Repeat(" A", 400))),
			"with 100 free spins",
		},
	} {
		t.Run(name, func(t *testing.T) {
			err := c.game.load(t).CheckRoundSize()
			if c.cause == "" {
				require.NoError(t, err)
				return
			}
			require.ErrorIs(t, err, engine.ErrTooLarge)
			assert.ErrorContains(t, err, c.cause)
		})
	}
}

func TestStepSaysThatTheCapCutIt(t *testing.T) {
	for maxWinX, want := range map[int][]bool{50: {true}, 100: {false}, 399: {false, true}, 400: {false, false}, 401: {false, false, true}} {
		round := sketch{reels: "A | A | A | S", rules: fmt.Sprintf(`"pays": {"A": {"3": 100, "4": 100}}, "paylines": [[0, 0, 0, 0]], "maxWinX": %d,
			"feature": {"freeSpin": {"scatter": 1, "spins": 5, "multiplier": 3}}`, maxWinX)}.draw(t, 100)
		assert.Equal(t, want, each(round, engine.Step.Capped), maxWinX)
	}
}

func TestFileOfCountlessValuesIsRefusedBeforeItIsHeld(t *testing.T) {
	_, err := engine.LoadPaytable([]byte("[" + strings.Repeat("0,", 1_200_000) + "0]"))
	assert.ErrorContains(t, err, "the file has more than 1200000 values")
}
