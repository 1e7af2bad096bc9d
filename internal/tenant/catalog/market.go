package catalog

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

// Market is the rules that a merchant's regulator sets for play. A zero field sets none, but for BreakMinutes.
type Market struct {
	// FixedRTP plays every game in fixed mode, whatever its settings say.
	FixedRTP bool `json:"fixedRtp"`
	// ProvablyFair draws every round from seeds that its player can check, and publishes the games' strips. It needs FixedRTP.
	ProvablyFair bool `json:"provablyFair"`
	// MinSpinMs is the least time from one bet of a player to their next.
	MinSpinMs  int          `json:"minSpinMs"`
	MaxBet     money.Amount `json:"maxBet"`
	NoAutoplay bool         `json:"noAutoplay"`
	// NoTurbo has the page show every round at full length: without turbo, and without a tap that stops the reels.
	NoTurbo bool `json:"noTurbo"`
	// These two forbid the bet modes that buy a feature, and those that do not.
	NoFeatureBuy bool `json:"noFeatureBuy"`
	NoAnte       bool `json:"noAnte"`
	// DailyLossLimit bounds a player's bets less their paid wins, over a UTC day.
	DailyLossLimit money.Amount `json:"dailyLossLimit"`
	// These two have the page show how long the spell of play has lasted, and what it has won or lost.
	SessionClock bool `json:"sessionClock"`
	NetPosition  bool `json:"netPosition"`
	// RealityCheckMinutes is how often a player must see those two, and choose to go on.
	RealityCheckMinutes int `json:"realityCheckMinutes"`
	// BreakMinutes is how long a player must be away for a spell of play to end. Zero means 30.
	BreakMinutes int `json:"breakMinutes"`
}

// MinSpin returns MinSpinMs as a duration.
func (m Market) MinSpin() time.Duration { return time.Duration(m.MinSpinMs) * time.Millisecond }

// RealityCheck returns RealityCheckMinutes as a duration.
func (m Market) RealityCheck() time.Duration {
	return time.Duration(m.RealityCheckMinutes) * time.Minute
}

// Break returns BreakMinutes as a duration.
func (m Market) Break() time.Duration { return time.Duration(cmp.Or(m.BreakMinutes, 30)) * time.Minute }

func (m Market) check() error {
	if m.ProvablyFair && !m.FixedRTP {
		return wire.At("market.provablyFair", errors.New("provably fair rounds need a fixed RTP, since a server that chooses the table could choose the outcome"))
	}
	return cmp.Or(
		wire.CheckRange("market.minSpinMs", m.MinSpinMs, 0, 60_000),
		wire.CheckRange("market.maxBet", m.MaxBet, 0, money.Amount(engine.MaxBet)),
		wire.CheckRange("market.dailyLossLimit", m.DailyLossLimit, 0, money.Max),
		wire.CheckRange("market.realityCheckMinutes", m.RealityCheckMinutes, 0, 24*60),
		wire.CheckRange("market.breakMinutes", m.BreakMinutes, 0, 24*60))
}

// restrict returns a config as it applies in this market.
func (m Market) restrict(c Config) Config {
	if m.FixedRTP {
		c.Mode = Fixed
	}
	c.BetLevels = slices.DeleteFunc(slices.Clone(c.BetLevels), func(bet money.Amount) bool { return m.MaxBet > 0 && bet > m.MaxBet })
	return c
}
