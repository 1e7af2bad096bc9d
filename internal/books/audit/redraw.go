package audit

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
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
	mode         protocol.BetMode
	contribution money.SubUnits
	steps        int
	free         bool
}

// A digestedStep has a hash in place of its JSON, so that a page's memory goes by the number of its steps and not by their size.
type digestedStep struct {
	play.Step
	screen uint64
}

var digestSeed = maphash.MakeSeed()

func digest(s play.Step) digestedStep {
	screen := maphash.Comparable(digestSeed, [3]string{s.Grid, s.Wins, s.Extras})
	s.Grid, s.Wins, s.Extras = "", "", ""
	return digestedStep{s, screen}
}

const selectStoredRound = `SELECT id, math_id, table_id, seed, bet, jackpot_contribution, steps, grant_id IS NOT NULL, ` + play.ModeColumns + `
	FROM round r FORCE INDEX (PRIMARY) `

func storedRoundFields(r *storedRound) []any {
	return []any{&r.id, &r.math, &r.table, &r.seed, &r.bet, &r.contribution, &r.steps, &r.free, &r.mode.Mode, &r.mode.BaseBet}
}

// RedrawRound draws one round again from its seed. It returns how the stored steps differ from that, or "".
func RedrawRound(ctx context.Context, from db.Reader, games *catalog.Catalog, id ids.Round) (difference string, err error) {
	r, err := db.One(ctx, from, storedRoundFields, selectStoredRound+`WHERE id = ?`, id)
	if err != nil {
		return "", fmt.Errorf("read round %d: %w", id, err)
	}
	steps, err := stepsOf(ctx, from, []storedRound{r})
	if err != nil {
		return "", fmt.Errorf("read the steps of round %d: %w", id, err)
	}
	return r.difference(ctx, games, steps[id])
}

// DrawnWins draws some rounds again, and returns what each wins, the jackpot apart. Or it says how one differs from its seed's.
func DrawnWins(ctx context.Context, from db.Reader, games *catalog.Catalog, which []ids.Round) (wins map[ids.Round]money.Amount, difference string, err error) {
	if len(which) == 0 {
		return nil, "", nil
	}
	list, args := db.List(which)
	rounds, err := db.All(ctx, from, storedRoundFields, selectStoredRound+`WHERE id IN `+list+` ORDER BY id`, args...)
	wins = map[ids.Round]money.Amount{}
	for err == nil && len(rounds) > 0 {
		page := fitPage(rounds)
		rounds = rounds[len(page):]
		var steps map[ids.Round][]digestedStep
		if steps, err = stepsOf(ctx, from, page); err != nil {
			break
		}
		for _, r := range page {
			if difference, err = r.difference(ctx, games, steps[r.id]); err != nil || difference != "" {
				return nil, fmt.Sprintf("round %d: %s", r.id, difference), err
			}
			for _, step := range steps[r.id] {
				wins[r.id] += step.Win
			}
		}
	}
	return wins, "", err
}

func stepsOf(ctx context.Context, from db.Reader, rounds []storedRound) (map[ids.Round][]digestedStep, error) {
	which := make([]ids.Round, len(rounds))
	for i, r := range rounds {
		which[i] = r.id
	}
	list, args := db.List(which)
	return readSteps(ctx, from, `round_id IN `+list, args...)
}

func readSteps(ctx context.Context, from db.Reader, condition string, args ...any) (map[ids.Round][]digestedStep, error) {
	steps := map[ids.Round][]digestedStep{}
	return steps, db.Each(ctx, from, play.StepFields,
		func(s *play.Step) error { steps[s.Round] = append(steps[s.Round], digest(*s)); return nil },
		play.SelectSteps+`FORCE INDEX (PRIMARY) WHERE `+condition+` ORDER BY round_id, step`, args...)
}

func (r storedRound) difference(ctx context.Context, games *catalog.Catalog, stored []digestedStep) (string, error) {
	math, err := games.Math(ctx, r.math)
	if errors.Is(err, catalog.ErrNotFound) {
		return "its math version is gone", nil
	}
	if err != nil {
		return "", err
	}
	if difference := r.compare(math, stored); difference != nil {
		return difference.Error(), nil //nolint:nilerr // A difference is the answer.
	}
	return "", nil
}

// redraw draws every round again from its seed, a page at a time.
func redraw(ctx context.Context, a Books) (details []string, _ error) {
	for after := ids.Round(0); len(details) < maxPerRule; {
		rounds, steps, err := readPage(ctx, a.Snapshot, after)
		if err != nil || len(rounds) == 0 {
			return details, err
		}
		for _, r := range rounds {
			if difference, err := r.difference(ctx, a.catalog, steps[r.id]); err != nil {
				return nil, err
			} else if difference != "" {
				details = append(details, fmt.Sprintf("round %d: %s", r.id, difference))
			}
		}
		after = rounds[len(rounds)-1].id
	}
	return details, nil
}

func readPage(ctx context.Context, snapshot db.Reader, after ids.Round) ([]storedRound, map[ids.Round][]digestedStep, error) {
	rounds, err := db.All(ctx, snapshot, storedRoundFields, selectStoredRound+`WHERE id > ? ORDER BY id LIMIT ?`, after, roundsPerPage)
	if err != nil || len(rounds) == 0 {
		return nil, nil, err
	}
	rounds = fitPage(rounds)
	steps, err := readSteps(ctx, snapshot, `round_id > ? AND round_id <= ?`, after, rounds[len(rounds)-1].id)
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
func (r storedRound) compare(math *engine.Game, stored []digestedStep) error {
	table, ok := math.Table(r.table)
	if !ok {
		return fmt.Errorf("its math has no table %q", r.table)
	}
	if err := table.CheckBet(int64(r.bet)); err != nil {
		return err
	}
	if r.mode != play.ModeOf(table, r.bet) {
		return errors.New("its bet mode or its base bet is not what its table and its price make")
	}
	if rule, _ := math.Jackpot(); !r.free && r.contribution != r.bet.At(money.Rate(rule.Contribution)) {
		return errors.New("its jackpot contribution is not the paytable's")
	}
	seed := engine.Seed(r.seed)
	round := table.Outline(seed, int64(r.bet))
	if round.Steps != len(stored) {
		return errors.New("its seed draws another number of steps")
	}
	for want := range play.Steps(r.id, table, seed, r.bet) {
		i := want.Index
		if round.Jackpot && i == round.JackpotStep {
			want.JackpotWin = stored[i].JackpotWin // The amount is the pool's, not the seed's.
		}
		if stored[i] != digest(want) {
			return fmt.Errorf("its seed draws another step %d", i)
		}
	}
	return nil
}
