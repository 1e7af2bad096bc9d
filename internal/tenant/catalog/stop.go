package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// SetStopped puts a game in maintenance for every merchant, or ends that. It leaves their own settings as they are.
func (c *Catalog) SetStopped(ctx context.Context, by auditlog.Author, id ids.Game, stopped bool) error {
	type logged struct {
		Stopped bool `json:"stopped"`
	}
	action := auditlog.GameResumed
	if stopped {
		action = auditlog.GameStopped
	}
	return c.withSettings(ctx, 0, id, func(_ context.Context, tx *db.Tx, s *Settings) error {
		if s.Stopped == stopped {
			return by.Check()
		}
		tx.Write(`UPDATE game SET stopped = ? WHERE id = ?`, stopped, id)
		return auditlog.Append(tx, by, action, GameTarget(id), logged{s.Stopped}, logged{stopped})
	})
}

// inForce is what becomes of the chosen settings in a market, and under the game's stop.
func (g Game) inForce(chosen Config, market Market) Config {
	config := market.restrict(chosen)
	config.Maintenance = config.Maintenance || g.Stopped
	return config
}

// GameState says whether a merchant's players can start a round, or why not.
type GameState string

// The states. A game has the first of these that applies.
const (
	Delisted      GameState = "delisted"
	Stopped       GameState = "stopped"
	InMaintenance GameState = "maintenance"
	NoBetLevel    GameState = "no_bet_level" // The market's largest bet is below them all.
	Disabled      GameState = "disabled"     // The merchant is. Those who are inside play on.
	Open          GameState = "open"
)

// MerchantState is how a game stands at one merchant.
type MerchantState struct {
	Merchant ids.Merchant `json:"merchantId"`
	State    GameState    `json:"state"`
}

// States returns how a game stands at each merchant, in its first currency.
func (c *Catalog) States(ctx context.Context, game Game) ([]MerchantState, error) {
	all, err := configs(ctx, c.db, game.ID, "")
	if err != nil {
		return nil, err
	}
	math, err := c.Math(ctx, game.MathID)
	if err != nil {
		return nil, err
	}
	type row struct {
		Merchant
		first Currency
	}
	var states []MerchantState
	err = db.Each(ctx, c.db, func(m *row) []any { return []any{&m.ID, &m.Enabled, db.JSON(&m.Market), &m.first.Code, &m.first.Scale} }, func(m *row) error {
		own := slices.IndexFunc(all, func(config Config) bool { return config.Owner == m.ID })
		states = append(states, MerchantState{m.ID, game.stateAt(&m.Merchant, all[max(own, 0)].in(m.first, math))})
		return nil
	}, `SELECT id, enabled, market, code, scale FROM merchant STRAIGHT_JOIN currency ON code = merchant.currency ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("read who can play %s: %w", game.ID, err)
	}
	return states, nil
}

func (g Game) stateAt(m *Merchant, chosen Config) GameState {
	switch config := g.inForce(chosen, m.Market); {
	case !g.Listed:
		return Delisted
	case g.Stopped:
		return Stopped
	case config.Maintenance:
		return InMaintenance
	case len(config.BetLevels) == 0:
		return NoBetLevel
	case !m.Enabled:
		return Disabled
	}
	return Open
}
