package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

func TestShippedGamesPlayAsTheNaiveEvaluatorSays(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../math/*/v*/strips.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		strips, err := os.ReadFile(file)
		require.NoError(t, err)
		paytable, err := os.ReadFile(strings.Replace(file, "strips.json", "paytable.json", 1))
		require.NoError(t, err)
		game, err := engine.Load(paytable, strips)
		require.NoError(t, err)

		paytable, strips = game.CanonicalJSON()
		base := midTable(t, game)
		n := readNaive(paytable, strips, base.ID())
		if n.bet = game.BetStep(); len(game.Paylines()) > 0 {
			n.Paylines, n.free.Paylines = game.Paylines(), game.Paylines() // A file may rely on the standard twenty.
		}
		for _, table := range append(base.Modes(), base) {
			for i := range uint64(100) {
				price := n.bet * max(table.Mode().Cost, 100) / 100
				requireSameRound(t, n.inMode(table.Mode().Name).draw(seed(i)), table.Draw(seed(i), price), file+" "+table.ID())
			}
		}
	}
}
