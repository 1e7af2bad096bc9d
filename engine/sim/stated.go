package sim

import (
	"fmt"

	"github.com/slotd/slotd/engine"
)

// CapMatters reports whether the rounds that a limit ended won enough to show in a stated RTP.
func (r *Result) CapMatters() bool {
	return 100*float64(r.Capped+r.Cut)*r.LargestWin >= 0.01*float64(r.Rounds)
}

// GivesWayTo reports whether an RTP that was counted is nearer the truth than the run's.
// Counting knows no cap, so where a cap matters it is only an upper bound.
func (r *Result) GivesWayTo(counted float64) bool { return !r.CapMatters() || counted < r.RTP }

// Stated returns the run's figures, with an RTP, as the JSON of a table's key sim in a strips file.
func (r *Result) Stated(rtp float64) string {
	entry := fmt.Sprintf(`{"spins": %d`, r.Rounds)
	add := func(key string, value float64) {
		if value > 0 {
			entry += fmt.Sprintf(`, %q: %.0f`, key, min(100*value, 1<<53-1))
		}
	}
	add("rtp", rtp)
	add("hitRate", r.HitRate)
	add("cascadeRate", r.CascadeRate)
	add("avgCascade", r.MeanStreak)
	add("freeRate", r.FreeRate)
	add("bigWinPer", ratio(100, r.BigWinRate))
	add("maxWinX", r.LargestWin)
	add("volatility", r.Volatility)
	return entry + "}"
}

// RoundsIn returns how many rounds in a bet mode are about as much work as so many ordinary ones.
// A bought feature is about as long as it is dear, and its wins vary far less against its price.
func RoundsIn(mode engine.BetMode, ordinary int64) int64 {
	if mode.Buys == "" {
		return ordinary
	}
	return max(ordinary*400/max(mode.Cost, 400), min(ordinary, 256))
}
