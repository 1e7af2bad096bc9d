package main

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tools/gamedir"
)

// runLine runs a command that needs no server, as it is typed.
func runLine(t *testing.T, line string) simulation {
	t.Helper()
	var out, errs strings.Builder
	root := group("slotd", "", simulateCommand(), rngCommand(), drawCommand(), group("strips", "", stripsImportCommand(), stripsExportCommand()))
	addVersion(root)
	root.SilenceUsage = true
	root.SetOut(&out)
	root.SetErr(&errs)
	root.SetArgs(strings.Fields(line))
	exit := 0
	if err := root.ExecuteContext(t.Context()); errors.As(err, &failure{}) {
		exit = exitFailure
	} else if err != nil {
		exit = exitUsage
	}
	return simulation{exit, out.String(), errs.String()}
}

func mustRun(t *testing.T, line string) string {
	t.Helper()
	run := runLine(t, line)
	require.Zero(t, run.exit, "%s: %s", line, run.errs)
	return run.out
}

func writeFile(t *testing.T, path, contents string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(contents), 0o600))
}

const importAll = "strips import . main.csv freeReels=free.csv buy.reels=buy.csv"

// enterBuyGame goes to a folder with the paytable of a game that has a feature to buy, and its reels as CSV.
func enterBuyGame(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "paytable.json", `{"gameId": "buyer", "version": 4, "grid": {"rows": 1, "cols": 3}, "symbols": ["a", "-x", "scatter"], "paylines": [[0, 0, 0]],
		"pays": {"a": {"3": 200}}, "feature": {"freeSpin": {"scatter": 3, "spins": 4}}, "betModes": {"buy": {"cost": 500, "buys": "freeSpin"}}}`)
	writeFile(t, "main.csv", "a,a,a\nscatter,scatter,scatter\n-x,,\n")
	writeFile(t, "free.csv", "a,a,a\n-x,,\n")
	writeFile(t, "buy.csv", "scatter,scatter,scatter\n")
}

func loadHere(t *testing.T) *engine.Game {
	t.Helper()
	files, err := gamedir.Read(".")
	require.NoError(t, err)
	game, err := engine.Load(files.Paytable, files.Strips)
	require.NoError(t, err)
	return game
}

func statedRTPs(t *testing.T) map[string]int64 {
	t.Helper()
	stated := map[string]int64{}
	for _, table := range loadHere(t).AllTables() {
		stated[table.ID()], _ = table.StatedRTP()
	}
	return stated
}

func TestExportThenImportGivesTheSameGame(t *testing.T) {
	enterBuyGame(t)
	assert.Contains(t, mustRun(t, importAll), "calm.mid.reels: reels of 3, 2, 2 stops")
	made := contentsOf(t, "strips.json")
	assert.Equal(t, "stop,reel 1,reel 2,reel 3\r\n0,a,a,a\r\n1,'-x,,\r\n", mustRun(t, "strips export . freeReels=-"))

	const sets = " . 1.csv freeReels=2.csv buy.reels=3.csv"
	mustRun(t, "strips export"+sets)
	require.NoError(t, os.Remove("strips.json"))
	mustRun(t, "strips import"+sets)
	assert.Equal(t, made, contentsOf(t, "strips.json"))

	mustRun(t, "simulate . --rounds 100 --bankroll 0 --save")
	stated := contentsOf(t, "strips.json")
	assert.Contains(t, mustRun(t, "strips import"+sets), "strips.json is unchanged")
	assert.Equal(t, stated, contentsOf(t, "strips.json"))
}

func TestSavedFiguresAreExactAndGoWithTheirReels(t *testing.T) {
	enterBuyGame(t)
	mustRun(t, importAll)
	mustRun(t, importAll+" --table hot.mid --version 2")
	mustRun(t, "simulate . --rounds 100 --bankroll 0 --save --report report.html")
	// A free spin returns 1 bet. One round in 12 wins 2, and another 4 free spins.
	assert.Equal(t, map[string]int64{"calm.mid": 5000, "calm.mid.buy": 8000, "hot.mid": 5000, "hot.mid.buy": 8000}, statedRTPs(t))
	sheet := runLine(t, "simulate . --exact --json").sheet(t)
	assert.Empty(t, sheet.Warnings)
	assert.Equal(t, 2, sheet.StripsVersion)
	assert.Contains(t, contentsOf(t, "report.html"), sheet.Inputs[1].SHA256, "the report is of the file as saved")

	mustRun(t, "strips import . --table hot.mid.buy freeReels=main.csv")
	assert.Equal(t, map[string]int64{"calm.mid": 5000, "calm.mid.buy": 8000, "hot.mid": 5000, "hot.mid.buy": 0}, statedRTPs(t))
	assert.Contains(t, mustRun(t, "strips import . freeReels=main.csv"), "the stated figures are dropped")
	assert.Equal(t, map[string]int64{"calm.mid": 0, "calm.mid.buy": 0, "hot.mid": 5000, "hot.mid.buy": 0}, statedRTPs(t))
}

func TestFiguresAreNotSavedIntoFilesThatChangedDuringTheRun(t *testing.T) {
	enterBuyGame(t)
	mustRun(t, importAll)
	sheet := runLine(t, "simulate . --rounds 100 --bankroll 0 --json").sheet(t)
	mustRun(t, "strips import . freeReels=main.csv")
	assert.ErrorContains(t, gamedir.SaveFigures(".", &sheet), "changed during the run")
}

func TestAFailedImportOrExportWritesNothing(t *testing.T) {
	enterBuyGame(t)
	assert.Contains(t, runLine(t, "strips import . main.csv").errs, "add calm.mid.buy.reels=FILE")
	assert.NoFileExists(t, "strips.json")

	mustRun(t, importAll)
	writeFile(t, "typo.csv", "a,a,a\na,b,a\n")
	everything := func() (all string) {
		for _, name := range namesIn(t, ".") {
			all += name + contentsOf(t, name)
		}
		return all
	}
	before := everything()
	for line, want := range map[string]simulation{
		"import . free.csv freeReels=typo.csv":      {exit: exitFailure, errs: `typo.csv: row 2, column B: "b" is no symbol`},
		"import . free.csv freeReels=absent.csv":    {exit: exitFailure, errs: "absent.csv"},
		"import . buy.reels=main.csv":               {exit: exitFailure, errs: `would not load: strips.json: tables["calm.mid"].modes.buy.reels: the mode buys freeSpin, but`},
		"import . ante.reels=main.csv":              {exit: exitFailure, errs: `unknown mode "ante"`},
		"import . main.csv free.csv":                {exit: exitUsage, errs: "two files are given for calm.mid.reels"},
		"import . free=free.csv":                    {exit: exitUsage, errs: `"free" is no set of reels`},
		"import . main.csv --table calm":            {exit: exitUsage, errs: `"calm" is no table`},
		"import . main.csv --header maybe":          {exit: exitUsage, errs: "--header must be"},
		"import . main.csv --version 0":             {exit: exitUsage, errs: "--version must be"},
		"export . new.csv freeReels=free.csv":       {exit: exitFailure, errs: "free.csv exists: pass --force"},
		"export . strips.json --force":              {exit: exitFailure, errs: "it is the game's strips.json"},
		"export . new.csv buy.freeReels=other.csv":  {exit: exitFailure, errs: "it has calm.mid.reels, calm.mid.freeReels, calm.mid.buy.reels"},
		"export . new.csv freeReels=./new.csv":      {exit: exitUsage, errs: "give each a file of its own"},
		"export . new.csv freeReels=no/folder.csv ": {exit: exitFailure, errs: "cannot write no/folder.csv"},
	} {
		run := runLine(t, "strips "+line)
		assert.Equal(t, want.exit, run.exit, line)
		assert.Contains(t, run.errs, want.errs, line)
		assert.Equal(t, before, everything(), line)
	}

	writeFile(t, "strips.json", `{"version": 1, "tables": {`)
	before = everything()
	assert.Contains(t, runLine(t, importAll).errs, "strips.json:1:27: the file ends before")
	assert.Equal(t, before, everything())
}

func TestSlipsArePrintedOnImportSimulationAndAdding(t *testing.T) {
	enterBuyGame(t)
	writeFile(t, "free.csv", "a,a,scatter\nscatter,scatter,\n")
	const slip = `Warning: strips.json: tables["calm.mid"]: the paytable leaves out maxSpins`
	assert.Contains(t, mustRun(t, importAll), slip)
	assert.Contains(t, mustRun(t, "simulate . --exact"), slip)
	for want, output := range map[string]*reporter{slip: {}, `"message": "the paytable leaves out maxSpins`: {json: true}} {
		var out strings.Builder
		require.NoError(t, reportGame(output, &out, catalog.Settings{Math: loadHere(t)}))
		assert.Contains(t, out.String(), want)
	}
}

func TestTheGuideLeadsFromASpreadsheetToAGameThatStatesItsRTP(t *testing.T) {
	guide, _, found := strings.Cut(contentsOf(t, "../../docs/games/new-game.md"), "## 4. Play it")
	require.True(t, found)
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("orchard", 0o700))
	for _, file := range regexp.MustCompile("(?s)as `(orchard/[\\w.]+)`:\n\n```\\w+\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		writeFile(t, file[1], file[2])
	}
	var printed string
	for _, line := range regexp.MustCompile(`(?m)^bin/slotd ([^#\n]*)`).FindAllStringSubmatch(guide, -1) {
		printed += mustRun(t, line[1])
	}
	assert.NotContains(t, strings.ToLower(printed), "warning")
	promised := regexp.MustCompile(`\d+\.\d{6}%`).FindString(guide)
	assert.Regexp(t, `Exact RTP +`+promised+`\n`, printed)
	t.Chdir("orchard")
	assert.InDelta(t, 9600, statedRTPs(t)["calm.mid"], 50)
	assert.FileExists(t, "report.html")
}
