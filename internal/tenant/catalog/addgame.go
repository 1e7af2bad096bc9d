package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

const defaultTarget money.Rate = 9700

// GameOptions go with new math. A zero field keeps the game's value, or gives a new game the default.
type GameOptions struct {
	Name        string
	JackpotSeed *money.Amount
	BetLevels   []money.Amount
	Style       string
	Mode        Mode
	Target      money.Rate
	// Delisted keeps a new game from merchants until somebody lists it. It does not change a game that exists.
	Delisted bool
}

// AddGame validates a game's math and makes it the version that new rounds
// use. It changes nothing unless every merchant's settings fit that version.
func (c *Catalog) AddGame(ctx context.Context, by auditlog.Author, files Files, options GameOptions) (added Settings, err error) {
	math, err := engine.Load(files.Paytable, files.Strips)
	if err != nil {
		return added, err
	}
	err = c.db.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		release, err := Prepare(ctx, tx, math, options)
		if err != nil {
			return err
		}
		added, err = release.GoLive(ctx, tx, by, files)
		return err
	})
	if err != nil {
		return Settings{}, fmt.Errorf("add game %s: %w", math.ID(), err)
	}
	return added, nil
}

// Release is math that may go live, for as long as the transaction that prepared it lasts.
type Release struct {
	math   *engine.Game
	game   Game     // Its MathID is 0 unless this version is stored already.
	config Config   // The default.
	before *version // Nil for a new game.
}

// version is a game in the audit log.
type version struct {
	Game
	Defaults Config `json:"defaults"`
}

// Prepare holds math against the game's stored versions, every merchant's settings, and the limit on a round's size. It writes nothing.
func Prepare(ctx context.Context, tx *db.Tx, math *engine.Game, options GameOptions) (*Release, error) {
	if err := lockGames(ctx, tx); err != nil {
		return nil, err
	}
	r := &Release{math: math}
	all, err := configs(ctx, tx, ids.Game(math.ID()), "")
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		r.game, all = defaultGame(math), []Config{defaultConfig(math, options)}
		r.game.Listed = !options.Delisted
	} else {
		if r.game, err = db.One(ctx, tx, gameFields, selectGame+`WHERE id = ?`, math.ID()); err != nil {
			return nil, err
		}
		r.before = &version{r.game, all[0]}
		if err := keepsJackpot(ctx, tx, math); err != nil {
			return nil, err
		}
	}
	options.apply(&r.game, &all[0])
	if err := checkGame(r.game, all, math); err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	r.config = all[0]
	if r.game.MathID, err = findMath(ctx, tx, math); err != nil {
		return nil, err
	}
	// A stored version is not new math, and going back to one must stay possible.
	if r.game.MathID == 0 {
		if err := math.CheckRoundSize(); err != nil {
			return nil, refusal.Invalid.Wrap(err)
		}
	}
	return r, nil
}

// keepsJackpot refuses math that would leave a pool, which players have paid into, with no way to win it.
func keepsJackpot(ctx context.Context, tx *db.Tx, math *engine.Game) error {
	hasPool, err := db.One(ctx, tx, db.Value[bool], `SELECT COUNT(*) > 0 FROM jackpot_pool WHERE game_id = ?`, math.ID())
	if _, hasJackpot := math.Jackpot(); err == nil && hasPool && !hasJackpot {
		return refusal.Conflict.Errorf("the game has a jackpot pool, which nobody could win under this paytable")
	}
	return err
}

// GoLive stores the math, given the files that it was loaded from, and has new rounds use it.
func (r *Release) GoLive(ctx context.Context, tx *db.Tx, by auditlog.Author, files Files) (s Settings, err error) {
	if r.game.MathID == 0 {
		if r.game.MathID, err = storeMath(ctx, tx, r.math, files); err != nil {
			return s, err
		}
	}
	writeGame(tx, r.game)
	writeConfig(tx, r.game.ID, r.config)
	if _, ok := r.math.Jackpot(); ok {
		if err := openPoolsOf(ctx, tx, r.game); err != nil {
			return s, err
		}
	}
	return Settings{Game: r.game, Config: r.config, Chosen: r.config, Math: r.math},
		auditlog.Append(tx, by, auditlog.MathChanged, GameTarget(r.game.ID), r.before, version{r.game, r.config})
}

func defaultGame(math *engine.Game) Game {
	words := strings.FieldsFunc(math.ID(), func(r rune) bool { return r == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	name := cmp.Or(strings.Join(words, " "), math.ID())
	return Game{ID: ids.Game(math.ID()), Listing: Listing{Name: name, Orientation: "any", Listed: true, JackpotSeed: 100_000}}
}

func defaultConfig(math *engine.Game, options GameOptions) Config {
	config := Config{Style: "calm", Mode: Water, Target: defaultTarget, ThresholdBets: 500, ReferenceBet: 100}
	if !slices.Contains(math.Styles(), config.Style) {
		config.Style = math.Styles()[0]
	}
	// A target that nobody chose must lie within reach, or it would be refused, or pay a rebate.
	if reach := ReachOf(math, cmp.Or(options.Style, config.Style), Water); reach != (Reach{}) && options.Target == 0 {
		least, most := (reach.Lowest+targetStep-1)/targetStep*targetStep, min(reach.Highest, money.Whole)/targetStep*targetStep
		if config.Target = min(max(defaultTarget, least), money.Whole); least > most {
			config.Mode = Fixed // There is nothing to steer between.
		} else {
			config.Target = min(config.Target, most)
		}
	}
	config.BetLevels = scaledBets([]money.Amount{20, 100, 200, 500, 1000}, money.Unscaled, math)
	return config
}

func (o GameOptions) apply(game *Game, config *Config) {
	game.Name = cmp.Or(o.Name, game.Name)
	game.JackpotSeed = *cmp.Or(o.JackpotSeed, &game.JackpotSeed)
	config.Style = cmp.Or(o.Style, config.Style)
	config.Mode = cmp.Or(o.Mode, config.Mode)
	config.Target = cmp.Or(o.Target, config.Target)
	if o.BetLevels != nil {
		config.BetLevels = sortedBets(o.BetLevels)
	}
}

func checkGame(game Game, all []Config, math *engine.Game) error {
	if err := cmp.Or(game.check(), all[0].check(math)); err != nil {
		return err
	}
	for _, config := range all[1:] {
		if err := config.check(math); err != nil {
			return fmt.Errorf("the settings of merchant %d: %w", config.Owner, err)
		}
	}
	return nil
}
