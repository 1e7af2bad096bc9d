package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
	"github.com/slotd/slotd/internal/play"
)

// A page bounds the audit's memory, and how long its connection is silent while rounds are drawn.
const (
	roundsPerPage = 1000
	stepsPerPage  = engine.MaxSteps
)

type storedRound struct {
	id           ids.Round
	math         ids.Math
	table        string
	seed         []byte
	bet          money.Amount
	contribution money.Fine
	steps        int
}

// redraw draws every round again from its seed, a page at a time.
func redraw(ctx context.Context, a auditor) (details []string, _ error) {
	for after := ids.Round(0); len(details) < maxPerRule; {
		rounds, steps, err := readPage(ctx, a.snapshot, after)
		if err != nil || len(rounds) == 0 {
			return details, err
		}
		for _, r := range rounds {
			math, err := a.catalog.Math(ctx, r.math)
			if errors.Is(err, catalog.ErrNotFound) {
				details = append(details, fmt.Sprintf("round %d: its math version is gone", r.id))
			} else if err != nil {
				return nil, err
			} else if err := r.compare(math, steps[r.id]); err != nil {
				details = append(details, fmt.Sprintf("round %d: %v", r.id, err))
			}
		}
		after = rounds[len(rounds)-1].id
	}
	return details, nil
}

func readPage(ctx context.Context, snapshot db.Reader, after ids.Round) ([]storedRound, map[ids.Round][]play.Step, error) {
	rounds, err := db.All(ctx, snapshot,
		func(r *storedRound) []any {
			return []any{&r.id, &r.math, &r.table, &r.seed, &r.bet, &r.contribution, &r.steps}
		}, `
		SELECT id, math_id, table_id, seed, bet, jackpot_contribution, steps
		FROM round FORCE INDEX (PRIMARY) WHERE id > ? ORDER BY id LIMIT ?`, after, roundsPerPage)
	if err != nil || len(rounds) == 0 {
		return nil, nil, err
	}
	rounds = fitPage(rounds)
	steps := map[ids.Round][]play.Step{}
	err = db.Each(ctx, snapshot, play.StepFields,
		func(s *play.Step) error { steps[s.Round] = append(steps[s.Round], *s); return nil },
		play.SelectSteps+`FORCE INDEX (PRIMARY) WHERE round_id > ? AND round_id <= ? ORDER BY round_id, step`, after, rounds[len(rounds)-1].id)
	return rounds, steps, err
}

// fitPage keeps the first rounds, up to the one whose steps fill the page.
func fitPage(rounds []storedRound) []storedRound {
	steps := 0
	for i, r := range rounds {
		if steps += r.steps; steps >= stepsPerPage {
			return rounds[:i+1]
		}
	}
	return rounds
}

// compare says how a round differs from its seed's, without telling what an open one holds.
func (r storedRound) compare(math *engine.Game, stored []play.Step) error {
	table, ok := math.Table(r.table)
	if !ok {
		return fmt.Errorf("its math has no table %q", r.table)
	}
	if err := math.CheckBet(int64(r.bet)); err != nil {
		return err
	}
	if rule, _ := math.Jackpot(); r.contribution != r.bet.At(money.Rate(rule.Contribution)) {
		return errors.New("its jackpot contribution is not the paytable's")
	}
	round := table.Draw(engine.Seed(r.seed), int64(r.bet))
	drawn, err := play.Steps(r.id, round)
	if err != nil {
		return err
	}
	if len(drawn) != len(stored) {
		return errors.New("its seed draws another number of steps")
	}
	for i, want := range drawn {
		if round.Steps[i].Jackpot {
			want.JackpotWin = stored[i].JackpotWin // The amount is the pool's, not the seed's.
		}
		if stored[i] != want {
			return fmt.Errorf("its seed draws another step %d", i)
		}
	}
	return nil
}
