package engine_test

import (
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/slotd/slotd/engine"
)

func oneOf[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func between(t *rapid.T, label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(t, label)
}

func maybe(t *rapid.T, label string) bool { return rapid.Bool().Draw(t, label) }

// randomPay repeats a few values, so that wilds tie with other symbols, and has
// one that is large enough to reach MaxWin.
func randomPay(t *rapid.T) int64 {
	return oneOf[int64](t, "pay", 50, 100, 30, 200, 125, 7, 1000, 50, 100, 1_000_000_000)
}

// randomPaytable returns a game without cascades or free spins.
func randomPaytable(t *rapid.T, maxRows, maxCols int) paytableFile {
	p := paytableFile{GameID: "random", Version: 1}
	p.Pays = map[string]map[int]int64{}
	p.Grid.Rows, p.Grid.Cols = between(t, "rows", 1, maxRows), between(t, "cols", 3, maxCols)
	specials := oneOf(t, "specials", []string{"wild", "scatter"}, []string{"wild", "scatter"}, []string{"scatter"}, []string{"wild"}, nil)
	p.Symbols = rapid.Permutation(slices.Concat(specials, []string{"A", "B", "C", "D"})).Draw(t, "symbols")
	p.BetUnits = oneOf[int64](t, "betUnits", 0, 1, 3, 20)
	p.MaxWinX = oneOf[int64](t, "maxWinX", 0, 0, 250, 5000, 1_000_000_000)

	for _, name := range p.Symbols {
		if name == "scatter" || name == "D" {
			continue
		}
		p.Pays[name] = map[int]int64{}
		for count := oneOf(t, "least count", 3, 3, 2, 1); count <= p.Grid.Cols; count++ {
			p.Pays[name][count] = randomPay(t)
		}
	}
	if slices.Contains(p.Symbols, "scatter") && maybe(t, "scatter pays") {
		p.ScatterPays = map[int]int64{2: randomPay(t), between(t, "scatters", 1, p.Grid.Rows*p.Grid.Cols): randomPay(t)}
	}
	addLinesOrWays(t, &p)
	if name := oneOf(t, "jackpot symbol", p.Symbols...); maybe(t, "jackpot") && (name != "wild" || p.Ways == 0) {
		p.Jackpot.Trigger.Symbol, p.Jackpot.Trigger.Count = name, between(t, "jackpot count", 1, p.Grid.Cols)
	}
	return p
}

func addLinesOrWays(t *rapid.T, p *paytableFile) {
	if maybe(t, "lines") {
		line := rapid.SliceOfN(rapid.IntRange(0, p.Grid.Rows-1), p.Grid.Cols, p.Grid.Cols)
		fewest := oneOf(t, "fewest lines", 1, 1, 1, 62, 249) // Lines are judged 64 at a time.
		p.Paylines = rapid.SliceOfN(line, fewest, fewest+7).Draw(t, "paylines")
		return
	}
	p.Ways = 1
	for range p.Grid.Cols {
		p.Ways *= p.Grid.Rows
	}
}

func addFeatures(t *rapid.T, p *paytableFile) {
	p.Cascade = cascadeFile{
		Enabled:     oneOf(t, "cascade", true, true, false),
		Multipliers: oneOf(t, "multipliers", []int64{1, 2, 3, 5}, nil, []int64{2}, []int64{3, 10_000}),
		Refill:      oneOf(t, "refill", "strip", "", "draw"),
		Scatters:    oneOf(t, "scatter mode", "every", "", "first"),
	}
	if !slices.Contains(p.Symbols, "scatter") || !oneOf(t, "free spins", true, true, false) {
		return
	}
	free := freeSpinFile{
		Multiplier: always(oneOf[int64](t, "free multiplier", 3, 0, 10_000)),
		Retrigger:  oneOf(t, "retrigger", nil, new(false), new(true)),
		MaxSpins:   oneOf(t, "maxSpins", 4, 9, 1, 0),
	}
	if least, spins := between(t, "least scatters", 1, 2), int64(between(t, "spins", 1, 3)); maybe(t, "awards") {
		free.Awards = map[int]int64{least: spins, 3: 5}
	} else {
		free.Scatter, free.Spins = least, spins
	}
	p.Feature.FreeSpin = free
}

// randomReels gives every strip the given length or up to two cells more.
func randomReels(t *rapid.T, p paytableFile, length int) (strips reels) {
	// Rapid favours a list's first items, which would make most cascades endless.
	dice := newDice(seed(rapid.Uint64().Draw(t, "strips")))
	for col := range p.Grid.Cols {
		var strip []string
		for want := length + dice.roll(3); len(strip) < want; {
			if name := p.Symbols[dice.roll(len(p.Symbols))]; name != "wild" || col > 0 || p.Ways == 0 {
				strip = append(strip, name)
			}
		}
		strips = append(strips, strip)
	}
	return strips
}

func randomTable(t *rapid.T, p paytableFile) tableFile {
	table := tableFile{Reels: randomReels(t, p, between(t, "length", 2, 5))}
	if maybe(t, "cascadeReels") {
		table.CascadeReels = randomReels(t, p, 2)
	}
	if maybe(t, "freeReels") {
		table.FreeReels = randomReels(t, p, 2)
	}
	return table
}

// randomGame returns a game with any of the features, for both evaluators.
func randomGame(t *rapid.T, maxRows, maxCols int) (*engine.Game, naive) {
	for {
		p := randomPaytable(t, maxRows, maxCols)
		addFeatures(t, &p)
		table := randomTable(t, p)
		game, err := engine.Load(mustJSON(p), table.strips())
		if err == nil || !strings.Contains(err.Error(), "for ever") {
			require.NoError(t, err)
			return game, newNaive(p, table)
		}
	}
}
