package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// These rounds are worked out by hand, at a bet of 100, so that a pay reads as its win.

// story tells each step as "phase: screen: wins → win".
func story(r engine.Round) []string {
	return each(r, func(s engine.Step) string {
		return fmt.Sprintf("%d: %s: %s → %d", s.Phase, picture(s.Grid), summary(s), s.Win)
	})
}

func TestScreenPaysByItsParts(t *testing.T) {
	const line = `"paylines": [[0, 0, 0, 0, 0]], "pays": {"A": {"2": 10, "3": 30, "4": 40, "5": 50}, "B": {"3": 7, "4": 8, "5": 9}}, `
	const bolts = line + `"wilds": {"wild": {"multiplier": 2}, "y": {"multiplier": 3}}`
	for name, c := range map[string]struct {
		sketch
		want string
	}{
		"a wild serves two symbols anywhere": {sketch{rows: 2, reels: "A B | W x | B A", rules: `"wins": "anywhere", "pays": {"A": {"3": 30}, "B": {"2": 5, "4": 9}}`}, "A×3=30 B×3=5"},
		"corners do not join a cluster":      {sketch{rows: 2, reels: "A A | A x | x A | A A", rules: `"wins": "clusters", "pays": {"A": {"3": 30, "6": 99}}`}, "A×3=30 A×3=30"},
		"both sides pay":                     {sketch{reels: "A | A | W | B | B", rules: line + `"direction": "both"`}, "A×3=30 B×3=7"},
		"five of a kind pay once":            {sketch{reels: "A | A | A | A | A", rules: line + `"direction": "both"`}, "A×5=50"},
		"a run in the middle":                {sketch{reels: "x | B | B | B | x", rules: line + `"direction": "any"`}, "B×3=7"},
		"wilds' factors multiply":            {sketch{reels: "A | W | y | x | x", rules: bolts}, "A×3=180"},
		"or add up":                          {sketch{reels: "A | W | y | x | x", rules: bolts + `, "wildMultipliers": "sum"`}, "A×3=150"},
		"or only the highest counts":         {sketch{reels: "A | W | y | x | x", rules: bolts + `, "wildMultipliers": "highest"`}, "A×3=90"},
		"a factor stops at 10^9":             {sketch{reels: "A | W | W | W | x", rules: line + `"wilds": {"wild": {"multiplier": 10000}}`}, "A×4=40000000000"},
		"of two ways one is tripled":         {sketch{rows: 2, reels: "A x | A W | A x", rules: eightWays + `"wilds": {"wild": {"multiplier": 3}}`}, "A×3=400"},
		"a wild expands onto the line":       {sketch{rows: 2, reels: "A x | x W | A x", rules: oneLine + `"wilds": {"wild": {"expands": "reel"}}`}, "A×3=100"},
		"a large symbol is all its cells":    {sketch{rows: 2, reels: "A x | A x | x", rules: eightWays + `"large": {"reels": [2, 3]}`}, "A×3=400"},
		"short reels make fewer ways":        {sketch{rows: 2, heights: `[1, 2, 1]`, reels: "A | A | A", rules: `"ways": 2, "pays": {"A": {"3": 100}}`}, "A×3=200"},
		"any bar": {
			sketch{reels: "A | B | W", rules: `"paylines": [[0, 0, 0]], "groups": {"bars": {"symbols": ["A", "B"]}}, "pays": {"A": {"3": 90}, "bars": {"3": 5}}`},
			"bars×3=5",
		},
	} {
		assert.Equal(t, c.want, summary(c.draw(t, 100).Steps[0]), name)
	}
}

func TestMultiplierSymbolsMultiplyTheWholeSpinAfterItsCascade(t *testing.T) {
	round := sketch{rows: 2, reels: "A A x B | A y B | x y", rules: anywhere + `"cascade": {"enabled": true, "refill": "strip"},
		"multiplierSymbol": {"symbol": "y", "values": 3, "applies": "spin"}`}.draw(t, 100)
	assert.Equal(t, []string{
		"1: A A | A y | x y: A×3=100 → 100",
		"2: x B | B y | x y:  → 0",
		"5: x B | B y | x y: y×2=500 → 500", // 100 × (3 + 3), less the 100 paid
	}, story(round))
}

func TestMarkedCellsAddUpToMultiplyTheNextWin(t *testing.T) {
	round := sketch{reels: "A x A A | A | A", rules: oneLine + `"cascade": {"enabled": true, "refill": "strip"},
		"multiplierCells": {"multipliers": [2, 4]}`}.draw(t, 100)
	assert.Equal(t, []int64{100, 600, 1200, 0}, stepWins(round))
}

func TestStickyWildIsHeldThroughTheFreeSpins(t *testing.T) {
	round := sketch{reels: "S | W | x", freeReels: "A | x | A", rules: oneLine + `"wilds": {"wild": {"sticky": true, "multiplier": 2}},
		"feature": {"freeSpin": {"scatter": 1, "spins": 2}}`}.draw(t, 100)
	assert.Equal(t, []string{"1: S | W | x:  → 0", "3: A | W | A: A×3=200 → 200", "3: A | W | A: A×3=200 → 200"}, story(round))
	assert.JSONEq(t, `{"held": [[0, 1]], "multipliers": [{"cell": [0, 1], "value": 2}]}`, string(mustJSON(round.Steps[2].Extras)))
}

func TestHeldWildIsNoScatterOnLaterScreensEither(t *testing.T) {
	round := sketch{
		rows: 2, reels: "W x | x | x", freeReels: "x A y y | x A y y | x A y y", rules: `"paylines": [[1, 1, 1]], "pays": {"A": {"3": 100}},
		"wilds": {"wild": {"sticky": true}}, "scatters": {"wild": {"spins": {"1": 1}}},
		"cascade": {"enabled": true, "refill": "strip", "scatters": "every"}, "feature": {"freeSpin": {}}`,
	}.draw(t, 100, at("W x | x | x", 0, 0, 0), at("x A y y | x A y y | x A y y", 0, 0, 0))
	assert.Equal(t, []string{"3: W A | x A | x A: A×3=100 → 100", "4: y W | y x | y x:  → 0"}, story(round)[2:])
}

func TestEveryLineOfManyPaysFromTheRight(t *testing.T) {
	assert.Len(t, lineGame(256, `"direction": "both"`, "x | x | A | A | A", "").draw(t, 100).Steps[0].Wins, 256)
}

func TestFreeSpinsMayDoWithoutTheCascadesOfMultiplierCells(t *testing.T) {
	round := sketch{reels: "S | x | x", freeReels: "A | A | A", rules: oneLine + cascading + `"multiplierCells": {"multipliers": [2]},
		"feature": {"freeSpin": {"scatter": 1, "spins": 2, "rules": {"cascade": {"enabled": false}}}}`}.draw(t, 100)
	assert.Equal(t, []int64{0, 100, 100}, stepWins(round))
}

func TestChosenSymbolPaysOnEveryLineFromReelsApart(t *testing.T) {
	round := sketch{rows: 2, reels: "S | x | x", freeReels: "A x | x | A x", rules: `"paylines": [[0, 0, 0], [1, 1, 1]], "pays": {"A": {"2": 30, "3": 90}},
		"feature": {"freeSpin": {"scatter": 1, "spins": 1, "multiplier": 5, "chosen": {"symbols": ["A"]}}}`}.draw(t, 100)
	assert.Equal(t, []engine.Phase{engine.MainSpin, engine.FreeSpin, engine.Expansion}, phases(round))
	assert.Equal(t, "A×2=60", summary(round.Steps[2]))
	assert.EqualValues(t, 300, round.Win)
}

func TestRespinThatFillsTheScreenPaysAllCashAndThePrize(t *testing.T) {
	round := sketch{reels: "z | x | z", rules: oneLine +
		`"feature": {"holdAndWin": {"symbol": "z", "count": 2, "values": 50, "chance": 10000, "fullScreen": 1000}}`}.draw(t, 100)
	assert.Equal(t, []string{"1: z | x | z:  → 0", "9: z | z | z: z×3=150 z×3=1000 → 1150"}, story(round))
	assert.Equal(t, []engine.Cell{{0, 0}, {0, 2}}, round.Steps[1].Extras.Held)
}

func TestBoughtRoundPaysAndIsCappedByTheBaseBet(t *testing.T) {
	game := sketch{
		reels: "A | A | A", modes: map[string]tableFile{"buy": {Reels: parseReels("S | S | S")}},
		rules: oneLine + freeSpins("") + `, "maxWinX": 250, "betModes": {"buy": {"cost": 200, "buys": "freeSpin"}}`,
	}.load(t)
	table, ok := game.Table("calm.mid.buy")
	require.True(t, ok)
	assert.Equal(t, []int64{0, 100, 100, 50}, stepWins(table.Draw(seed(1), 200)))
	assert.EqualValues(t, 100, table.BaseBet(200))
	assert.Error(t, table.CheckBet(202), "a base bet of 101 would make the cap fractional")
	assert.Error(t, table.CheckBet(201))
}
