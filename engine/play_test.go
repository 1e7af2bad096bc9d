package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/engine"
)

// oneLine pays the bet for A A A on the top row.
const oneLine = `"paylines": [[0, 0, 0]], "pays": {"A": {"3": 100}}, `

func phases(r engine.Round) []engine.Phase {
	return each(r, func(s engine.Step) engine.Phase { return s.Phase })
}

func freeCounts(r engine.Round) []string {
	return each(r, func(s engine.Step) string { return fmt.Sprintf("%d/%d", s.FreeNo, s.FreeTotal) })
}

func TestCascadeDropsTheRestAndReadsTheStripUpward(t *testing.T) {
	round := sketch{
		rows:  3,
		rules: `"ways": 27, "pays": {"A": {"3": 100}}, "cascade": {"enabled": true, "refill": "strip"}`,
		reels: "A x A y z | x A y B | B x A z", cascadeReels: "B | B | B",
	}.draw(t, 100)
	assert.Equal(t, []string{"A x A | x A y | B x A", "y z x | B x y | z B x"}, screens(round))
	assert.Equal(t, []engine.Phase{engine.MainSpin, engine.MainCascade}, phases(round))
	assert.Equal(t, []int64{200, 0}, stepWins(round))
}

func TestDrawnRefillTakesOneCursorASpin(t *testing.T) {
	s := sketch{rules: oneLine + `"cascade": {"enabled": true}`, reels: "A | A | A", cascadeReels: "x A y | A y z | z x A"}
	round := s.draw(t, 100, at(s.reels, 0, 0, 0), at(s.cascadeReels, 2, 1, 0))
	assert.Equal(t, []string{"A | A | A", "A | A | A", "x | z | x"}, screens(round))
}

func TestDrawnRefillFallsBackToTheReelsInUse(t *testing.T) {
	s := sketch{
		rules: oneLine + `"cascade": {"enabled": true}, "feature": {"freeSpin": {"scatter": 3, "spins": 1}}`,
		reels: "S | S | S", freeReels: "A x y | A x y | A x z",
	}
	round := s.draw(t, 100, at(s.reels, 0, 0, 0), at(s.freeReels, 0, 0, 0), at(s.freeReels, 2, 0, 0))
	assert.Equal(t, []string{"S | S | S", "A | A | A", "x | y | z"}, screens(round))
	assert.Equal(t, []engine.Phase{engine.MainSpin, engine.FreeSpin, engine.FreeCascade}, phases(round))
}

func TestDisabledCascadeNeitherRefillsNorMultiplies(t *testing.T) {
	s := sketch{rules: oneLine + `"cascade": {"enabled": false, "multipliers": [7]}`, reels: "A | A | A"}
	assert.Equal(t, []int64{100}, stepWins(s.draw(t, 100)))
}

func TestMultiplierClimbsByScreenRepeatsAndRestartsEachSpin(t *testing.T) {
	s := sketch{
		rules: `"paylines": [[0, 0, 0, 0]], "pays": {"A": {"3": 100, "4": 900}},
			"cascade": {"enabled": true, "refill": "strip", "multipliers": [1, 2]},
			"feature": {"freeSpin": {"scatter": 1, "spins": 1, "multiplier": 3}}`,
		reels: "A x A A | A | A | S", freeReels: "A x | A | A | y",
	}
	round := s.draw(t, 100, at(s.reels, 0, 0, 0, 0), at(s.freeReels, 0, 0, 0, 0))
	assert.Equal(t, []int64{100, 200, 200, 200, 300, 600}, each(round, func(s engine.Step) int64 { return s.Multiplier }))
	assert.Equal(t, []int64{100, 200, 200, 0, 300, 0}, stepWins(round))
	assert.Equal(t, "A×3=100", summary(round.Steps[4]))
	assert.EqualValues(t, 800, round.Win)
}

func TestScatterModeSaysWhenScattersCountAndWhetherTheyLeave(t *testing.T) {
	const pays, awards = `"scatterPays": {"1": 500}`, `"feature": {"freeSpin": {"scatter": 1, "spins": 1}}`
	for name, c := range map[string]struct {
		mode, rules, reels string
		want               []string
	}{
		"first: paid once, stay":  {"first", pays, "A | A | A | S", []string{"A | A | A | S: A×3=100 scatter×1=500", "x | y | y | S: "}},
		"first: no cascade alone": {"first", pays, "x | x | x | S", []string{"x | x | x | S: scatter×1=500"}},
		"first: late ones unpaid": {"first", pays, "A | A | A | A", []string{"A | A | A | A: A×4=900", "x | y | y | S: "}},
		"first: award, stay":      {"first", awards, "x | x | x | S", []string{"x | x | x | S: ", "z | z | z | z: "}},
		"every: late ones paid":   {"every", pays, "A | A | A | A", []string{"A | A | A | A: A×4=900", "x | y | y | S: scatter×1=500", "x | y | y | z: "}},
		"every: award and leave":  {"every", awards, "S | x | x | x", []string{"S | x | x | x: scatter×1=0", "x | x | x | x: ", "z | z | z | z: "}},
		"every: too few stay":     {"every", `"scatterPays": {"2": 500}`, "A | A | A | S", []string{"A | A | A | S: A×3=100", "x | y | y | S: "}},
	} {
		t.Run(name, func(t *testing.T) {
			s := sketch{
				rules: `"paylines": [[0, 0, 0, 0]], "pays": {"A": {"3": 100, "4": 900}},
					"cascade": {"enabled": true, "scatters": "` + c.mode + `"}, ` + c.rules,
				reels: c.reels, cascadeReels: "x | y | y | z S", freeReels: "z | z | z | z",
			}
			round := s.draw(t, 100, at(s.reels, 0, 0, 0, 0), at(s.cascadeReels, 0, 0, 0, 0))
			assert.Equal(t, c.want, each(round, func(s engine.Step) string { return picture(s.Grid) + ": " + summary(s) }))
		})
	}
}

func TestFreeSpinsAreCountedAsTheyAreAwarded(t *testing.T) {
	for name, c := range map[string]struct {
		freeSpin, freeReels string
		want                []string
	}{
		"too few scatters":      {`"scatter": 3, "spins": 2`, "", []string{"0/0"}},
		"more than enough":      {`"scatter": 1, "spins": 2`, "x | x | x", []string{"0/2", "1/2", "2/2"}},
		"highest award reached": {`"awards": {"1": 5, "2": 1, "3": 9}`, "x | x | x", []string{"0/1", "1/1"}},
		"retrigger to maxSpins": {`"scatter": 2, "spins": 2, "maxSpins": 5`, "", []string{"0/2", "1/4", "2/5", "3/5", "4/5", "5/5"}},
		"no retrigger":          {`"scatter": 2, "spins": 2, "retrigger": false`, "", []string{"0/2", "1/2", "2/2"}},
		"first award clipped":   {`"scatter": 2, "spins": 9, "maxSpins": 1`, "", []string{"0/1", "1/1"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := sketch{rules: oneLine + `"feature": {"freeSpin": {` + c.freeSpin + `}}`, reels: "S | x | S", freeReels: c.freeReels}
			assert.Equal(t, c.want, freeCounts(s.draw(t, 100)))
		})
	}
}

func TestFreeSpinsStopAtAHundredByDefault(t *testing.T) {
	s := sketch{rules: oneLine + `"feature": {"freeSpin": {"scatter": 3, "spins": 7}}`, reels: "S | S | S"}
	assert.Len(t, s.draw(t, 100).Steps, 1+100)
}

func TestRoundEndsAfterFiveThousandSteps(t *testing.T) {
	s := sketch{rules: oneLine + `"feature": {"freeSpin": {"scatter": 3, "spins": 7, "maxSpins": 10000}}`, reels: "S | S | S"}
	assert.Len(t, s.draw(t, 100).Steps, 5000)
}

func TestMaxWinXEndsTheRoundAndClipsItsLastStep(t *testing.T) {
	for maxWinX, want := range map[int][]int64{
		50:  {0, 100},
		200: {0, 200, 200},
		250: {0, 200, 200, 100},
		900: {0, 200, 200, 200, 200},
	} {
		round := sketch{
			rules: oneLine + fmt.Sprintf(`"maxWinX": %d, "feature": {"freeSpin": {"scatter": 3, "spins": 4}}`, maxWinX),
			reels: "S | S | S", freeReels: "A | A | A",
		}.draw(t, 200)
		assert.Equal(t, want, stepWins(round), "maxWinX %d", maxWinX)
		assert.Equal(t, "A×3=200", summary(round.Steps[len(round.Steps)-1]))
	}
}

func TestLargestGameAtTheLargestBetWinsMaxWin(t *testing.T) {
	for _, maxWinX := range []string{"", `"maxWinX": 1000000000,`} {
		round := sketch{
			rows: 8,
			rules: maxWinX + `"ways": 16777216, "pays": {"A": {"8": 1000000000}, "B": {"8": 1}},
				"feature": {"freeSpin": {"scatter": 64, "spins": 9, "multiplier": 10000}}`,
			reels: "S|S|S|S|S|S|S|S", freeReels: "A|A|A|A|A|A|A|A",
		}.draw(t, engine.MaxBet)
		assert.Equal(t, []int64{0, engine.MaxWin}, stepWins(round))
		assert.Equal(t, engine.MaxWin, round.Steps[1].Wins[0].Win)
		assert.Len(t, round.Steps[1].Wins[0].Cells, 64)
	}
}

func TestWinThatWouldWrapToZeroIsClipped(t *testing.T) {
	// 2^24 ways of 2^29 at 2^11 times the smallest bet make exactly 2^64.
	s := sketch{rows: 8, rules: `"ways": 16777216, "pays": {"A": {"8": 536870912}, "B": {"8": 1}}`, reels: "A|A|A|A|A|A|A|A"}
	assert.Equal(t, engine.MaxWin, s.draw(t, 100<<11).Win)
}
