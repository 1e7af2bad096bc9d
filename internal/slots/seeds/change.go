package seeds

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// pastShown is how many revealed seeds a State lists. Older ones are found by their rounds.
	pastShown = 20
	// ChangesPerHour is how often a player may change their seeds in one game.
	ChangesPerHour = 2000
)

// The refusals of a change.
var (
	ErrOff       = refusal.Conflict.Errorf("this game's rounds are not provably fair")
	ErrNotNext   = refusal.Conflict.Errorf("that is not the commitment of your next seed: read your seeds again, and choose a new client seed")
	ErrRoundOpen = refusal.Conflict.Errorf("a round of this seed is open: finish it first")
	ErrTooOften  = refusal.TooMany.Errorf("seeds can be changed %d times an hour", ChangesPerHour)
)

// State is a player's seeds in one game.
type State struct {
	// On says that the game's rounds are provably fair now. Otherwise there is no Next.
	On     bool  `json:"provablyFair"`
	Active *Seed `json:"active,omitzero"`
	Next   *Seed `json:"next,omitzero"`
	// Past has the latest revealed seeds, newest first.
	Past []*Seed `json:"past"`
}

// readState needs one query, since a player's seeds take their turns in the order of their ids.
func readState(ctx context.Context, r db.Reader, player ids.Player, settings *catalog.Settings) (State, error) {
	all, err := readSeeds(ctx, r, selectSeeds("fair_seed_player")+`WHERE s.uid = ? AND s.game_id = ? ORDER BY s.id DESC LIMIT ?`, player, settings.ID, pastShown+2)
	state := State{On: settings.Market.ProvablyFair}
	for _, seed := range all {
		switch {
		case seed.status == next && seed.fits(settings):
			state.Next = seed
		case seed.status == active:
			state.Active, seed.Spent = seed, !seed.fits(settings)
		case seed.status == revealed && len(state.Past) < pastShown:
			state.Past = append(state.Past, seed)
		}
	}
	return state, err
}

// Show returns a player's seeds in a game. It makes their next one, if they have none that fits the game's settings.
func (s Seeds) Show(ctx context.Context, player catalog.Player, game ids.Game) (State, error) {
	settings, err := s.Catalog.FreshSettings(ctx, player.Merchant, player.Currency, game)
	if err != nil {
		return State{}, err
	}
	state, err := readState(ctx, s.DB, player.ID, settings)
	if err == nil && state.On && state.Next == nil {
		state, err = s.change(ctx, player.ID, settings, func(_ context.Context, tx *db.Tx, state State, now time.Time) error {
			if state.Next != nil {
				return nil
			}
			return s.addNext(tx, player.ID, settings, now)
		})
	}
	if err != nil {
		return State{}, fmt.Errorf("show the seeds of player %d: %w", player.ID, err)
	}
	return state, nil
}

// Choose pairs a client seed with the next seed, which the player names to show that they have seen its
// commitment. That reveals the active one. Sending the same again changes nothing.
func (s Seeds) Choose(ctx context.Context, player catalog.Player, game ids.Game, commitment fair.Hex, clientSeed string) (State, error) {
	if err := fair.CheckClientSeed(clientSeed); err != nil {
		return State{}, refusal.Invalid.Wrap(wire.At("clientSeed", fmt.Errorf("clientSeed: %w", err)))
	}
	settings, err := s.Catalog.FreshSettings(ctx, player.Merchant, player.Currency, game)
	if err != nil {
		return State{}, err
	}
	state, err := s.change(ctx, player.ID, settings, func(ctx context.Context, tx *db.Tx, state State, now time.Time) error {
		switch {
		case state.Active != nil && state.Active.Commitment == commitment && state.Active.ClientSeed == clientSeed:
			return nil
		case !state.On:
			return ErrOff
		case state.Next == nil || state.Next.Commitment != commitment:
			return ErrNotNext
		}
		if err := checkPace(ctx, tx, state.Next, now); err != nil {
			return err
		}
		if state.Active != nil {
			if err := s.reveal(ctx, tx, state.Active, now); state.Active.isLost(err) {
				tx.Write(`UPDATE fair_seed SET status = ? WHERE id = ?`, lost, state.Active.ID)
			} else if err != nil {
				return err
			}
		}
		tx.Write(`UPDATE fair_seed SET status = ?, client_seed = ?, chosen_at = ? WHERE id = ?`, active, clientSeed, now, state.Next.ID)
		return s.addNext(tx, player.ID, settings, now)
	})
	if err != nil {
		return State{}, fmt.Errorf("change the seeds of player %d: %w", player.ID, err)
	}
	return state, nil
}

// change runs under the player's wallet lock, and returns the state that it leads to.
func (s Seeds) change(ctx context.Context, player ids.Player, settings *catalog.Settings, do func(context.Context, *db.Tx, State, time.Time) error) (state State, _ error) {
	err := s.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, player)
		if err != nil {
			return err
		}
		if err := catalog.CheckNotErased(ctx, tx, player); err != nil {
			return err
		}
		if state, err = readState(ctx, tx, player, settings); err != nil {
			return err
		}
		if err := do(ctx, tx, state, wallet.Now); err != nil {
			return err
		}
		state, err = readState(ctx, tx, player, settings)
		return err
	})
	return state, err
}

func checkPace(ctx context.Context, tx *db.Tx, latest *Seed, now time.Time) error {
	oldest, err := db.One(ctx, tx, db.Value[time.Time], `
		SELECT chosen_at FROM fair_seed FORCE INDEX (fair_seed_player) WHERE uid = ? AND game_id = ? AND id < ? ORDER BY id DESC LIMIT 1 OFFSET ?`,
		latest.Player, latest.Game, latest.ID, ChangesPerHour-1)
	switch {
	case db.IsMissing(err):
		return nil
	case err == nil && now.Sub(oldest) < time.Hour:
		return ErrTooOften
	}
	return err
}

// addNext drops a next seed that no longer fits. It has no rounds, so there is nothing of it to check.
func (s Seeds) addNext(tx *db.Tx, player ids.Player, settings *catalog.Settings, now time.Time) error {
	secret := fair.Hex(engine.NewSeed())
	commitment := fair.Commit(secret, fair.MathOf(settings.Math, tableOf(settings)))
	sealed, err := s.Catalog.Vault().Seal(label(commitment), secret[:])
	if err != nil {
		return err
	}
	tx.Write(`DELETE /*+ INDEX(fair_seed fair_seed_one_each) */ FROM fair_seed WHERE uid = ? AND game_id = ? AND is_active = FALSE`, player, settings.ID)
	tx.Insert(`fair_seed (uid, game_id, status, commitment, math_id, table_id, sealed, created_at)`,
		player, settings.ID, next, commitment[:], settings.MathID, tableOf(settings), sealed, now)
	return nil
}

// Reveal ends a player's active seed without choosing another, so it serves one who may no longer play too. It returns
// the seed, also if that was revealed already. Unless the player asks themselves, by is written to the audit log.
func (s Seeds) Reveal(ctx context.Context, player ids.Player, commitment fair.Hex, by *auditlog.Author) (seed *Seed, _ error) {
	err := s.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, player)
		if err != nil {
			return err
		}
		if seed, err = Find(ctx, tx, player, commitment); err != nil || seed.status == revealed {
			return err
		}
		if seed.status == next {
			return refusal.Conflict.Errorf("that is your next seed, which has drawn nothing yet")
		}
		if err := s.reveal(ctx, tx, seed, wallet.Now); err != nil {
			return err
		}
		if seed, err = Find(ctx, tx, player, commitment); err != nil || by == nil {
			return err
		}
		return auditlog.Append(tx, *by, auditlog.SeedRevealed, auditlog.Target("player", player), auditlog.Nothing, commitment)
	})
	if err != nil {
		return nil, fmt.Errorf("reveal a seed of player %d: %w", player, err)
	}
	return seed, nil
}

func (s Seeds) reveal(ctx context.Context, tx *db.Tx, seed *Seed, now time.Time) error {
	_, err := db.One(ctx, tx, db.Value[ids.Round], `
		SELECT r.id FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = o.round_id
		WHERE o.uid = ? AND o.game_id = ? AND r.fair_seed = ?`, seed.Player, seed.Game, seed.ID)
	if err == nil {
		return ErrRoundOpen
	}
	if !db.IsMissing(err) {
		return err
	}
	secret, err := seed.open(s.Catalog.Vault())
	if err != nil {
		return err
	}
	tx.Write(`UPDATE fair_seed SET status = ?, sealed = NULL, server_seed = ?, rounds = ?, revealed_at = ? WHERE id = ?`,
		revealed, secret[:], seed.Rounds, now, seed.ID)
	return nil
}
