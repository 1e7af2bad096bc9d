package bench

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// waits follows a schedule on a false clock. Each round takes 1 s but the second, which stalls for 10.
func waits(t *testing.T, s Schedule, phase time.Duration) (seconds []float64) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		require.NoError(t, s.follow(t.Context(), time.Now(), phase, func(due time.Time) error {
			if len(seconds) == 1 {
				time.Sleep(9 * time.Second)
			}
			time.Sleep(time.Second)
			seconds = append(seconds, time.Since(due).Seconds())
			return nil
		}))
	})
	return seconds
}

func TestStallCountsAgainstEveryPacedRoundThatItHeldUp(t *testing.T) {
	assert.Equal(t, []float64{1, 10, 7, 4, 1, 1}, waits(t, Schedule{For: 24 * time.Second, Pace: 4 * time.Second}, time.Second))
}

func TestPacedRoundsThatAreDueArePlayedEvenAfterTheEnd(t *testing.T) {
	assert.Equal(t, []float64{1, 10, 7}, waits(t, Schedule{For: 12 * time.Second, Pace: 4 * time.Second}, 0))
}

func TestPlayWithoutPauseEndsAtTheTimeOrTheCount(t *testing.T) {
	assert.Equal(t, []float64{1, 10, 1}, waits(t, Schedule{For: 12 * time.Second}, 0))
	assert.Equal(t, []float64{1, 10}, waits(t, Schedule{For: time.Hour, Rounds: 2}, 0))
}

func TestPlayersAreSpreadOverOnePace(t *testing.T) {
	s := Schedule{Pace: 4 * time.Second}
	assert.Equal(t, []time.Duration{0, time.Second, 3 * time.Second}, []time.Duration{s.phase(0, 4), s.phase(1, 4), s.phase(3, 4)})
}

func TestBusyCommandIsCountedAndSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, answers := &player{tally: &tally{}}, []error{protocol.ErrBusy, protocol.ErrBusy, protocol.ErrStaleStep, nil}
		_, err := p.retryBusy(t.Context(), func() (_ bot.Reply, err error) {
			err, answers = answers[0], answers[1:]
			return bot.Reply{}, err
		})
		assert.Equal(t, protocol.ErrStaleStep, err)
		assert.EqualValues(t, 2, p.tally.busy.Load())
	})
}
