package sim_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
)

func loadFolder(t testing.TB, folder string) *engine.Game {
	t.Helper()
	paytable, err := os.ReadFile(filepath.Join(folder, "paytable.json"))
	require.NoError(t, err)
	strips, err := os.ReadFile(filepath.Join(folder, "strips.json"))
	require.NoError(t, err)
	game, err := engine.Load(paytable, strips)
	require.NoError(t, err)
	return game
}

// tinyDraw returns exactly 20.100979%, by an enumeration that shares no code with this one.
func tinyDraw(t testing.TB) *engine.Table { return loadFolder(t, "../testdata/tiny_draw").Tables()[0] }

// sketch makes a game of one row and three reels, with the symbols wild,
// scatter, A, B and x. A table is written as "calm.mid: A x | A | A".
func sketch(t testing.TB, rules string, tables ...string) *engine.Game {
	t.Helper()
	for i, table := range tables {
		id, reels, _ := strings.Cut(table, ": ")
		cells := `[["` + strings.NewReplacer(" | ", `"], ["`, " ", `", "`).Replace(reels) + `"]]`
		tables[i] = fmt.Sprintf(`%q: {"reels": %s}`, id, cells)
	}
	game, err := engine.Load(
		fmt.Appendf(nil, `{"gameId": "sketch", "version": 1, "grid": {"rows": 1, "cols": 3}, "paylines": [[0, 0, 0]],
			"symbols": ["wild", "scatter", "A", "B", "x"], %s}`, rules),
		fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {%s}}`, strings.Join(tables, ", ")))
	require.NoError(t, err)
	return game
}

// strips reads reels in the notation of sketch.
func strips(game *engine.Game, text string) (s engine.Strips) {
	rules := game.Rules()
	for names := range strings.SplitSeq(text, "|") {
		var strip []engine.Symbol
		for name := range strings.FieldsSeq(names) {
			strip = append(strip, rules.SymbolNamed(name))
		}
		s.Reels = append(s.Reels, strip)
	}
	return s
}
