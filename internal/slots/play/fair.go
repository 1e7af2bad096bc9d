package play

import (
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/seeds"
)

// A provably fair round is settled before its spin: its seeds and its counter decide it. If drawing it took
// time and the spin were then refused, a player could tell a long round from a short one, and bet on that.
// So it is drawn only under the wallet's lock, once nothing refuses it, and stored in that transaction.
// If that fails, the same round comes next: dropping it would be the very cheating that the counter rules out.

// drawFairRounds gives a draw to each provably fair spin that decide will accept. A second try draws again, since the counter may have moved.
func (d *Dealer) drawFairRounds(s playerStates, group []*command) error {
	for _, t := range group {
		spin, isSpin := t.Command.(protocol.Spin)
		if !isSpin || t.undrawn == nil {
			continue
		}
		state := s[t.Player]
		if t.draw = nil; state.obstacle(t) != nil || state.refusal(spin, t).Reason != "" {
			continue
		}
		place, key, err := state.seed.NextRound(d.Catalog.Vault())
		if err != nil {
			return err
		}
		t.draw = t.undrawn.from(key, spin)
		t.draw.place = place
		d.backlog.noteFair(t.Game, t.draw.Bytes)
	}
	return nil
}

// activeSeeds reads those that the group's spins name, if any does.
func (s playerStates) activeSeeds(group []*command) []db.Read {
	var named []fair.Hex
	for _, t := range group {
		if spin, ok := t.Command.(protocol.Spin); ok && spin.Commitment != (fair.Hex{}) {
			named, s[t.Player].commitment = append(named, spin.Commitment), spin.Commitment
		}
	}
	if len(named) == 0 {
		return nil
	}
	return []db.Read{seeds.ReadActive(named, func(player ids.Player, seed *seeds.Active) {
		if state := s[player]; state != nil && state.commitment == seed.Commitment() {
			state.seed = seed
		}
	})}
}

// seedIsOutOfDate reports whether a spin names no seed that fits, or names one where none is used.
func (s *playerState) seedIsOutOfDate(t *command) bool {
	return (t.settings.Market.ProvablyFair || s.commitment != fair.Hex{}) && !s.seed.Fits(t.settings)
}
