// Package seeds keeps the server's seeds of provably fair rounds. engine/fair has the scheme.
//
// In each game a player has a next seed, of which they know only the commitment. Choosing a client
// seed makes it the active one, reveals the one that was, and makes a new next. All of that, and each
// round that takes a counter, happens under the player's wallet lock. So no round is drawn from a seed
// that is known, none is open when its seed is revealed, and a counter is taken only with its round.
package seeds

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/vault"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// ErrNoSeed says that a seed does not exist or is somebody else's, and not which.
var ErrNoSeed = refusal.NotFound.Errorf("you have no such seed")

// Seeds shows and changes players' seeds.
type Seeds struct {
	DB      *db.DB
	Catalog *catalog.Catalog
}

// ID is a row of fair_seed.
type ID int64

type status string

const (
	next     status = "next"
	active   status = "active"
	revealed status = "revealed"
	lost     status = "lost" // It has ended, and no key opened it.
)

// Seed is a server's seed. Its JSON is for its player, and has no secret.
type Seed struct {
	fair.Seed
	// Spent says that an active seed draws no more rounds, so that the player must choose again.
	Spent    bool      `json:"spent,omitzero"`
	ChosenAt time.Time `json:"chosenAt,omitzero"`

	ID     ID         `json:"-"`
	Player ids.Player `json:"-"`
	Game   ids.Game   `json:"-"`

	status  status
	math    ids.Math
	sealed  []byte
	retired bool
}

// latestCounter selects how many rounds seed s has drawn.
const latestCounter = `IFNULL((SELECT counter FROM fair_round FORCE INDEX (PRIMARY) WHERE seed_id = s.id ORDER BY counter DESC LIMIT 1), 0)`

// selectSeeds begins a query whose rows fit seedFields. It lacks only an index of fair_seed s.
func selectSeeds(index string) string {
	return `SELECT s.id, s.uid, s.game_id, s.status, s.commitment, s.math_id, m.paytable_hash, m.strips_hash, s.table_id, s.sealed, s.server_seed,
			IFNULL(s.client_seed, ''), s.retired, IFNULL(s.rounds, ` + latestCounter + `), s.chosen_at
		FROM fair_seed s FORCE INDEX (` + index + `) STRAIGHT_JOIN math_version m FORCE INDEX (PRIMARY) ON m.id = s.math_id `
}

type storedSeed struct {
	Seed
	commitment, paytable, strips, serverSeed []byte
	chosenAt                                 sql.NullTime
}

func seedFields(s *storedSeed) []any {
	return []any{
		&s.ID, &s.Player, &s.Game, &s.status, &s.commitment, &s.math, &s.paytable, &s.strips, &s.Table, &s.sealed, &s.serverSeed,
		&s.ClientSeed, &s.retired, &s.Rounds, &s.chosenAt,
	}
}

func (s *storedSeed) seed() *Seed {
	s.Commitment, s.Paytable, s.Strips, s.ChosenAt = fair.Hex(s.commitment), fair.Hex(s.paytable), fair.Hex(s.strips), s.chosenAt.Time
	if s.serverSeed != nil {
		s.ServerSeed = new(fair.Hex(s.serverSeed))
	}
	return &s.Seed
}

func readSeeds(ctx context.Context, r db.Reader, query string, args ...any) (all []*Seed, _ error) {
	err := db.Each(ctx, r, seedFields, func(s *storedSeed) error { all = append(all, s.seed()); return nil }, query, args...)
	return all, err
}

func readSeed(ctx context.Context, r db.Reader, query string, args ...any) (*Seed, error) {
	found, err := db.One(ctx, r, seedFields, query, args...)
	if db.IsMissing(err) {
		return nil, ErrNoSeed
	}
	if err != nil {
		return nil, fmt.Errorf("read a seed: %w", err)
	}
	return found.seed(), nil
}

// Find returns the one of a player's seeds that has a commitment.
func Find(ctx context.Context, r db.Reader, player ids.Player, commitment fair.Hex) (*Seed, error) {
	return readSeed(ctx, r, selectSeeds("fair_seed_commitment")+`WHERE s.commitment = ? AND s.uid = ?`, commitment[:], player)
}

// Read returns a seed by its id. It is for the caller to see who asks.
func Read(ctx context.Context, r db.Reader, id ID) (*Seed, error) {
	return readSeed(ctx, r, selectSeeds("PRIMARY")+`WHERE s.id = ?`, id)
}

// tableOf returns the id of the one table that provably fair rounds play under some settings.
func tableOf(settings *catalog.Settings) string { return engine.TableID(settings.Style, engine.Mid) }

// fits reports whether a seed may draw a round under some settings.
func (s *Seed) fits(settings *catalog.Settings) bool {
	return settings.Market.ProvablyFair && !s.retired && s.Rounds < fair.MaxRounds && s.math == settings.MathID && s.Table == tableOf(settings)
}

// label ties a sealed seed to its commitment.
func label(commitment fair.Hex) string { return "seed:" + commitment.String() }

// isLost reports whether an error of open is one to go on from. Only an operator's retiring the seed says that its key will not simply come back.
func (s *Seed) isLost(err error) bool { return s.retired && errors.Is(err, vault.ErrWrongKey) }

func (s *Seed) open(keys vault.Vault) (fair.Hex, error) {
	secret, err := keys.Open(label(s.Commitment), s.sealed)
	if err != nil {
		return fair.Hex{}, fmt.Errorf("open seed %d: %w", s.ID, err)
	}
	return fair.Hex(secret), nil
}
