package testbed

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Flood returns an 8×8 game in which every round is a losing spin, and then so many
// free spins on which all 256 lines win the bet. Each of those is a step of 24 KB.
func Flood(id ids.Game, spins int) catalog.Files {
	return catalog.Files{
		Paytable: fmt.Appendf(nil, `{"gameId": %q, "version": 1, "grid": {"rows": 8, "cols": 8}, "symbols": ["scatter", "A"],
			"pays": {"A": {"8": 100}}, "paylines": [%s],
			"feature": {"freeSpin": {"scatter": 1, "spins": %d, "maxSpins": %[3]d}}}`, id, allLines(), spins),
		Strips: fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [%s["scatter"]], "freeReels": [%[1]s["A"]]}}}`,
			strings.Repeat(`["A"], `, 7)),
	}
}

// Capped returns a Saga whose cap is so many hundredths of the bet.
func Capped(t testing.TB, id ids.Game, maxWinX int) catalog.Files {
	t.Helper()
	files := Saga.Files(t, id)
	files.Paytable = bytes.Replace(files.Paytable, []byte(`"lines"`), fmt.Appendf(nil, `"maxWinX": %d, "lines"`, maxWinX), 1)
	return files
}

// Largest returns a game at every maximum of its shape, with the given number of cells on its strips.
// It has 48 tables, whose reels have 1,000 cells each, and it hardly ever wins.
func Largest(id ids.Game, cells int) catalog.Files {
	var symbols, pays, tables []string
	for i := range 64 {
		symbols = append(symbols, fmt.Sprintf(`"s%031d"`, i))
		pays = append(pays, symbols[i]+`: {"8": 100}`)
	}
	reels := func() string {
		var strips []string
		for col := range 8 {
			strip := make([]string, engine.MaxStripLength)
			for i := range strip {
				strip[i] = symbols[(i+8*col)%len(symbols)]
			}
			strips, cells = append(strips, "["+strings.Join(strip, ", ")+"]"), cells-len(strip)
		}
		return "[\n        " + strings.Join(strips, ",\n        ") + "\n      ]"
	}
	for i := range 48 {
		tables = append(tables, fmt.Sprintf(`    "%016d.%s": {"reels": %s`, i/3, engine.Tiers()[i%3], reels()))
	}
	for i := 0; cells > 0; i++ {
		tables[i/2] += fmt.Sprintf(`, %q: %s`, []string{"cascadeReels", "freeReels"}[i%2], reels())
	}
	return catalog.Files{
		Paytable: fmt.Appendf(nil, `{"gameId": %q, "version": 1, "grid": {"rows": 8, "cols": 8}, "symbols": [%s], "pays": {%s},
			"paylines": [%s], "cascade": {"enabled": true}}`, id, strings.Join(symbols, ", "), strings.Join(pays, ", "), allLines()),
		Strips: []byte("{\"version\": 1, \"paytableVersion\": 1, \"tables\": {\n" + strings.Join(tables, "},\n") + "}\n}}\n"),
	}
}

func allLines() string {
	var lines []string
	for i := range 256 {
		lines = append(lines, fmt.Sprintf("[%d, %d, %d, 0, 0, 0, 0, 0]", i%8, i/8%8, i/64))
	}
	return strings.Join(lines, ", ")
}
