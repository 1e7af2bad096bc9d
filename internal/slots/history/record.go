package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/semaphore"

	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/slots/seeds"
)

// A record ends with the round that reaches either.
const (
	RoundsPerRecord = 500
	stepsPerRecord  = 1000
)

// recordReads keeps those who check their rounds from taking the pool or the memory of those who play.
var recordReads = semaphore.NewWeighted(2)

// SeedOf returns the seed of one of a player's rounds, and the round's counter.
func (h History) SeedOf(ctx context.Context, player ids.Player, id ids.Round) (*seeds.Seed, int64, error) {
	place, err := db.One(ctx, h.DB, func(p *seeds.Place) []any { return []any{&p.Seed, &p.Counter} },
		`SELECT IFNULL(fair_seed, 0), IFNULL(fair_counter, 0) FROM round WHERE id = ? AND uid = ?`, id, player)
	switch {
	case db.IsMissing(err):
		return nil, 0, ErrNoRound
	case err != nil:
		return nil, 0, fmt.Errorf("read round %d: %w", id, err)
	case place.Seed == 0:
		return nil, 0, refusal.NotFound.Errorf("round %d was not provably fair, so it has no record", id)
	}
	seed, err := seeds.Read(ctx, h.DB, place.Seed)
	return seed, place.Counter, err
}

// FairRounds returns up to so many of a seed's rounds, from a counter on. It returns none while the seed is secret.
func (h History) FairRounds(ctx context.Context, seed *seeds.Seed, from int64, most int) ([]fair.Round, error) {
	if seed.ServerSeed == nil {
		return nil, nil
	}
	if err := recordReads.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer recordReads.Release(1)
	rounds, err := h.fairRoundsWithoutSteps(ctx, seed.ID, from, most)
	if err == nil && len(rounds) > 0 {
		err = h.addSteps(ctx, rounds)
	}
	if err != nil {
		return nil, fmt.Errorf("read the rounds of seed %d: %w", seed.ID, err)
	}
	return rounds, nil
}

func (h History) fairRoundsWithoutSteps(ctx context.Context, seed seeds.ID, from int64, most int) (rounds []fair.Round, _ error) {
	type row struct {
		fair.Round
		key   []byte
		steps int
	}
	rows, err := db.All(ctx, h.DB, func(r *row) []any {
		return []any{&r.Counter, &r.ID, &r.Bet, &r.Mode, &r.Free, &r.Table, &r.key, &r.Win, &r.steps}
	}, `
		SELECT f.counter, r.id, r.bet, IFNULL(r.bet_mode, ''), r.grant_id IS NOT NULL, r.table_id, r.seed, r.paid_win - r.jackpot_win, r.steps
		FROM fair_round f FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = f.round_id
		WHERE f.seed_id = ? AND f.counter >= ? ORDER BY f.counter LIMIT ?`, seed, from, most)
	for i, steps := 0, 0; i < len(rows) && steps < stepsPerRecord; i++ {
		rows[i].Key = fair.Hex(rows[i].key)
		rounds, steps = append(rounds, rows[i].Round), steps+rows[i].steps
	}
	return rounds, err
}

func (h History) addSteps(ctx context.Context, rounds []fair.Round) error {
	which, byID := make([]ids.Round, len(rounds)), map[ids.Round]*fair.Round{}
	for i, r := range rounds {
		which[i], byID[ids.Round(r.ID)] = ids.Round(r.ID), &rounds[i]
	}
	add := func(s play.Step) {
		step := fair.Step{
			Phase: s.Phase, FreeNo: s.FreeNo, FreeTotal: s.FreeTotal, Grid: jsontext.Value(s.Grid), Wins: jsontext.Value(s.Wins),
			Multiplier: s.Multiplier, Win: int64(s.Win), JackpotWin: int64(s.JackpotWin),
		}
		if s.Extras != "" {
			step.Extras = jsontext.Value(s.Extras)
		}
		byID[s.Round].Steps = append(byID[s.Round].Steps, step)
	}
	list, args := db.List(which)
	err := db.Each(ctx, h.DB, play.StepFields, func(s *play.Step) error { add(*s); return nil },
		play.SelectSteps+`FORCE INDEX (PRIMARY) WHERE round_id IN `+list+` ORDER BY round_id, step`, args...)
	if err != nil {
		return err
	}
	dropped, err := play.ReadDropped(ctx, h.DB, h.Catalog, slices.DeleteFunc(which, func(id ids.Round) bool { return len(byID[id].Steps) > 0 })...)
	for _, round := range dropped {
		steps, err := round.Steps()
		if err != nil {
			return err
		}
		for s := range steps {
			add(s)
		}
	}
	return err
}
