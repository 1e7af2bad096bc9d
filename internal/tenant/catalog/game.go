package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// Game is what is the same about a game for every merchant.
type Game struct {
	ID ids.Game `json:"gameId"`
	Listing
	MathID ids.Math `json:"mathId"`
	// Stopped puts it in maintenance for every merchant, whatever their settings say.
	Stopped bool `json:"stopped"`
}

// Listing is the part of a Game that staff edit.
type Listing struct {
	Name        string       `json:"name"`
	Orientation string       `json:"orientation"`
	Listed      bool         `json:"listed"`
	JackpotSeed money.Amount `json:"jackpotSeed"`
}

var orientations = []string{"portrait", "landscape", "any"}

func (l Listing) check() error {
	if !slices.Contains(orientations, l.Orientation) {
		return fmt.Errorf("the orientation must be one of %q", orientations)
	}
	return cmp.Or(wire.At("jackpotSeed", wire.CheckRange("the jackpot seed", l.JackpotSeed, 0, jackpot.MaxSeed)),
		wire.At("name", wire.CheckLength("the game's name", l.Name, 1, maxNameLength)))
}

const selectGame = `SELECT id, name, orientation, listed, math_id, jackpot_seed, stopped FROM game `

func gameFields(g *Game) []any {
	return []any{&g.ID, &g.Name, &g.Orientation, &g.Listed, &g.MathID, &g.JackpotSeed, &g.Stopped}
}

// GameTarget names a game in the audit log.
func GameTarget(id ids.Game) string { return auditlog.Target("game", id) }

// GameIDs returns every game, listed or not.
func (c *Catalog) GameIDs(ctx context.Context) ([]ids.Game, error) {
	games, err := db.All(ctx, c.db, db.Value[ids.Game], `SELECT id FROM game ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("list games: %w", err)
	}
	return games, nil
}

// OwnSettings returns the merchants who do not share a game's defaults.
func (c *Catalog) OwnSettings(ctx context.Context, game ids.Game) ([]ids.Merchant, error) {
	owners, err := db.All(ctx, c.db, db.Value[ids.Merchant], `SELECT merchant_id FROM game_config WHERE game_id = ? AND merchant_id > 0 ORDER BY 1`, game)
	if err != nil {
		return nil, fmt.Errorf("list the settings of %s: %w", game, err)
	}
	return owners, nil
}

// EditGame changes a game's listing. A new jackpot seed applies from the next hit.
func (c *Catalog) EditGame(ctx context.Context, by auditlog.Author, id ids.Game, change func(*Listing) error) error {
	return c.withSettings(ctx, 0, id, func(_ context.Context, tx *db.Tx, s *Settings) error {
		game := s.Game
		if err := change(&game.Listing); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		if err := game.check(); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		writeGame(tx, game)
		return auditlog.Append(tx, by, auditlog.GameEdited, GameTarget(id), s.Listing, game.Listing)
	})
}

func writeGame(tx *db.Tx, g Game) {
	tx.Upsert(`game (id, name, orientation, listed, math_id, jackpot_seed)`,
		`name = new.name, orientation = new.orientation, listed = new.listed, math_id = new.math_id, jackpot_seed = new.jackpot_seed`,
		g.ID, g.Name, g.Orientation, g.Listed, g.MathID, g.JackpotSeed)
}
