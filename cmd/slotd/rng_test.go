package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/tools/offline"
	"github.com/slotd/slotd/internal/tools/rng"
)

func TestRNGPrintsTheStopsOfTheSeedsRound(t *testing.T) {
	round := labJSON[offline.Round](t, "draw "+bakeryDir+" --seed "+labSeed)
	line := runLine(t, "rng --game "+bakeryDir+" --count 1 --seed "+labSeed).out
	assert.Equal(t, fmt.Sprint(round.Steps[0].Stops), "["+strings.NewReplacer(",", " ", "\n", "]").Replace(line))
}

func TestRNGRepeatsOnlyWithASeed(t *testing.T) {
	live := runLine(t, "rng --count 1k").out
	assert.Len(t, live, 1000)
	assert.NotEqual(t, live, runLine(t, "rng --count 1k").out)

	first := runLine(t, "rng --count 100 --fair")
	_, seed, found := strings.Cut(first.errs, "--seed ")
	require.True(t, found)
	assert.Equal(t, first.out, runLine(t, "rng --count 100 --fair --seed "+seed).out)
	assert.NotEqual(t, first.out, runLine(t, "rng --count 100 --fair --client-seed other --seed "+seed).out)
	longer := runLine(t, "rng --count 100 --fair --per-seed 64 --seed "+seed).out
	assert.Equal(t, first.out[:64], longer[:32]+longer[64:96])
}

func TestRNGEndsQuietlyWhenItsReaderDoes(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	command := rngCommand()
	command.SetOut(writer)
	command.SetArgs([]string{})
	assert.NoError(t, command.ExecuteContext(t.Context()))
}

func TestRNGReportsChiSquare(t *testing.T) {
	result := labJSON[rng.Report](t, "rng --reels 7,9 --chi-square --count 20k --seed "+labSeed)
	assert.True(t, result.Passed)
	assert.EqualValues(t, 20_000, result.Draws)
	var freedom []int
	for _, test := range result.Tests {
		freedom = append(freedom, test.DegreesOfFreedom)
	}
	assert.Equal(t, []int{6, 8, 48, 36, 64}, freedom)
}

func TestRNGNamesWhatIsWrong(t *testing.T) {
	assertLabRefuses(t, exitUsage, map[string]string{
		"rng --reels 5,1001":                 "want 1 to 1000 stops on reel 2, found 1001",
		"rng --reels 0":                      "want 1 to 1000 stops on reel 1, found 0",
		"rng --reels 2,2,2,2,2,2,2,2,2":      "want 1 to 8 reels, found 9",
		"rng --reels 5 --game here":          "does not go with --game",
		"rng --table hot.mid":                "--table needs --game",
		"rng --chi-square":                   "needs --reels or --game",
		"rng --client-seed ann":              "needs --fair",
		"rng --fair --client-seed=":          "want 1 to 64 characters",
		"rng --count 0":                      "want a whole number",
		"rng --per-seed 8 --seed " + labSeed: "has no use",
	})
	assertLabRefuses(t, exitFailure, map[string]string{
		"rng --reels 1,1 --chi-square":            "nothing to test",
		"rng --reels 100 --chi-square --count 1k": "at least 50000 draws",
	})
}
