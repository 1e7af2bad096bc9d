package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/jackpot"
	"github.com/slotd/slotd/internal/money"
	"github.com/slotd/slotd/internal/wire"
)

// Game is what is the same about a game for every merchant.
type Game struct {
	ID          ids.Game
	Name        string
	Orientation string
	Listed      bool
	MathID      ids.Math
	JackpotSeed money.Amount
}

const selectGame = `SELECT id, name, orientation, listed, math_id, jackpot_seed FROM game `

func gameFields(g *Game) []any {
	return []any{&g.ID, &g.Name, &g.Orientation, &g.Listed, &g.MathID, &g.JackpotSeed}
}

// GameIDs returns every game, listed or not.
func (c *Catalog) GameIDs(ctx context.Context) ([]ids.Game, error) {
	games, err := db.All(ctx, c.db, db.Value[ids.Game], `SELECT id FROM game ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("list games: %w", err)
	}
	return games, nil
}

// GameOptions go with new math. A zero field keeps the game's value, or gives a new game the default.
type GameOptions struct {
	Name        string
	JackpotSeed *money.Amount
	BetLevels   []money.Amount
	Style       string
	Mode        Mode
	Target      money.Rate
}

// AddGame validates a game's math and makes it the version that new rounds
// use. It changes nothing unless every merchant's settings fit that version.
func (c *Catalog) AddGame(ctx context.Context, files Files, options GameOptions) (added Settings, err error) {
	math, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return added, err
	}
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		game, all, err := lockOrInvent(ctx, tx, math)
		if err != nil {
			return err
		}
		options.apply(&game, &all[0])
		if err := checkGame(game, all, math); err != nil {
			return err
		}
		if game.MathID, err = storeMath(ctx, tx, math, files); err != nil {
			return err
		}
		added = Settings{Game: game, Config: all[0], Math: math}
		return writeGame(tx, added)
	})
	if err != nil {
		return Settings{}, fmt.Errorf("add game %s: %w", math.ID(), err)
	}
	return added, nil
}

// lockOrInvent returns the stored game and its configs, the default first, or those of a new game.
func lockOrInvent(ctx context.Context, tx *db.Tx, math *engine.Game) (Game, []Config, error) {
	// A game that does not exist has no row to lock, so all additions queue on this one.
	if _, err := db.One(ctx, tx, db.Value[int], `SELECT id FROM deployment FOR UPDATE`); err != nil {
		return Game{}, nil, lookupError(err, "the deployment, which `slotd migrate` stores")
	}
	game, err := db.One(ctx, tx, gameFields, selectGame+`WHERE id = ?`, math.ID())
	if db.IsMissing(err) {
		return defaultGame(math), []Config{defaultConfig(math)}, nil
	}
	if err != nil {
		return game, nil, err
	}
	all, err := configs(ctx, tx, game.ID, "")
	if err == nil && (len(all) == 0 || all[0].Owner != 0) {
		all = slices.Insert(all, 0, defaultConfig(math))
	}
	return game, all, err
}

func defaultGame(math *engine.Game) Game {
	words := strings.FieldsFunc(math.ID(), func(r rune) bool { return r == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	name := cmp.Or(strings.Join(words, " "), math.ID())
	return Game{ID: ids.Game(math.ID()), Name: name, Orientation: "any", Listed: true, JackpotSeed: 100_000}
}

func defaultConfig(math *engine.Game) Config {
	config := Config{Style: "calm", Mode: Water, Target: 9700, ThresholdBets: 500, ReferenceBet: 100}
	if !slices.Contains(math.Styles(), config.Style) {
		config.Style = math.Styles()[0]
	}
	// Each usual level rises to the next bet that makes only whole wins.
	step := money.Amount(math.BetStep())
	for _, bet := range []money.Amount{20, 100, 200, 500, 1000} {
		config.BetLevels = append(config.BetLevels, (bet+step-1)/step*step)
	}
	config.BetLevels = slices.Compact(config.BetLevels)
	return config
}

func (o GameOptions) apply(game *Game, config *Config) {
	game.Name = cmp.Or(o.Name, game.Name)
	game.JackpotSeed = *cmp.Or(o.JackpotSeed, &game.JackpotSeed)
	config.Style = cmp.Or(o.Style, config.Style)
	config.Mode = cmp.Or(o.Mode, config.Mode)
	config.Target = cmp.Or(o.Target, config.Target)
	if o.BetLevels != nil {
		config.BetLevels = slices.Compact(slices.Sorted(slices.Values(o.BetLevels)))
	}
}

func checkGame(game Game, all []Config, math *engine.Game) error {
	if game.JackpotSeed < 0 || game.JackpotSeed > jackpot.MaxSeed {
		return fmt.Errorf("the jackpot seed must be 0 to %d, not %d", jackpot.MaxSeed, game.JackpotSeed)
	}
	if err := all[0].check(math); err != nil {
		return err
	}
	for _, config := range all[1:] {
		if err := config.check(math); err != nil {
			return fmt.Errorf("the settings of merchant %d: %w", config.Owner, err)
		}
	}
	return wire.CheckLength("the game's name", game.Name, 1, maxNameLength)
}

func writeGame(tx *db.Tx, s Settings) error {
	levels, err := json.Marshal(s.BetLevels)
	if err != nil {
		return err
	}
	tx.Write(`
		INSERT INTO game (id, name, orientation, listed, math_id, jackpot_seed) VALUES (?, ?, ?, ?, ?, ?) AS new
		ON DUPLICATE KEY UPDATE name = new.name, math_id = new.math_id, jackpot_seed = new.jackpot_seed`,
		s.ID, s.Name, s.Orientation, s.Listed, s.MathID, s.JackpotSeed)
	tx.Write(`
		INSERT INTO game_config (game_id, merchant_id, bet_levels, style, rtp_mode, target_rtp, threshold_bets, reference_bet)
		VALUES (?, 0, ?, ?, ?, ?, ?, ?) AS new
		ON DUPLICATE KEY UPDATE bet_levels = new.bet_levels, style = new.style, rtp_mode = new.rtp_mode, target_rtp = new.target_rtp`,
		s.ID, string(levels), s.Style, s.Mode, s.Target, s.ThresholdBets, s.ReferenceBet)
	if _, ok := s.Math.Jackpot(); ok {
		jackpot.Create(tx, s.ID, s.JackpotSeed)
	}
	return nil
}
