package engine

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The seed of the published ChaCha8Rand test vector.
var sampleSeed = Seed([]byte("ABCDEFGHIJKLMNOPQRSTUVWXYZ123456"))

func TestStreamIsChaCha8LowHalfFirst(t *testing.T) {
	s := newStream(sampleSeed)
	assert.Equal(t, []uint32{0x3d4616a5, 0xb773b606, 0xa66abc3c, 0x1160af22}, []uint32{s.word(), s.word(), s.word(), s.word()})
}

func TestDrawDropsExactlyTheWordsThatWouldBiasIt(t *testing.T) {
	// For 7 cells the words whose product leaves 0 to 3 are the surplus, as
	// 2^32 mod 7 is 4. Multiplying by 7's inverse finds the word for each.
	const inverse uint32 = 0xb6db6db7
	for low := range uint32(8) {
		s := newStream(sampleSeed)
		s.spare, s.hasSpare = low*inverse, true
		s.below(7)
		assert.Equal(t, low < 4, s.hasSpare, "whether a second word was taken after a low half of %d", low)
	}
}

func TestStopsAreUniform(t *testing.T) {
	const cells, each = 53, 2000
	var counts [cells]float64
	s := newStream(sampleSeed)
	for range cells * each {
		counts[s.below(cells)]++
	}
	var chiSquare float64
	for _, count := range counts {
		chiSquare += (count - each) * (count - each) / each
	}
	assert.Less(t, chiSquare, 90.0, "the 99.9%% point for 52 degrees of freedom")
}

// totals returns a function that plays a round without building its steps.
func totals(t testing.TB) func() int64 {
	paytable, err := os.ReadFile("testdata/tiny_draw/paytable.json")
	require.NoError(t, err)
	strips, err := os.ReadFile("testdata/tiny_draw/strips.json")
	require.NoError(t, err)
	game, err := Load(paytable, strips)
	require.NoError(t, err)

	var p play
	table, from := game.Tables()[0], newStream(sampleSeed)
	return func() int64 {
		p.start(table, from, 100)
		for p.next() {
			continue
		}
		return p.total
	}
}

func TestPlayingForTotalsAllocatesNothing(t *testing.T) {
	round := totals(t)
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for range 1000 {
			round()
		}
	}))
}

func TestReturnMatchesTheEnumeratedAnswer(t *testing.T) {
	// The game returns exactly 20.100979%, with a standard deviation of 0.53 bets.
	const rounds, fourStandardErrors = 200_000, 0.47
	round, won := totals(t), int64(0)
	for range rounds {
		won += round()
	}
	assert.InDelta(t, 20.100979, float64(won)/rounds, fourStandardErrors)
}

func BenchmarkPlayForTotals(b *testing.B) {
	round := totals(b)
	for b.Loop() {
		round()
	}
}
