package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
)

const maxBetLevels = 50

// Mode is how a game chooses its table.
type Mode string

// The RTP modes.
const (
	Water Mode = "water" // The water level chooses among the style's three tables.
	Fixed Mode = "fixed" // Always the style's middle table.
)

// Config is what operators set for a game, for one merchant or for all.
type Config struct {
	// Owner is the merchant whose row this is, or 0 for the game's default.
	Owner         ids.Merchant
	BetLevels     []money.Amount
	Style         string
	Mode          Mode
	Target        money.Rate
	ThresholdBets int
	ReferenceBet  money.Amount
	Maintenance   bool
}

// Threshold is how far the water level may be from zero before the table changes.
func (c Config) Threshold() money.Fine {
	return (money.Amount(c.ThresholdBets) * c.ReferenceBet).Fine()
}

// check refuses a Config under which the given math cannot be played.
func (c Config) check(math *engine.Game) error {
	switch {
	case c.Mode != Water && c.Mode != Fixed:
		return fmt.Errorf("the RTP mode must be %s or %s, not %q", Water, Fixed, c.Mode)
	case c.Target < 1 || c.Target > money.Whole:
		return errors.New("the target RTP must be above 0 and at most 100%")
	case !slices.Contains(math.Styles(), c.Style):
		return fmt.Errorf("the strips have no style %q, only %q", c.Style, math.Styles())
	case len(c.BetLevels) < 1 || len(c.BetLevels) > maxBetLevels:
		return fmt.Errorf("a game has 1 to %d bet levels, not %d", maxBetLevels, len(c.BetLevels))
	}
	for _, bet := range c.BetLevels {
		if err := math.CheckBet(int64(bet)); err != nil {
			return fmt.Errorf("bet level %d: %w", bet, err)
		}
	}
	return nil
}

// configs returns a game's configs, by owner, or those among them that match the condition.
func configs(ctx context.Context, r db.Reader, game ids.Game, condition string, args ...any) ([]Config, error) {
	type row struct {
		Config
		levels []byte
	}
	var all []Config
	err := db.Each(ctx, r,
		func(c *row) []any {
			return []any{&c.Owner, &c.levels, &c.Style, &c.Mode, &c.Target, &c.ThresholdBets, &c.ReferenceBet, &c.Maintenance}
		},
		func(c *row) error {
			err := json.Unmarshal(c.levels, &c.BetLevels)
			all = append(all, c.Config)
			return err
		}, `
		SELECT merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet, maintenance
		FROM game_config WHERE game_id = ? `+condition+` ORDER BY merchant_id`, append([]any{game}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read the settings of %s: %w", game, err)
	}
	return all, nil
}

// Settings is everything about a game as one merchant's players meet it. It is shared: do not change it.
type Settings struct {
	Game
	Config
	Math *engine.Game
}

type settingsKey struct {
	merchant ids.Merchant
	game     ids.Game
}

// Settings returns a game's settings for a merchant, at most SettingsLag old.
func (c *Catalog) Settings(ctx context.Context, merchant ids.Merchant, game ids.Game) (*Settings, error) {
	return c.settings.get(ctx, settingsKey{merchant, game})
}

func (c *Catalog) loadSettings(ctx context.Context, key settingsKey) (*Settings, error) {
	game, err := db.One(ctx, c.db, gameFields, selectGame+`WHERE id = ?`, key.game)
	if err != nil {
		return nil, lookupError(err, "game %q", key.game)
	}
	candidates, err := configs(ctx, c.db, key.game, `AND merchant_id IN (0, ?)`, key.merchant)
	if err != nil {
		return nil, err
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("game %s has no settings", key.game)
	}
	math, err := c.Math(ctx, game.MathID)
	if err != nil {
		return nil, err
	}
	return &Settings{Game: game, Config: candidates[len(candidates)-1], Math: math}, nil
}
