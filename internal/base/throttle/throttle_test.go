package throttle

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// flood returns how many of a hundred actions at one instant are allowed.
func flood(t *Throttle[int], player int, now time.Time) (allowed int) {
	for range 100 {
		if t.Allow(player, now) {
			allowed++
		}
	}
	return allowed
}

func TestEachPlayerGetsTheRateAndSavesUpOneSecondAtMost(t *testing.T) {
	throttle, start := New[int](30), time.Now()
	assert.Equal(t, 30, flood(throttle, 1, start))
	assert.Equal(t, 30, flood(throttle, 2, start))
	assert.Equal(t, 15, flood(throttle, 1, start.Add(time.Second/2)))
	assert.Equal(t, 30, flood(throttle, 1, start.Add(50*time.Second)))
}

func TestIdlePlayersAreForgottenButAFloodIsNot(t *testing.T) {
	throttle, start := New[int](30), time.Now()
	flood(throttle, 1, start)
	flood(throttle, 2, start.Add(forgetEvery))
	assert.Zero(t, flood(throttle, 2, start.Add(forgetEvery+time.Millisecond)))
	assert.NotContains(t, throttle.buckets, int(1))
}
