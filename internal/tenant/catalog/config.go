package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const (
	maxBetLevels                = 50
	maxThresholdBets            = 100_000
	targetStep       money.Rate = 10
)

// Mode is how a game chooses its table.
type Mode string

// The RTP modes.
const (
	Water Mode = "water" // The water level chooses among the style's three tables.
	Fixed Mode = "fixed" // Always the style's middle table. The target is not read.
)

// Config is what operators set for a game, for one merchant or for all. Its amounts are in the deployment's first currency.
type Config struct {
	// Owner is the merchant whose row this is, or 0 for the game's default.
	Owner         ids.Merchant   `json:"-"`
	BetLevels     []money.Amount `json:"betLevels"`
	Style         string         `json:"style"`
	Mode          Mode           `json:"mode"`
	Target        money.Rate     `json:"target"`
	ThresholdBets int            `json:"thresholdBets"`
	ReferenceBet  money.Amount   `json:"referenceBet"`
	Maintenance   bool           `json:"maintenance"`
	// CurrencyLevels has, for some other currencies, bet levels that replace the scaled ones.
	CurrencyLevels map[string][]money.Amount `json:"currencyLevels,omitempty"`
}

// in returns the config as it applies in a currency.
func (c Config) in(currency Currency, math *engine.Game) Config {
	if own := c.CurrencyLevels[currency.Code]; own != nil {
		c.BetLevels = own
	} else {
		c.BetLevels = scaledBets(c.BetLevels, currency.Scale, math)
	}
	c.ReferenceBet, c.CurrencyLevels = min(currency.Scale.Of(c.ReferenceBet), money.Amount(engine.MaxBet)), nil
	return c
}

// scaledBets raises each scaled level to the next bet that makes only whole wins, and leaves out those that grow too large.
func scaledBets(levels []money.Amount, scale money.Scale, math *engine.Game) (scaled []money.Amount) {
	step := money.Amount(math.BetStep())
	for _, level := range levels {
		if bet := (scale.Of(level) + step - 1) / step * step; bet <= money.Amount(engine.MaxBet) {
			scaled = append(scaled, bet)
		}
	}
	return slices.Compact(scaled)
}

// Threshold is how far the water level may be from zero before the table changes.
func (c Config) Threshold() money.SubUnits {
	return (money.Amount(c.ThresholdBets) * c.ReferenceBet).SubUnits()
}

// check refuses a Config under which the given math cannot be played.
func (c Config) check(math *engine.Game) error {
	switch lowest := ReachOf(math, c.Style, c.Mode).Lowest; {
	case c.Mode != Water && c.Mode != Fixed:
		return fmt.Errorf("the RTP mode must be %s or %s, not %.32q", Water, Fixed, c.Mode)
	case c.Target < 1 || c.Target > money.Whole:
		return wire.At("target", errors.New("the target RTP must be above 0 and at most 100%"))
	case c.Target%targetStep != 0:
		return wire.At("target", fmt.Errorf("the target RTP goes in steps of 0.1%%, so it cannot be %s", c.Target.Percent()))
	case !slices.Contains(math.Styles(), c.Style):
		return wire.At("style", fmt.Errorf("the strips have no style %.32q, only %q", c.Style, math.Styles()))
	case c.Mode == Water && c.Target < lowest:
		return wire.At("target", fmt.Errorf("the target RTP of %s is below the %s of the lowest table of %s", c.Target.Percent(), lowest.Percent(), c.Style))
	}
	for _, code := range slices.Sorted(maps.Keys(c.CurrencyLevels)) {
		if err := checkLevels("currencyLevels."+code, c.CurrencyLevels[code], math); err != nil {
			return fmt.Errorf("in %s: %w", code, err)
		}
	}
	return cmp.Or(checkLevels("betLevels", c.BetLevels, math), wire.CheckRange("thresholdBets", c.ThresholdBets, 0, maxThresholdBets),
		wire.CheckRange("referenceBet", c.ReferenceBet, 1, money.Amount(engine.MaxBet)))
}

func checkLevels(field string, levels []money.Amount, math *engine.Game) error {
	if len(levels) < 1 || len(levels) > maxBetLevels {
		return wire.At(field, fmt.Errorf("a game has 1 to %d bet levels, not %d", maxBetLevels, len(levels)))
	}
	for _, bet := range levels {
		if err := math.CheckBet(int64(bet)); err != nil {
			fault := wire.Fault{Field: field, Problem: "each must be a whole multiple of the game's smallest bet"}
			if bet < 1 || bet > money.Amount(engine.MaxBet) {
				fault = wire.Fault{Field: field, Least: new(math.BetStep()), Most: new(engine.MaxBet)}
			}
			return fault.Errorf("bet level %d: %w", bet, err)
		}
	}
	return nil
}

// tidyCurrencyLevels sorts them, drops a currency that has none, and refuses one that cannot have any.
func (c Config) tidyCurrencyLevels(ctx context.Context, r db.Reader) error {
	for code, levels := range c.CurrencyLevels {
		if c.CurrencyLevels[code] = sortedBets(levels); len(levels) == 0 {
			delete(c.CurrencyLevels, code)
			continue
		}
		switch currency, err := ReadCurrency(ctx, r, code); {
		case errors.Is(err, ErrNotFound):
			return refusal.Invalid.Wrap(wire.At("currencyLevels", fmt.Errorf("%.32q is not among the platform's currencies", code)))
		case err != nil:
			return err
		case currency.First:
			return refusal.Invalid.Wrap(wire.At("currencyLevels", fmt.Errorf("the levels in %s are betLevels", code)))
		}
	}
	return nil
}

func sortedBets(bets []money.Amount) []money.Amount {
	return slices.Compact(slices.Sorted(slices.Values(bets)))
}

// configs returns a game's configs, by owner, or those among them that match the condition.
func configs(ctx context.Context, r db.Reader, game ids.Game, condition string, args ...any) ([]Config, error) {
	all, err := db.All(ctx, r,
		func(c *Config) []any {
			return []any{
				&c.Owner, db.JSON(&c.BetLevels), &c.Style, &c.Mode, &c.Target, &c.ThresholdBets, &c.ReferenceBet, &c.Maintenance, db.JSON(&c.CurrencyLevels),
			}
		}, `
		SELECT merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet, maintenance, IFNULL(currency_levels, 'null')
		FROM game_config WHERE game_id = ? `+condition+` ORDER BY merchant_id`, append([]any{game}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("read the settings of %s: %w", game, err)
	}
	return all, nil
}

func writeConfig(tx *db.Tx, game ids.Game, c Config) {
	var currencyLevels any
	if len(c.CurrencyLevels) > 0 {
		currencyLevels = db.JSON(&c.CurrencyLevels)
	}
	tx.Upsert(`game_config (game_id, merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet, maintenance, currency_levels)`, `
		bet_levels = new.bet_levels, style = new.style, rtp_mode = new.rtp_mode, target_rtp = new.target_rtp,
		threshold_bets = new.threshold_bets, reference_bet = new.reference_bet, maintenance = new.maintenance,
		currency_levels = new.currency_levels`,
		game, c.Owner, db.JSON(&c.BetLevels), c.Style, c.Mode, c.Target, c.ThresholdBets, c.ReferenceBet, c.Maintenance, currencyLevels)
}

// loggedConfig is a Config in the audit log.
type loggedConfig struct {
	Merchant ids.Merchant `json:"merchantId"`
	// Shared says that these are the game's defaults.
	Shared bool `json:"shared"`
	Config
}

func (c Config) logged(merchant ids.Merchant) loggedConfig {
	return loggedConfig{merchant, c.Owner == 0, c}
}

// Configure changes a game's settings for a merchant, or with 0 its defaults.
// A merchant who shared the defaults gets a copy of them, and a water level, of its own.
func (c *Catalog) Configure(ctx context.Context, by auditlog.Author, merchant ids.Merchant, game ids.Game, change func(*Config) error) error {
	return c.withSettings(ctx, merchant, game, func(ctx context.Context, tx *db.Tx, s *Settings) error {
		config := s.Chosen
		config.Owner, config.BetLevels, config.CurrencyLevels = merchant, slices.Clone(config.BetLevels), map[string][]money.Amount{}
		for code, levels := range s.Chosen.CurrencyLevels {
			config.CurrencyLevels[code] = slices.Clone(levels)
		}
		if err := change(&config); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		config.BetLevels = sortedBets(config.BetLevels)
		if err := config.tidyCurrencyLevels(ctx, tx); err != nil {
			return err
		}
		if err := config.check(s.Math); err != nil {
			return refusal.Invalid.Wrap(err)
		}
		if s.Market.FixedRTP && config.Mode == Water && s.Chosen.Mode != Water {
			return refusal.Conflict.Wrap(wire.At("mode", errors.New("this merchant's market requires fixed RTP")))
		}
		writeConfig(tx, game, config)
		return auditlog.Append(tx, by, auditlog.SettingsChanged, GameTarget(game), s.Chosen.logged(merchant), config.logged(merchant))
	})
}

// ShareDefaults drops a merchant's own settings for a game.
func (c *Catalog) ShareDefaults(ctx context.Context, by auditlog.Author, merchant ids.Merchant, game ids.Game) error {
	return c.withSettings(ctx, merchant, game, func(ctx context.Context, tx *db.Tx, s *Settings) error {
		if s.Owner == 0 {
			return refusal.Conflict.Errorf("these are the game's defaults already")
		}
		tx.Write(`DELETE FROM game_config WHERE game_id = ? AND merchant_id = ?`, game, merchant)
		shared, err := c.readSettings(ctx, tx, settingsKey{merchant, "", game})
		if err != nil {
			return err
		}
		return auditlog.Append(tx, by, auditlog.SettingsChanged, GameTarget(game), s.Chosen.logged(merchant), shared.Chosen.logged(merchant))
	})
}
