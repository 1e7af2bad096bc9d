package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

// The two files below use every key that can stand together. The tests of
// reading each change one thing in them.
const samplePaytable = `{
  "gameId": "sample",
  "version": 2,
  "grid": {"rows": 2, "cols": 3},
  "symbols": ["wild", "scatter", "A", "B", "x"],
  "pays": {"A": {"2": 50, "3": 100}, "B": {"3": 200}},
  "scatterPays": {"3": 500},
  "betUnits": 2,
  "lines": 2, "paylines": [[0, 0, 0], [1, 0, 1]],
  "cascade": {"enabled": true, "multipliers": [1, 2], "refill": "draw", "scatters": "first"},
  "feature": {"freeSpin": {"scatter": 3, "spins": 10, "multiplier": 2, "retrigger": true, "maxSpins": 50}},
  "jackpot": {"contribution": 100, "fullBet": 1000, "trigger": {"symbol": "B", "count": 3}},
  "maxWinX": 500000
}`

const sampleStrips = `{
  "version": 3,
  "paytableVersion": 2,
  "tables": {
    "hot.mid": {"reels": [["B"], ["x"], ["B"]]},
    "calm.low": {"reels": [["x"], ["x"], ["x"]]},
    "calm.mid": {
      "reels": [["A", "B"], ["A", "wild"], ["scatter", "B"]],
      "cascadeReels": [["x", "x"], ["A"], ["B"]],
      "freeReels": [["B", "A"], ["x"], ["A"]],
      "sim": {"spins": 1000000, "rtp": 9803, "hitRate": 2310, "cascadeRate": 1870,
        "avgCascade": 260, "freeRate": 85, "bigWinPer": 41200, "maxWinX": 180000}
    }
  }
}`

func loadSample(t *testing.T) *engine.Game {
	t.Helper()
	game, err := engine.Load([]byte(samplePaytable), []byte(sampleStrips))
	require.NoError(t, err)
	return game
}

func TestGameDescribesItself(t *testing.T) {
	game := loadSample(t)
	assert.Equal(t, "sample", game.ID())
	assert.Equal(t, []int{2, 3}, []int{game.PaytableVersion(), game.StripsVersion()})
	assert.Equal(t, []int{2, 3}, []int{game.Rows(), game.Cols()})
	assert.Equal(t, []string{"calm", "hot"}, game.Styles())
	assert.Equal(t, [][]int{{0, 0, 0}, {1, 0, 1}}, game.Paylines())

	var ids []string
	stated := map[string]int64{}
	for _, table := range game.Tables() {
		ids = append(ids, table.ID())
		if rtp, ok := table.StatedRTP(); ok {
			stated[table.ID()] = rtp
		}
	}
	assert.Equal(t, []string{"calm.low", "calm.mid", "hot.mid"}, ids)
	assert.Equal(t, map[string]int64{"calm.mid": 9803}, stated)
}

func TestMissingTierFallsBackToMid(t *testing.T) {
	game := loadSample(t)
	for tier, want := range map[engine.Tier]string{engine.Low: "calm.low", engine.Mid: "calm.mid", engine.High: "calm.mid"} {
		table, ok := game.TableFor("calm", tier)
		require.True(t, ok)
		assert.Equal(t, want, table.ID())
	}
	_, ok := game.TableFor("wild", engine.Mid)
	assert.False(t, ok, "an unknown style")
	_, ok = game.Table("calm.high")
	assert.False(t, ok, "a stored id never falls back")
}

func TestCanonicalJSONIsStrictAndLoadsAsTheSameGame(t *testing.T) {
	game, err := engine.Load([]byte("// note\n"+samplePaytable), []byte(sampleStrips))
	require.NoError(t, err)
	paytable, strips := game.CanonicalJSON()
	assert.True(t, json.Valid(paytable))
	again, err := engine.Load(paytable, strips)
	require.NoError(t, err)
	assert.Equal(t, game, again)
}

func TestGameSharesNoMemoryWithItsCaller(t *testing.T) {
	paytable, strips := []byte(samplePaytable), []byte(sampleStrips)
	game, err := engine.Load(paytable, strips)
	require.NoError(t, err)
	assert.Equal(t, samplePaytable, string(paytable))

	canonicalPaytable, canonicalStrips := game.CanonicalJSON()
	for _, data := range [][]byte{paytable, strips, canonicalPaytable, canonicalStrips} {
		clear(data)
	}
	clear(game.Styles())
	clear(game.Paylines()[1])
	assert.Equal(t, loadSample(t), game)
}
