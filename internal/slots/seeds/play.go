package seeds

import (
	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Active is as much of a player's active seed as a spin needs. It holds only while their wallet is locked.
type Active struct{ seed Seed }

// ReadActive reads those active seeds that have the given commitments.
func ReadActive(commitments []fair.Hex, found func(ids.Player, *Active)) db.Read {
	keys := make([][]byte, len(commitments))
	for i := range commitments {
		keys[i] = commitments[i][:]
	}
	list, args := db.List(keys)
	return db.NewRead(
		func(s *storedSeed) []any {
			return []any{&s.ID, &s.Player, &s.commitment, &s.math, &s.Table, &s.sealed, &s.ClientSeed, &s.retired, &s.Rounds}
		},
		func(s *storedSeed) error {
			s.Commitment = fair.Hex(s.commitment)
			found(s.Player, &Active{s.Seed})
			return nil
		}, `
		SELECT id, uid, commitment, math_id, table_id, sealed, client_seed, retired, `+latestCounter+`
		FROM fair_seed s FORCE INDEX (fair_seed_commitment) WHERE commitment IN `+list+` AND status = 'active'`, args...)
}

// Commitment returns what the seed's player knows it by.
func (a *Active) Commitment() fair.Hex { return a.seed.Commitment }

// Fits reports whether there is a seed, and it may draw a round under some settings. Its math ties it to their game.
func (a *Active) Fits(settings *catalog.Settings) bool { return a != nil && a.seed.fits(settings) }

// Place is a round's among those of a seed. It is zero unless the round is provably fair.
type Place struct {
	Seed    ID
	Counter int64
}

// NextRound returns the place and the key of the seed's next round.
func (a *Active) NextRound(keys vault.Vault) (Place, engine.Seed, error) {
	secret, err := a.seed.open(keys)
	if err != nil {
		return Place{}, engine.Seed{}, err
	}
	place := Place{a.seed.ID, a.seed.Rounds + 1}
	return place, fair.Key(secret, a.seed.ClientSeed, place.Counter), nil
}

// Take gives a place to a round, in the transaction that stores it.
func Take(tx *db.Tx, place Place, round ids.Round) {
	tx.Insert(`fair_round (seed_id, counter, round_id)`, place.Seed, place.Counter, round)
}
