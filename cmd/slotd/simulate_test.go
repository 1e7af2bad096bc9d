package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine/sim"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tools/parsheet"
)

const orchardDir = "../../internal/tools/parsheet/testdata/orchard"

type simulation struct {
	exit      int
	out, errs string
}

// simulateIn runs the command with flags that hold no spaces, and then with any others.
func simulateIn(ctx context.Context, dir, flags string, more ...string) simulation {
	var out, errs strings.Builder
	command := simulateCommand()
	command.SilenceUsage = true
	command.SetOut(&out)
	command.SetErr(&errs)
	command.SetArgs(slices.Concat([]string{dir}, strings.Fields(flags), more))
	exit := 0
	if err := command.ExecuteContext(ctx); errors.As(err, &failure{}) {
		exit = exitFailure
	} else if err != nil {
		exit = exitUsage
	}
	return simulation{exit, out.String(), errs.String()}
}

func (s simulation) sheet(t *testing.T) (sheet parsheet.Sheet) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(s.out), &sheet), s.errs)
	return sheet
}

func TestSimulatePrintsEveryFigureOfTheChosenTables(t *testing.T) {
	run := simulateIn(t.Context(), orchardDir, "--table hot.mid --table calm.low --rounds 5k --bankroll 2")
	assert.Zero(t, run.exit)
	assert.Empty(t, run.errs)
	assert.Regexp(t, `(?s)calm\.low.*hot\.mid`, run.out)
	assert.NotContains(t, run.out, "calm.mid")
	for _, figure := range []string{
		"95% interval", "Base game", "Cascades", "Free spins", "Jackpot contribution", "apple", "Hit rate", "Cascade rate", "Free-spin rate",
		"Cascade lengths", "Small-win share", "Standard deviation", "Win distribution", "Largest win", "bankroll of 2 bets", "Seed money", "too short",
	} {
		assert.Contains(t, run.out, figure)
	}
}

func TestSimulateFlagsChooseTheStudy(t *testing.T) {
	water := func(rounds int64, targets ...money.Rate) parsheet.WaterOptions {
		return parsheet.WaterOptions{Targets: targets, Threshold: 500, Rounds: rounds}
	}
	for args, want := range map[string]parsheet.Options{
		"":                              {Rounds: 10e6, Bankroll: 100},
		"--rounds 200000000":            {Rounds: 200e6, Bankroll: 100},
		"--rounds 200_000_000":          {Rounds: 200e6, Bankroll: 100},
		"--rounds 2e8":                  {Rounds: 200e6, Bankroll: 100},
		"--rounds 8.2M --bankroll 0":    {Rounds: 8_200_000},
		"--precision 0.1":               {Rounds: sim.MaxRounds, Precision: 0.1, Bankroll: 100},
		"--precision 0.1 --rounds 200M": {Rounds: 200e6, Precision: 0.1, Bankroll: 100},
		"--exact --confidence 99.9":     {Exact: parsheet.ExactOrFail, Confidence: 99.9},
		"--exact":                       {Exact: parsheet.ExactOrFail},
		"--report r":                    {Rounds: 10e6, Bankroll: 100, Exact: parsheet.ExactIfPossible},
		"--report r --exact":            {Rounds: 10e6, Bankroll: 100, Exact: parsheet.ExactOrFail},
		"--water":                       {Water: water(200e6, 9700)},
		"--water --rounds 1k --target 95,96.55 --target 97.5% --target 95": {Water: water(1000, 9500, 9655, 9750)},
		"--water --report r --precision 1 --rounds 1B": {
			Rounds: 1e9, Precision: 1, Bankroll: 100, Exact: parsheet.ExactIfPossible, Water: water(200e6, 9700),
		},
	} {
		command := group("simulate", "")
		flags := newSimulateFlags(command)
		require.NoError(t, command.ParseFlags(strings.Fields(args)), args)
		require.NoError(t, flags.check(), args)
		got := flags.options()
		if len(got.Water.Targets) == 0 {
			got.Water = parsheet.WaterOptions{}
		}
		want.Seed, want.JackpotSeed, want.Confidence = 1, 100_000, cmp.Or(want.Confidence, 95)
		assert.Equal(t, want, got, args)
	}
}

func TestSimulateNamesTheFlagThatIsWrong(t *testing.T) {
	for _, args := range []string{
		"--rounds 0", "--rounds -5", "--rounds 1.5", "--rounds NaN", "--rounds 1e13", "--rounds many",
		"--precision 0", "--precision -1", "--precision NaN", "--precision Inf",
		"--confidence 0", "--confidence 0.95", "--confidence 100", "--confidence NaN", "--confidence high", "--confidence 99 --water",
		"--seed -1", "--workers -1", "--bankroll -1", "--bankroll 1001", "--jackpot-seed -1", "--report=", "--table=",
		"--target 9700 --water", "--target 0.97 --water", "--target NaN --water", "--target 96.555 --water", "--threshold -1 --water",
		"--target 96", "--threshold 5", "--water --exact", "--rounds 5 --exact", "--precision 1 --water",
		"--table calm.mid --water", "--style calm --table calm.mid",
	} {
		// A missing game makes a flag that is wrongly accepted fail at once, with another status.
		run := simulateIn(t.Context(), "nowhere", args)
		assert.Equal(t, exitUsage, run.exit, args)
		assert.Contains(t, run.errs, strings.TrimSuffix(strings.Fields(args)[0], "="), args)
	}
}

func TestSimulateFailsWithTheCauseAndTheChoices(t *testing.T) {
	for args, want := range map[string]string{
		"--table calm":        `no table "calm": it has calm.low, calm.mid, calm.high, hot.mid`,
		"--style wild":        `no style "wild": it has calm, hot`,
		"--water --style hot": "nothing to steer",
	} {
		run := simulateIn(t.Context(), orchardDir, args)
		assert.Equal(t, exitFailure, run.exit, args)
		assert.Contains(t, run.errs, want)
		assert.Empty(t, run.out)
	}
	assert.Contains(t, simulateIn(t.Context(), t.TempDir(), "").errs, "want a folder with paytable.json and strips.json")
}

func TestSimulateExactPrintsSixDecimalsAndWhatItLeavesOut(t *testing.T) {
	run := simulateIn(t.Context(), orchardDir, "--exact --table calm.mid")
	assert.Zero(t, run.exit)
	assert.Regexp(t, `(?s)Exact RTP +45\.890765%.*enumeration.*Cascades +4\.409621%.*leaves out the win cap`, run.out)
	assert.NotContains(t, run.out, "interval")
}

func TestSimulateWaterPrintsOnlyTheController(t *testing.T) {
	run := simulateIn(t.Context(), orchardDir, "--water --style calm --target 42,50 --rounds 5k")
	assert.Zero(t, run.exit)
	assert.Regexp(t, `(?s)calm at 42% +calm at 50%.*Rounds to converge.*Swing.*Share of rounds\s+calm.low`, run.out)
	assert.NotContains(t, run.out, "Hit rate")
}

// writeLoop makes a game whose three reels are one strip, each turned by a
// cell more. Where they line up the cascade never ends, and loading misses that.
func writeLoop(t *testing.T, cells int, refill string) (dir string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	strip := make([]string, cells)
	for i := range strip {
		strip[i] = string(rune('a' + random.IntN(4)))
	}
	reels, err := json.Marshal([][]string{strip, slices.Concat(strip[1:], strip[:1]), slices.Concat(strip[2:], strip[:2])})
	require.NoError(t, err)
	dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "paytable.json"), fmt.Appendf(nil, `{
		"gameId": "loop", "version": 1, "grid": {"rows": 1, "cols": 3}, "symbols": ["a", "b", "c", "d"], "paylines": [[0, 0, 0]],
		"pays": {"a": {"3": 100}, "b": {"3": 100}, "c": {"3": 100}, "d": {"3": 100}},
		"cascade": {"enabled": true, "refill": %q}}`, refill), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "strips.json"),
		fmt.Appendf(nil, `{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": %s}}}`, reels), 0o600))
	return dir
}

func TestSimulateExactRefusesWhereAReportSaysWhyNot(t *testing.T) {
	dir := writeLoop(t, 200, "draw")
	run := simulateIn(t.Context(), dir, "--exact")
	assert.Equal(t, exitFailure, run.exit)
	assert.Regexp(t, `(?s)drawn refills make 6.4 × 10\^13 combinations.*Leave out --exact`, run.errs)
	assert.Empty(t, run.out)

	path := filepath.Join(dir, "report.html")
	assert.Zero(t, simulateIn(t.Context(), dir, "--rounds 10 --bankroll 0 --report", path).exit)
	assert.Contains(t, contentsOf(t, path), "There is no exact RTP: a cascade has no closed form")
}

func TestSimulateFailsLoudlyOnAnEndlessCascade(t *testing.T) {
	dir := writeLoop(t, 200, "strip")
	run := simulateIn(t.Context(), dir, "--rounds 200k --bankroll 0")
	assert.Equal(t, exitFailure, run.exit)
	assert.Contains(t, run.out, "!!! WARNING: calm.mid: A cascade went on for ever")
	assert.Contains(t, run.errs, "for ever on calm.mid")

	// Ten rounds miss it, and the report's enumeration does not.
	path := filepath.Join(dir, "report.html")
	run = simulateIn(t.Context(), dir, "--rounds 10 --bankroll 0 --json --report", path)
	assert.Equal(t, exitFailure, run.exit)
	assert.Equal(t, parsheet.EndlessCascade, run.sheet(t).Warnings[0].Kind)
	assert.Regexp(t, `class="warning grave".*for ever`, contentsOf(t, path))

	assert.Contains(t, simulateIn(t.Context(), dir, "--exact").errs, "Change the strips")
}

func contentsOf(t *testing.T, path string) string {
	t.Helper()
	contents, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(contents)
}

func namesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestSimulateReportHoldsEveryStudyAndNoPath(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(orchardDir)))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "targets.json"), []byte("{}"), 0o600))
	path := filepath.Join(dir, "report.html")
	run := simulateIn(t.Context(), dir, "--table calm.mid --rounds 3k --seed 8 --bankroll 1 --water --water-rounds 2k --target 47 --json --report", path)
	sheet := run.sheet(t)

	require.Len(t, sheet.Tables, 1)
	assert.EqualValues(t, 3000, sheet.Tables[0].MonteCarlo.Rounds)
	assert.EqualValues(t, 8, sheet.Tables[0].MonteCarlo.Seed)
	assert.EqualValues(t, 2000, sheet.Water[0].Rounds)
	page := contentsOf(t, path)
	for _, want := range []string{"45.890765%", "3,000 rounds from random seed 8", "calm at 47%: the level", sheet.Inputs[2].SHA256, "</html>"} {
		assert.Contains(t, page, want)
	}
	assert.NotContains(t, page+run.out, dir)
	assert.Equal(t, []string{"paytable.json", "report.html", "strips.json", "targets.json"}, namesIn(t, dir))
}

func TestSimulateFindsAnUnwritableReportBeforeItPlays(t *testing.T) {
	dir := writeLoop(t, 200, "draw")
	// A study that began would say that it was interrupted.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "report.html"), filepath.Join(dir, "strips.json")} {
		run := simulateIn(ctx, dir, "--report", path)
		assert.Equal(t, exitFailure, run.exit)
		assert.Contains(t, run.errs, "cannot write "+path)
	}
}

func TestInterruptedSimulationKeepsTheOldReport(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	run := simulateIn(ctx, orchardDir, "--rounds 1e12 --report", path)
	assert.Equal(t, exitFailure, run.exit)
	assert.Contains(t, run.errs, "interrupted")
	assert.Equal(t, "old", contentsOf(t, path))
	assert.Equal(t, []string{"report.html"}, namesIn(t, dir))
}
