package engine_test

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/slotd/slotd/engine"
)

// chance is where the naive evaluator gets its luck from.
type chance interface {
	// roll returns a position below sides.
	roll(sides int) int
	// pick rolls a position below the sum of the shares, and returns the share that it falls in.
	pick(shares ...int) int
}

// luck has a round's two streams.
type luck struct{ stops, rest chance }

func newLuck(seed engine.Seed) luck { return luck{newDice(seed), newDice(sha256.Sum256(seed[:]))} }

func (l luck) rollEach(on reels) (positions []int) {
	for _, strip := range on {
		positions = append(positions, l.stops.roll(len(strip)))
	}
	return positions
}

// value draws from weights, and returns 1 if there are none.
func (l luck) value(from weights) int64 {
	if from == nil {
		return 1
	}
	return drawOne(l, slices.Sorted(maps.Keys(from)), from)
}

func drawOne[T comparable](l luck, inOrder []T, weightOf map[T]int) T {
	if len(inOrder) == 1 {
		return inOrder[0]
	}
	var shares []int
	for _, value := range inOrder {
		shares = append(shares, weightOf[value])
	}
	return inOrder[l.rest.pick(shares...)]
}

// dice follows the documented use of the random stream.
type dice struct{ source *rand.ChaCha8 }

func newDice(seed engine.Seed) dice { return dice{rand.NewChaCha8(seed)} }

func (d dice) roll(sides int) int {
	n := uint64(sides)
	for {
		var word [4]byte
		_, _ = d.source.Read(word[:])
		if product := uint64(binary.LittleEndian.Uint32(word[:])) * n; product%(1<<32) >= (1<<32)%n {
			return int(product / (1 << 32))
		}
	}
}

func (d dice) pick(shares ...int) (i int) {
	for position := d.roll(sum(shares)); position >= shares[i]; i++ {
		position -= shares[i]
	}
	return i
}

// A tree is chance that goes every way in turn.
type tree struct {
	path  []fork
	depth int
}

type fork struct {
	shares []int
	taken  int
}

func (t *tree) roll(sides int) int { return t.pick(slices.Repeat([]int{1}, sides)...) }

func (t *tree) pick(shares ...int) int {
	if t.depth == len(t.path) {
		t.path = append(t.path, fork{shares: shares})
	}
	t.depth++
	return t.path[t.depth-1].taken
}

// likelihood is that of the path so far.
func (t *tree) likelihood() float64 {
	p := 1.0
	for _, f := range t.path {
		p *= float64(f.shares[f.taken]) / float64(sum(f.shares))
	}
	return p
}

// next starts on another path, if one is left.
func (t *tree) next() bool {
	for t.depth = 0; len(t.path) > 0; t.path = t.path[:len(t.path)-1] {
		if last := &t.path[len(t.path)-1]; last.taken+1 < len(last.shares) && last.shares[last.taken+1] > 0 {
			last.taken++
			return true
		}
	}
	return false
}

func sum[T int | int64 | float64](amounts []T) (total T) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
