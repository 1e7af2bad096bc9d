package catalog

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/ledger/jackpot"
)

// Settings is everything about a game as one merchant's players meet it in one currency. It is shared: do not change it.
type Settings struct {
	// Game has the jackpot seed in the Currency.
	Game
	// Config is in force: it is Chosen, in the Currency, within the bounds of the Market, and in maintenance while the game is stopped.
	Config
	Chosen Config
	Math   *engine.Game
	Reach  Reach
	Market Market
	Rebate Rebate

	Currency Currency
	// Pool is the jackpot that these players feed, if the game has one.
	Pool jackpot.Key
}

// Jackpot returns the game's jackpot terms in the Currency, if it has a jackpot.
func (s *Settings) Jackpot() (engine.Jackpot, bool) {
	rule, ok := s.Math.Jackpot()
	rule.FullBet = min(int64(s.Currency.Scale.Of(money.Amount(rule.FullBet))), engine.MaxBet)
	return rule, ok
}

// WaterOwner returns whose water level these players move. A test merchant has its own, even while it shares the defaults.
func (s *Settings) WaterOwner() ids.Merchant { return cmp.Or(s.Pool.Owner, s.Owner) }

type settingsKey struct {
	merchant ids.Merchant
	currency string
	game     ids.Game
}

// Settings returns a game's settings for a merchant, at most SettingsLag old. Merchant 0 has the defaults.
// The currency must be one of the merchant's, and "" is its first.
func (c *Catalog) Settings(ctx context.Context, merchant ids.Merchant, currency string, game ids.Game) (*Settings, error) {
	return c.settings.get(ctx, settingsKey{merchant, currency, game})
}

// FreshSettings is Settings without the lag.
func (c *Catalog) FreshSettings(ctx context.Context, merchant ids.Merchant, currency string, game ids.Game) (*Settings, error) {
	return c.loadSettings(ctx, settingsKey{merchant, currency, game})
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
	m, err := key.readMerchant(ctx, r)
	if err != nil {
		return nil, err
	}
	s = &Settings{Market: m.Market, Rebate: m.Rebate, Pool: jackpot.Key{Game: key.game, Currency: m.Currency, Owner: m.Realm().PoolOwner(key.merchant)}}
	if s.Currency, err = ReadCurrency(ctx, r, m.Currency); err != nil {
		return nil, err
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
	s.Config, s.JackpotSeed = s.inForce(s.Chosen.in(s.Currency, s.Math), s.Market), s.Currency.jackpotSeed(s.Game)
	s.Reach = ReachOf(s.Math, s.Style, s.Mode)
	return s, nil
}

// readMerchant returns as much of the merchant as settings need, with the key's currency for its own.
func (key settingsKey) readMerchant(ctx context.Context, r db.Reader) (m Merchant, err error) {
	if key.merchant == 0 {
		m.Currency, m.Rebate.Cap = key.currency, defaultRebateCap
		if m.Currency == "" {
			m.Currency, err = firstCurrency(ctx, r)
		}
		return m, err
	}
	m, err = db.One(ctx, r, func(m *Merchant) []any { return []any{&m.Currency, &m.Test, db.JSON(&m.Market), db.JSON(&m.Rebate)} }, `
		SELECT mc.currency, m.test, `+MarketColumn+`, m.rebate FROM merchant m STRAIGHT_JOIN merchant_currency mc ON mc.merchant_id = m.id
		WHERE m.id = ? AND mc.currency = IF(? = '', m.currency, ?)`, key.merchant, key.currency, key.currency)
	switch {
	case err != nil && key.currency != "":
		return m, lookupError(err, "currency %.32q of merchant %d", key.currency, key.merchant)
	case err != nil:
		return m, lookupError(err, "merchant %d", key.merchant)
	}
	return m, nil
}

// withSettings runs a change under the lock that orders all changes to games.
func (c *Catalog) withSettings(ctx context.Context, merchant ids.Merchant, game ids.Game, change func(context.Context, *db.Tx, *Settings) error) error {
	err := c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := lockGames(ctx, tx); err != nil {
			return err
		}
		s, err := c.readSettings(ctx, tx, settingsKey{merchant, "", game})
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
