package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The seed of the published ChaCha8Rand test vector.
var sampleSeed = Seed([]byte("ABCDEFGHIJKLMNOPQRSTUVWXYZ123456"))

func below(s *stream, cells int) int {
	var at Positions
	s.positions(Reels{make([]Symbol, cells)}, &at)
	return at[0]
}

func TestStreamIsChaCha8LowHalfFirst(t *testing.T) {
	s := newStream(sampleSeed)
	assert.Equal(t, []uint32{0x3d4616a5, 0xb773b606, 0xa66abc3c, 0x1160af22}, s.words[:4])
}

func TestDrawDropsExactlyTheWordsThatWouldBiasIt(t *testing.T) {
	// For 7 cells the words whose product leaves 0 to 3 are the surplus, as
	// 2^32 mod 7 is 4. Multiplying by 7's inverse finds the word for each.
	const inverse uint32 = 0xb6db6db7
	for low := range uint32(8) {
		s := newStream(sampleSeed)
		s.words[0] = low * inverse
		below(s, 7)
		assert.Equal(t, low < 4, s.used == 2, "whether a second word was taken after a low half of %d", low)
	}
}

func TestSkippingLossesLeavesAWordThatIsDropped(t *testing.T) {
	r := &rules{Rules: Rules{Rows: 1, Cols: 1}, lossesShow: true}
	r.free = r
	table := r.newTable("calm.mid", Strips{Reels: Reels{make([]Symbol, 7)}})
	s := newStream(sampleSeed)
	s.words[3] = 0
	assert.EqualValues(t, 3, s.nextStops(table, 10, &Positions{}))
}

func TestStopsAreUniform(t *testing.T) {
	const cells, each = 53, 2000
	var counts [cells]float64
	s := newStream(sampleSeed)
	for range cells * each {
		counts[below(s, cells)]++
	}
	var chiSquare float64
	for _, count := range counts {
		chiSquare += (count - each) * (count - each) / each
	}
	assert.Less(t, chiSquare, 90.0, "the 99.9%% point for 52 degrees of freedom")
}
