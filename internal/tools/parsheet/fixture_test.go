package parsheet_test

import (
	"bytes"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

// orchard has every feature. Its calm tables return 39.4%, 45.9% and 53.9%, and its hot style has one table.
func orchard(t *testing.T) parsheet.Files {
	t.Helper()
	paytable, err := os.ReadFile("testdata/orchard/paytable.json")
	require.NoError(t, err)
	strips, err := os.ReadFile("testdata/orchard/strips.json")
	require.NoError(t, err)
	return parsheet.Files{Paytable: paytable, Strips: strips}
}

// plainWays has no feature at all. Its one table returns 25%.
func plainWays() parsheet.Files {
	return parsheet.Files{
		Paytable: []byte(`{"gameId": "plain", "version": 1, "grid": {"rows": 1, "cols": 3}, "symbols": ["a", "b"], "pays": {"a": {"3": 200}}, "ways": 1}`),
		Strips:   []byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [["a", "b"], ["a", "b"], ["a", "b"]]}}}`),
	}
}

func everything() parsheet.Options {
	return parsheet.Options{
		Seed: 5, Rounds: 20_000, Exact: parsheet.ExactIfPossible, Bankroll: 2, JackpotSeed: 1000,
		Water: parsheet.WaterOptions{Targets: []money.Rate{4700}, Threshold: 20, Rounds: 20_000},
	}
}

func edited(t *testing.T, file []byte, old, replacement string) []byte {
	t.Helper()
	require.Contains(t, string(file), old)
	return bytes.Replace(file, []byte(old), []byte(replacement), 1)
}

func tableOf(t *testing.T, files parsheet.Files, id string) (*engine.Game, *engine.Table) {
	t.Helper()
	game, err := engine.Load(files.Paytable, files.Strips)
	require.NoError(t, err)
	table, ok := game.Table(id)
	require.True(t, ok)
	return game, table
}

func study(t *testing.T, files parsheet.Files, o parsheet.Options) *parsheet.Sheet {
	t.Helper()
	sheet, err := parsheet.Study(t.Context(), files, o)
	require.NoError(t, err)
	return sheet
}

func page(t *testing.T, sheet *parsheet.Sheet) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, sheet.WriteHTML(&b))
	return b.String()
}

var markup = regexp.MustCompile(`(?s)<style>.*</style>|<[^>]*>`)

// words returns what a reader sees of a page or a text, with one space between cells.
func words(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, " "))), " ")
}

func section(t *testing.T, page, id string) string {
	t.Helper()
	found := regexp.MustCompile(`(?s)<section id="` + regexp.QuoteMeta(id) + `".*?</section>`).FindString(page)
	require.NotEmpty(t, found, "no section %s", id)
	return words(found)
}
