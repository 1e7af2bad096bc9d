package bench

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPercentileGoesByNearestRank(t *testing.T) {
	for _, c := range []struct{ count, percent, want int }{
		{0, 99, 0}, {1, 0, 1}, {1, 99, 1}, {3, 50, 2}, {50, 0, 1}, {50, 50, 25}, {50, 99, 50}, {100, 99, 99}, {101, 99, 100},
	} {
		var times []time.Duration
		for ms := c.count; ms > 0; ms-- {
			times = append(times, time.Duration(ms)*time.Millisecond)
		}
		assert.EqualValues(t, c.want, percentileMs(times, c.percent), "%+v", c)
	}
}

func TestReportCountsEveryErrorAndTimesOnlyThoseWhoCashedOut(t *testing.T) {
	players := []*player{{spins: make([]time.Duration, 5), cashedOut: true, cashoutDelay: 3500 * time.Millisecond, balanced: true}}
	for range 12 {
		players = append(players, &player{err: errors.New("failed")})
	}
	r := summarise(players, 2*time.Second)
	assert.Equal(t, []int{13, 12, 10, 1, 1}, []int{r.Players, r.Errors, len(r.FirstErrors), r.CashedOut, r.Balanced})
	assert.Equal(t, []float64{2.5, 3500}, []float64{r.RoundsPerSecond, r.CashoutMinMs})
}
