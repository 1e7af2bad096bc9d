package offline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

func TestTextTellsTheWholeRound(t *testing.T) {
	game, err := engine.Load([]byte(`{"gameId": "tiny", "version": 3, "grid": {"rows": 1, "cols": 3}, "symbols": ["A", "x", "wild", "scatter"],
		"paylines": [[0, 0, 0]], "pays": {"A": {"3": 200}}, "maxWinX": 700, "wilds": {"wild": {"sticky": true, "multiplier": 2}},
		"feature": {"freeSpin": {"scatter": 1, "spins": 3}}}`), []byte(`{"version": 4, "paytableVersion": 3, "tables": {"calm.mid": {
		"reels": [["x", "scatter"], ["x", "wild"], ["x"]], "freeReels": [["A"], ["x"], ["A"]]}}}`))
	require.NoError(t, err)
	round, err := Draw(game, game.Tables()[0], engine.Seed{}, 10, [][]int{{1, 1, 0}, {0, 0, 0}})
	require.NoError(t, err)

	head, steps, _ := strings.Cut(round.Text(), "\n\n")
	assert.Contains(t, head, "tiny, paytable 3, strips 4, table calm.mid\n")
	assert.Contains(t, head, strings.Repeat("0", 64))
	assert.Equal(t, `Step 0: main spin, stops 1,1,0 (chosen)
  | scatter | wild    | x       |
  Multipliers: 2 on (0,1)
  Free spins won: 3
  Multiplier 1, win 0, total 0

Step 1: free spin 1 of 3, stops 0,0,0 (chosen)
  | A    | wild | A    |
  Held: (0,1)
  Multipliers: 2 on (0,1)
  3 of A on (0,0) (0,1) (0,2) pays 40, with its own multiplier of 2
  Multiplier 1, win 40, total 40

Step 2: free spin 2 of 3, stops 0,0,0
  | A    | wild | A    |
  Held: (0,1)
  Multipliers: 2 on (0,1)
  3 of A on (0,0) (0,1) (0,2) pays 40, with its own multiplier of 2
  Multiplier 1, win 30 (cut by the round's cap), total 70

Total win 70
`, steps)
}
