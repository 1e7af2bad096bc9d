package histogram

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPercentilesAreWithinOnePercentAtEveryScale(t *testing.T) {
	for seed := range uint64(50) {
		var h Histogram
		dice, all := rand.New(rand.NewPCG(seed, 0)), make([]float64, 1000)
		for i := range all {
			all[i] = math.Pow(10, 6*dice.Float64()*float64(seed+1)/50)
			h.Record(time.Duration(all[i] * float64(time.Millisecond)))
		}
		slices.Sort(all)
		s := h.Summary()
		assert.InEpsilonSlice(t, []float64{all[499], all[899], all[989], all[998]}, []float64{s.P50Ms, s.P90Ms, s.P99Ms, s.P999Ms}, 0.011)
	}
}

func TestEndsAndBarsAreExact(t *testing.T) {
	var h Histogram
	assert.Equal(t, Summary{}, h.Summary())
	for _, d := range []time.Duration{2 * time.Millisecond, 0, 2001 * time.Microsecond, time.Millisecond, 1000 * time.Hour} {
		h.Record(d)
	}
	s := h.Summary()
	assert.Equal(t, []float64{0, 3.6e9, 3.6e9}, []float64{s.MinMs, s.P99Ms, s.MaxMs})
	assert.Equal(t, []Bar{{1, 2}, {2, 1}, {5, 1}, {3.6e9, 1}}, s.Bars)
}

func TestOneStallInThousandsIsDrawn(t *testing.T) {
	var h Histogram
	for range 5000 {
		h.Record(time.Millisecond)
	}
	h.Record(time.Second)
	assert.Regexp(t, `up to +1000 ms +1  #\n`, h.Summary().Text("Spin"))
}
