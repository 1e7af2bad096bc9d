package engine_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
)

const twoAsWinTheJackpot = `"jackpot": {"contribution": 150, "fullBet": 1000, "trigger": {"symbol": "A", "count": 2}}`

func TestJackpotNeedsALineOrWayThatStartsWithTheSymbolItself(t *testing.T) {
	const line, ways = `"paylines": [[0, 0, 0]]`, `"ways": 8`
	for name, c := range map[string]struct {
		shape, screen string
		want          bool
	}{
		"on a line that pays nothing": {line, "A x | A x | y x", true},
		"a longer run":                {line, "A x | A x | A x", true},
		"off the line":                {line, "A x | x A | A x", false},
		"not from the left":           {line, "x x | A x | A x", false},
		"a wild on the line":          {line, "A A | W A | A x", false},
		"on a way":                    {ways, "A x | x A | y y", true},
		"a wild on the way":           {ways, "A x | x W | A A", false},
	} {
		t.Run(name, func(t *testing.T) {
			s := sketch{rows: 2, rules: c.shape + `, "pays": {"A": {"3": 100}}, ` + twoAsWinTheJackpot, reels: c.screen}
			assert.Equal(t, c.want, s.draw(t, 100).Steps[0].Jackpot)
		})
	}
}

func TestJackpotIsWonOnceARoundBesideTheOrdinaryWin(t *testing.T) {
	round := sketch{
		rules: oneLine + twoAsWinTheJackpot + `, "feature": {"freeSpin": {"scatter": 3, "spins": 2}}`,
		reels: "S | S | S", freeReels: "A | A | A",
	}.draw(t, 100)
	assert.Equal(t, []bool{false, true, false}, each(round, func(s engine.Step) bool { return s.Jackpot }))
	assert.Equal(t, []int64{0, 100, 100}, stepWins(round))
}

func TestCappedStepStillWinsTheJackpot(t *testing.T) {
	step := sketch{rules: oneLine + twoAsWinTheJackpot + `, "maxWinX": 50`, reels: "A | A | A"}.draw(t, 100).Steps[0]
	assert.True(t, step.Jackpot)
	assert.EqualValues(t, 50, step.Win)
}

func TestGameStatesItsJackpotTerms(t *testing.T) {
	terms, ok := sketch{rules: oneLine + twoAsWinTheJackpot, reels: "A | A | A"}.load(t).Jackpot()
	assert.True(t, ok)
	assert.Equal(t, engine.Jackpot{Contribution: 150, FullBet: 1000}, terms)

	_, ok = sketch{rules: oneLine, reels: "A | A | A"}.load(t).Jackpot()
	assert.False(t, ok)
}

func TestSmallerBetGetsItsShareRoundedDown(t *testing.T) {
	for _, c := range []struct{ fullBet, amount, bet, want int64 }{
		{0, 999, 1, 999},
		{1000, 999, 1000, 999},
		{1000, 999, 5000, 999},
		{1000, 999, 20, 19},
		{1000, 0, 20, 0},
		{engine.MaxBet, math.MaxInt64, engine.MaxBet - 1, 9_223_372_027_631_403_770},
	} {
		assert.Equal(t, c.want, engine.Jackpot{FullBet: c.fullBet}.Share(c.amount, c.bet), "%+v", c)
	}
}
