package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
)

const (
	// MaxVIPLevel is the highest level that a merchant can give a player.
	MaxVIPLevel = 1_000_000

	maxRebateLevels             = 50
	defaultRebateCap money.Rate = 300
	maxRebateCap     money.Rate = 2000
)

// Rebate is the share of each bet that goes back to a merchant's players, outside of the game.
type Rebate struct {
	// Levels rise by VIP level. A player gets the rate of the last that they have reached.
	Levels []RebateLevel `json:"levels"`
	// Cap bounds the rate of a bet: its level's and what its target leaves over, together.
	Cap money.Rate `json:"cap"`
}

// RebateLevel is the rate from some VIP level up.
type RebateLevel struct {
	VIPLevel int        `json:"vipLevel"`
	Rate     money.Rate `json:"rate"`
}

func (r Rebate) check() error {
	if len(r.Levels) > maxRebateLevels {
		return wire.Fault{Field: "rebate.levels", Problem: fmt.Sprint("there can be at most ", maxRebateLevels)}.
			Errorf("rebate.levels may list %d levels, not %d", maxRebateLevels, len(r.Levels))
	}
	for i, level := range r.Levels {
		field := fmt.Sprint("rebate.levels.", i)
		if i > 0 && level.VIPLevel <= r.Levels[i-1].VIPLevel {
			return wire.Fault{Field: field + ".vipLevel", Problem: "each level must be higher than the one before"}.
				Errorf("rebate.levels must rise by VIP level, but %d follows %d", level.VIPLevel, r.Levels[i-1].VIPLevel)
		}
		if err := cmp.Or(wire.At(field+".vipLevel", wire.CheckRange("a rebate's vipLevel", level.VIPLevel, 0, MaxVIPLevel)),
			wire.At(field+".rate", wire.CheckRange("a rebate's rate", level.Rate, 0, maxRebateCap))); err != nil {
			return err
		}
	}
	return wire.CheckRange("rebate.cap", r.Cap, 0, maxRebateCap)
}

// Warnings names the rates that would never be paid in full, unless the rebate is as it was.
func (r Rebate) Warnings(was Rebate) (warnings []wire.Fault) {
	for i, level := range r.Levels {
		if level.Rate > r.Cap && (r.Cap != was.Cap || !slices.Contains(was.Levels, level)) {
			warnings = append(warnings, wire.Fault{
				Field:   fmt.Sprint("rebate.levels.", i, ".rate"),
				Problem: "it is above the cap, so players would get only the cap", Most: new(int64(r.Cap)),
			})
		}
	}
	return warnings
}

// Reach is the least and the most that a style's tables return, as their strips state it.
// It is zero unless all of them do.
type Reach struct {
	Lowest  money.Rate `json:"lowest,omitzero"`
	Highest money.Rate `json:"highest,omitzero"`
}

// ReachOf returns the Reach of the tables that a mode draws from.
func ReachOf(math *engine.Game, style string, mode Mode) Reach {
	return reachOf(tablesOf(math, style, mode))
}

func reachOf(tables []*engine.Table) Reach {
	rtp := spanOf(tables, (*engine.Table).StatedRTP)
	return Reach{money.Rate(rtp.Lowest), money.Rate(rtp.Highest)}
}

// Aim is the RTP that the water level steers to: the target, or as near as the tables can come.
// Aiming higher would only pile up a level that a later, lower target would have to pay out.
func (s *Settings) Aim() money.Rate {
	if s.Mode == Water && s.Reach.Highest > 0 {
		return min(s.Target, s.Reach.Highest)
	}
	return s.Target
}

// RebateRate returns the rebate on a bet of a player with the given VIP level.
func (s *Settings) RebateRate(vipLevel int) money.Rate {
	var rate money.Rate
	for _, level := range s.Rebate.Levels {
		if level.VIPLevel <= vipLevel {
			rate = level.Rate
		}
	}
	return min(rate+s.Target-s.Aim(), s.Rebate.Cap)
}
