package catalog

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Settings is everything about a game as one merchant's players meet it. It is shared: do not change it.
type Settings struct {
	Game
	// Config is in force: it is Chosen, within the bounds of the Market, and in maintenance while the game is stopped.
	Config
	Chosen Config
	Math   *engine.Game
	Reach  Reach
	Market Market
	Rebate Rebate
}

type settingsKey struct {
	merchant ids.Merchant
	game     ids.Game
}

// Settings returns a game's settings for a merchant, at most SettingsLag old. Merchant 0 has the defaults.
func (c *Catalog) Settings(ctx context.Context, merchant ids.Merchant, game ids.Game) (*Settings, error) {
	return c.settings.get(ctx, settingsKey{merchant, game})
}

// FreshSettings is Settings without the lag.
func (c *Catalog) FreshSettings(ctx context.Context, merchant ids.Merchant, game ids.Game) (*Settings, error) {
	return c.loadSettings(ctx, settingsKey{merchant, game})
}

func (c *Catalog) loadSettings(ctx context.Context, key settingsKey) (s *Settings, err error) {
	// One snapshot, or new math could meet the style that was chosen for the old.
	err = c.db.Snapshot(ctx, func(r db.Reader) error {
		s, err = c.readSettings(ctx, r, key)
		return err
	})
	return s, err
}

func (c *Catalog) readSettings(ctx context.Context, r db.Reader, key settingsKey) (s *Settings, err error) {
	s = &Settings{Rebate: Rebate{Cap: defaultRebateCap}}
	if key.merchant != 0 {
		if *s, err = db.One(ctx, r, func(s *Settings) []any { return []any{db.JSON(&s.Market), db.JSON(&s.Rebate)} },
			`SELECT market, rebate FROM merchant WHERE id = ?`, key.merchant); err != nil {
			return nil, lookupError(err, "merchant %d", key.merchant)
		}
	}
	if s.Game, err = db.One(ctx, r, gameFields, selectGame+`WHERE id = ?`, key.game); err != nil {
		return nil, lookupError(err, "game %.32q", key.game)
	}
	candidates, err := configs(ctx, r, key.game, `AND merchant_id IN (0, ?)`, key.merchant)
	if err != nil {
		return nil, err
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("game %s has no settings", key.game)
	}
	if s.Math, err = c.mathFrom(ctx, r, s.MathID); err != nil {
		return nil, err
	}
	s.Chosen = candidates[len(candidates)-1]
	s.Config = s.inForce(s.Chosen, s.Market)
	s.Reach = ReachOf(s.Math, s.Style, s.Mode)
	return s, nil
}

// withSettings runs a change under the lock that orders all changes to games.
func (c *Catalog) withSettings(ctx context.Context, merchant ids.Merchant, game ids.Game, change func(context.Context, *db.Tx, *Settings) error) error {
	err := c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := lockGames(ctx, tx); err != nil {
			return err
		}
		s, err := c.readSettings(ctx, tx, settingsKey{merchant, game})
		if err != nil {
			return err
		}
		return change(ctx, tx, s)
	})
	if err != nil {
		return fmt.Errorf("change game %s: %w", game, err)
	}
	return nil
}

// lockGames takes a row that all games share, since one that does not exist yet has none of its own.
func lockGames(ctx context.Context, tx *db.Tx) error { return tx.LockNamed(ctx, "games") }
