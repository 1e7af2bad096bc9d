package rng

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/tools/offline"
)

func bytesOf(t *testing.T, source Source, count int64) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, WriteBytes(&out, source, count))
	return out.Bytes()
}

func chaCha8(t *testing.T, seed engine.Seed, count int64) []byte {
	t.Helper()
	want := make([]byte, count)
	_, err := rand.NewChaCha8(seed).Read(want)
	require.NoError(t, err)
	return want
}

func TestBytesOfOneSeedAreItsChaCha8Stream(t *testing.T) {
	for _, count := range []int64{1, 7, 1025, 3*chunkBytes + 2} {
		assert.True(t, bytes.Equal(chaCha8(t, engine.Seed{7}, count), bytesOf(t, Fixed(engine.Seed{7}), count)), "%d bytes", count)
	}
}

func TestEachFairRoundGivesTheStartOfItsStream(t *testing.T) {
	for _, perSeed := range []int64{1, 30, 32, chunkBytes + 5} {
		var want []byte
		for counter := range int64(3) {
			want = append(want, chaCha8(t, fair.Key(fair.Hex{1}, "ann", counter+1), perSeed)...)
		}
		assert.True(t, bytes.Equal(want[:len(want)-1], bytesOf(t, Fair(fair.Hex{1}, "ann", perSeed), 3*perSeed-1)), "%d bytes a seed", perSeed)
	}
}

func TestLiveSeedsDoNotRepeat(t *testing.T) {
	first, second := bytesOf(t, Live(32), 64), bytesOf(t, Live(32), 64)
	assert.NotEqual(t, first[:32], first[32:])
	assert.NotEqual(t, first[:32], second[:32])
}

func TestStopsAreThoseOfTheRoundsFirstScreen(t *testing.T) {
	const rounds = 200
	game, table, err := offline.Load("../../../math/fortune_ox/v2", "hot.mid")
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, WriteStops(&out, Fair(fair.Hex{1}, "ann", 1), ReelsOf(table, false), rounds))
	lines := strings.Fields(out.String())
	require.Len(t, lines, rounds)

	names, strips := game.Rules().Symbols, table.Strips().Reels
	for i, line := range lines {
		screen := table.Draw(fair.Key(fair.Hex{1}, "ann", int64(i+1)), game.BetStep()).Steps[0].Grid
		stops := strings.Split(line, ",")
		require.Len(t, stops, len(strips))
		for col, strip := range strips {
			stop, err := strconv.Atoi(stops[col])
			require.NoError(t, err)
			for row := range screen {
				require.Equal(t, names[strip[(stop+row)%len(strip)]], screen[row][col], "round %d, reel %d", i+1, col+1)
			}
		}
	}
}

func TestWritingEndsAtTheFirstError(t *testing.T) {
	gone := errors.New("gone")
	reader, writer := io.Pipe()
	require.NoError(t, reader.CloseWithError(gone))
	assert.ErrorIs(t, WriteBytes(writer, Live(32), Endless), gone)
	assert.ErrorIs(t, WriteStops(writer, Fixed(engine.Seed{}), Reels{53}, Endless), gone)
}

func TestChiSquareFindsEachFaultAndNoOther(t *testing.T) {
	reels := Reels{20, 20, 1, 30}
	var last, n int
	for want, spoil := range map[string]func(at *engine.Positions){
		"": func(*engine.Positions) {},
		// The classic fault: a byte modulo the strip's length.
		"uniform[4]": func(at *engine.Positions) { at[3] = n % 256 % 30 },
		"neighbours[1 2]": func(at *engine.Positions) {
			if n%20 == 0 {
				at[1] = at[0]
			}
		},
		"successive[2]": func(at *engine.Positions) {
			if n%20 == 0 {
				at[1] = last
			}
			last = at[1]
		},
	} {
		sound, dice := Fixed(engine.Seed{1}).Stops(reels), rand.New(rand.NewPCG(1, 2))
		report, err := ChiSquare(func(at *engine.Positions) {
			sound(at)
			n = dice.IntN(1 << 30)
			spoil(at)
		}, reels, 100_000)
		require.NoError(t, err)
		require.Len(t, report.Tests, 3+1+3, "the reel of one stop has none")
		failed := ""
		for _, test := range report.Tests {
			if !test.Passed {
				failed += fmt.Sprintf("%s%v", test.Kind, test.Reels)
			}
		}
		assert.Equal(t, want, failed)
		assert.Equal(t, want == "", report.Passed)
		assert.Equal(t, want != "", strings.Contains(report.Text(), "FAILED"))
	}
}

func TestChiSquareFailsAStuckSource(t *testing.T) {
	report, err := ChiSquare(func(*engine.Positions) {}, Reels{5, 5}, leastDraws)
	require.NoError(t, err)
	assert.False(t, report.Passed)
	assert.InDelta(t, 4*leastDraws, report.Tests[0].ChiSquare, 1e-6)
}

func TestDependenceOfAWorkedTable(t *testing.T) {
	// For two rows and two columns it is n(ad-bc)² over the product of the four totals.
	assert.InDelta(t, 100.0*200*200/(30*70*40*60), pairCounts{{10, 20}, {30, 40}}.dependence(), 1e-12)
}

func TestPValuesMatchTheTablesOfCriticalValues(t *testing.T) {
	for _, c := range []struct {
		freedom      int
		chiSquare, p float64
	}{{1, 3.841, 0.05}, {2, 9.210, 0.01}, {5, 1.145, 0.95}, {10, 29.588, 0.001}, {100, 124.342, 0.05}, {3, 0, 1}, {998_001, 998_000.333, 0.5}} {
		assert.InEpsilon(t, c.p, pValue(c.chiSquare, c.freedom), 0.001, "%+v", c)
	}
}
