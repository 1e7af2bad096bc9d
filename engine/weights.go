package engine

import (
	"iter"
	"maps"
	"slices"

	"github.com/slotd/slotd/engine/internal/jsonfile"
)

// Weights is a number that may be drawn: some values, each with its chance. It is immutable. The zero value has none.
type Weights struct {
	values []int64  // rising
	upTo   []uint32 // the sum of the weights so far
}

var once = fixed(1)

func fixed(value int64) Weights { return Weights{[]int64{value}, []uint32{1}} }

func newWeights(byValue map[int64]int64) (w Weights) {
	var sum uint32
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		sum += uint32(byValue[value])
		w.values, w.upTo = append(w.values, value), append(w.upTo, sum)
	}
	return w
}

func readWeights(n *jsonfile.Node, least, most int64) Weights {
	if !n.IsObject() {
		return fixed(n.Integer(least, most))
	}
	byValue := map[int64]int64{}
	for value, weight := range n.Numbered("value", least, most) {
		byValue[value] = weight.Integer(1, maxWeight)
	}
	if len(byValue) > maxValues {
		n.Failf("want at most %d values, found %d", maxValues, len(byValue))
	}
	if !n.Faultless() {
		return fixed(least)
	}
	return newWeights(byValue)
}

func readFactors(n *jsonfile.Node) Weights {
	if !n.Present() {
		return once
	}
	return readWeights(n, 1, maxMultiplier)
}

// readByReel reads weights for all reels, or a list with those of each.
func (r *rules) readByReel(n *jsonfile.Node, most int64) []Weights {
	if !n.IsList() {
		return slices.Repeat([]Weights{readWeights(n, 1, most)}, r.Cols)
	}
	byReel := slices.Repeat([]Weights{once}, r.Cols)
	for col, item := range n.List("values (one for each reel)", r.Cols, r.Cols) {
		byReel[col] = readWeights(item, 1, most)
	}
	return byReel
}

// IsZero reports whether there are no values.
func (w Weights) IsZero() bool { return w.values == nil }

// Drawn reports whether there is more than one value.
func (w Weights) Drawn() bool { return len(w.values) > 1 }

// Least returns the lowest value, of which there must be one.
func (w Weights) Least() int64 { return w.values[0] }

// Most returns the highest value, of which there must be one.
func (w Weights) Most() int64 { return w.values[len(w.values)-1] }

// Total returns the sum of the weights, of which there must be one.
func (w Weights) Total() int64 { return int64(w.upTo[len(w.upTo)-1]) }

// Weighted yields each value with its weight, lowest first.
func (w Weights) Weighted() iter.Seq2[int64, int64] {
	return func(yield func(int64, int64) bool) {
		var below uint32
		for i, value := range w.values {
			if !yield(value, int64(w.upTo[i]-below)) {
				return
			}
			below = w.upTo[i]
		}
	}
}

// All yields each value with its chance, lowest first.
func (w Weights) All() iter.Seq2[int64, float64] {
	return func(yield func(int64, float64) bool) {
		for value, weight := range w.Weighted() {
			if !yield(value, float64(weight)/float64(w.Total())) {
				return
			}
		}
	}
}

// Mean returns what a draw gives on average.
func (w Weights) Mean() (mean float64) {
	for value, chance := range w.All() {
		mean += float64(value) * chance
	}
	return mean
}

func (w *Weights) draw(from *stream) int64 {
	i := 0
	if len(w.values) > 1 {
		for at := from.below(w.upTo[len(w.upTo)-1]); at >= w.upTo[i]; {
			i++
		}
	}
	return w.values[i]
}
