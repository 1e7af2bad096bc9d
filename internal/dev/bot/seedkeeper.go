package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// seedTries is how often Spin sends a spin that is refused for its seed.
const seedTries = 4

// SeedKeeper keeps a seed for one player's spins in one game, and the notes that it takes to check it later.
// It makes no call until it is asked to, so it costs nothing in a game that is not provably fair.
type SeedKeeper struct {
	SeedClient
	// Commitment is what a spin is to name. It is zero while no seed is known to be usable.
	Commitment fair.Hex
	// Chosen has each seed that became active, oldest first: the commitment as shown beforehand, and the client seed as sent.
	Chosen []fair.Notes

	// offered is a choice that may yet turn out to have been made.
	offered fair.Notes
}

// Spin sends a spin with the Commitment, and again with a renewed one if it is refused for that.
func (k *SeedKeeper) Spin(ctx context.Context, conn *Conn, spin protocol.Spin) (Reply, error) {
	for try := 1; ; try++ {
		spin.Commitment = k.Commitment
		reply, err := conn.SendSpin(ctx, spin)
		if err != nil || reply.Reason != protocol.ReasonSeedChanged || try == seedTries {
			return reply, err
		}
		if err := k.Renew(ctx); err != nil {
			return Reply{}, fmt.Errorf("renew the seed: %w", err)
		}
		if k.Commitment == spin.Commitment { // Then it is the game server that is behind.
			select {
			case <-ctx.Done():
				return Reply{}, ctx.Err()
			case <-time.After(catalog.SettingsLag):
			}
		}
	}
}

// Look brings the Commitment and the notes up to date.
func (k *SeedKeeper) Look(ctx context.Context) (seeds.State, error) {
	state, err := k.Show(ctx)
	if err == nil {
		k.learn(state)
	}
	return state, err
}

// Renew is the answer to seed_changed. It chooses a seed only if the game needs one, and the active one will not do.
func (k *SeedKeeper) Renew(ctx context.Context) error {
	state, err := k.Look(ctx)
	if err != nil || !state.On || k.Commitment != (fair.Hex{}) {
		return err
	}
	return k.offer(ctx, state.Next)
}

// Change chooses a new seed, which reveals the active one.
func (k *SeedKeeper) Change(ctx context.Context) error {
	state, err := k.Look(ctx)
	if err != nil {
		return err
	}
	return k.offer(ctx, state.Next)
}

func (k *SeedKeeper) offer(ctx context.Context, next *seeds.Seed) error {
	if next == nil {
		return errors.New("there is no next seed to choose")
	}
	// An unanswered choice may still land, so it is repeated and not replaced.
	if k.offered.Commitment != next.Commitment {
		k.offered = fair.Notes{Commitment: next.Commitment, ClientSeed: rand.Text()}
	}
	state, err := k.Choose(ctx, k.offered.Commitment, k.offered.ClientSeed)
	if err == nil {
		k.learn(state)
	}
	return err
}

func (k *SeedKeeper) learn(state seeds.State) {
	k.Commitment = fair.Hex{}
	active := state.Active
	if active == nil {
		return
	}
	if active.Commitment == k.offered.Commitment {
		k.Chosen, k.offered = append(k.Chosen, k.offered), fair.Notes{}
	}
	if state.On && !active.Spent && slices.ContainsFunc(k.Chosen, func(n fair.Notes) bool { return n.Commitment == active.Commitment }) {
		k.Commitment = active.Commitment
	}
}
