package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
)

func TestBetStepKeepsEveryKindOfWinWhole(t *testing.T) {
	for rules, want := range map[string]int64{
		`"pays": {"A": {"3": 100}}`:                                          1,
		`"pays": {"A": {"3": 50}, "B": {"3": 20}}`:                           10,
		`"pays": {"A": {"3": 500}}, "betUnits": 30`:                          6,
		`"pays": {"A": {"3": 300}}, "betUnits": 3, "scatterPays": {"3": 25}`: 4,
		`"pays": {"A": {"3": 100}}, "maxWinX": 150`:                          2,
	} {
		assert.Equal(t, want, sketch{rules: `"ways": 1, ` + rules, reels: "A | A | A"}.load(t).BetStep(), rules)
	}
}

func TestRefusedBetNamesTheCauseAndIsNeverPlayed(t *testing.T) {
	game := sketch{rules: `"ways": 1, "pays": {"A": {"3": 25}}`, reels: "A | A | A"}.load(t)
	for bet, want := range map[int64]string{
		0:                 "not positive",
		-4:                "not positive",
		engine.MaxBet + 4: "above the limit of 1000000000",
		6:                 "fractional win: this game's bets are multiples of 4",
	} {
		assert.ErrorContains(t, game.CheckBet(bet), want)
		assert.Panics(t, func() { midTable(t, game).Draw(seed(0), bet) })
	}
	assert.NoError(t, game.CheckBet(4))
	assert.NoError(t, game.CheckBet(engine.MaxBet))
}
