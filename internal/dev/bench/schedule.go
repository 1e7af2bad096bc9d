package bench

import (
	"context"
	"time"
)

// Schedule says when each player's rounds are due.
type Schedule struct {
	// For is how long rounds keep falling due.
	For time.Duration
	// Pace is the time from one round of a player to their next, whatever the
	// platform does. Without it, a round is due when the last one ends.
	Pace time.Duration
	// Rounds, if set, is the most that one player plays.
	Rounds int
	// Until, if set, ends the schedule early when it is closed.
	Until <-chan struct{}
}

// phase spreads the players evenly over one pace.
func (s Schedule) phase(player, players int) time.Duration {
	return s.Pace * time.Duration(player) / time.Duration(players)
}

// follow plays one player's rounds, and tells each when it was due. A late round is
// neither skipped nor put off, so a stall counts against every round that it held up.
func (s Schedule) follow(ctx context.Context, start time.Time, phase time.Duration, play func(due time.Time) error) error {
	for n := 0; s.Rounds == 0 || n < s.Rounds; n++ {
		due := time.Now()
		if s.Pace > 0 {
			due = start.Add(phase + time.Duration(n)*s.Pace)
		}
		if due.Sub(start) >= s.For || s.cutShort() {
			break
		}
		if early := time.Until(due); early > 0 {
			if err := sleep(ctx, early); err != nil {
				return err
			}
		}
		if err := play(due); err != nil {
			return err
		}
	}
	return nil
}

func (s Schedule) cutShort() bool {
	select {
	case <-s.Until:
		return true
	default:
		return false
	}
}
