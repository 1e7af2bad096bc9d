package engine_test

import (
	"crypto/sha256"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// The values in this file stand for what is already in databases. If one no
// longer matches, repair the code: do not update the value.

func TestStoredSeedsDrawTheSameRoundsFromAnyGoroutine(t *testing.T) {
	game, err := engine.Load(testdata(t, "tiny_draw"))
	require.NoError(t, err)
	table := midTable(t, game)

	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			hash := sha256.New()
			for n := range uint64(1000) {
				for _, s := range table.Draw(seed(n), 100).Steps {
					_, _ = fmt.Fprintln(hash, uint8(s.Phase), s.FreeNo, s.FreeTotal, s.Grid, string(mustJSON(s.Wins)), s.Multiplier, s.Win, s.Jackpot)
				}
			}
			assert.Equal(t, "c9499070917294c8dcd744ad3638f84e0d3b9457ef1112e7e1d8fe602e399387", fmt.Sprintf("%x", hash.Sum(nil)))
		})
	}
	wg.Wait()
}

// Between them these games make every kind of draw.
func TestStoredSeedsDrawTheSameRoundsOfGamesWithParts(t *testing.T) {
	const strips = "A B S x A y B z z A | A W B S y A z x B | B A z S W A y x z B A"
	const pays = `"pays": {"A": {"3": 100}, "B": {"3": 40}}, `
	for want, s := range map[string]sketch{
		"782b1c0425ab1bbfc91d40db69845be58d9fd334e0850640998b1d72a17447a8": {rules: pays + `"paylines": [[0, 0, 0], [1, 1, 1], [2, 1, 0]], "direction": "both",
			"wilds": {"wild": {"multiplier": {"1": 2, "2": 1, "5": 1}, "expands": "reel", "sticky": true}},
			"scatters": {
				"scatter": {"spins": {"2": {"1": 3, "3": 1}}},
				"x": {"picks": {"2": 3}, "prizes": [10, 20, 30, 40], "stops": 2},
				"y": {"count": "reels", "picks": {"2": 2}, "prizes": {"10": 3, "90": 1}}},
			"feature": {
				"freeSpin": {"maxSpins": 6, "multiplier": {"1": 1, "3": 2}, "chosen": {"symbols": {"B": 2, "A": 1}}},
				"holdAndWin": {"symbol": "z", "count": 3, "values": {"10": 5, "100": 1}, "chance": 1500, "fullScreen": 1000}}`},
		"ee371bca825956cc7bba3b06d4f730484940d0b7e76eb8b2d2c5c11b1716dde2": {heights: `{"1": 1, "2": 2, "3": 3}`, rules: pays + `"ways": 27, "spinMultiplier": {"1": 4, "2": 1},
			"cascade": {"enabled": true, "multipliers": [1, 2, 3], "keep": true},
			"multiplierSymbol": {"symbol": "y", "values": {"2": 3, "7": 1}, "draw": "reel"},
			"feature": {"freeSpin": {"scatter": 2, "spins": 3, "maxSpins": 6}}`},
		"78b0fd92dceedd9b918f9f64dce11c0e8c00fd4a2b09d998fc2d23750dff1ce6": {rules: pays + `"wins": "clusters", "cascade": {"enabled": true, "scatters": "every"}, "maxWinX": 50000,
			"multiplierSymbol": {"symbol": "y", "values": {"2": 3, "7": 1}, "applies": "spin", "keep": true},
			"multiplierCells": {"multipliers": [1, 2, 4], "keep": true},
			"feature": {"freeSpin": {"scatter": 2, "spins": 3, "maxSpins": 6}}`},
	} {
		s.rows, s.reels = 3, strips
		paytable, strips := s.files()
		table, n, hash := midTable(t, s.load(t)), readNaive(paytable, strips, "calm.mid"), sha256.New()
		n.bet = 100
		for i := range uint64(300) {
			round := table.Draw(seed(i), 100)
			requireSameRound(t, n.draw(seed(i)), round, s.rules)
			for _, s := range round.Steps {
				_, _ = fmt.Fprintln(hash, uint8(s.Phase), s.FreeNo, s.FreeTotal, s.Grid, string(mustJSON(s.Wins)), s.Multiplier, s.Win, string(mustJSON(s.Extras)))
			}
		}
		assert.Equal(t, want, fmt.Sprintf("%x", hash.Sum(nil)))
	}
}

func TestStoredFingerprintsStayTheSame(t *testing.T) {
	game, err := engine.Load(testdata(t, "tiny_draw"))
	require.NoError(t, err)
	paytable, strips := game.Fingerprints()
	assert.Equal(t, "3ea22803ee29f82936c930df6e0e1556f5d51f93c6aeac4c3753794270190b60", fmt.Sprintf("%x", paytable))
	assert.Equal(t, "d1ec71c4ec8ac138f20b07edf8463639d4d55f9dbf6788dd02427a53cf779d06", fmt.Sprintf("%x", strips))
}
