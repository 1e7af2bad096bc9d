package audit

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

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
	// win includes jackpot.
	win, jackpot money.Amount
}

// evidence is what a round is held against: its steps, or if they have been dropped their digest and the wins in the ledger.
type evidence struct {
	steps  []digestedStep
	digest *play.Digest
	paid   map[paidStep]money.Amount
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

const selectStoredRound = `SELECT id, math_id, table_id, seed, bet, jackpot_contribution, steps, grant_id IS NOT NULL, total_win, jackpot_win,
		` + play.ModeColumns + `
	FROM round r FORCE INDEX (PRIMARY) `

func storedRoundFields(r *storedRound) []any {
	return []any{&r.id, &r.math, &r.table, &r.seed, &r.bet, &r.contribution, &r.steps, &r.free, &r.win, &r.jackpot, &r.mode.Mode, &r.mode.BaseBet}
}

// RedrawRound draws one round again from its seed. It returns how the stored steps differ from that, or "".
func RedrawRound(ctx context.Context, from db.Reader, games *catalog.Catalog, id ids.Round) (difference string, err error) {
	r, err := db.One(ctx, from, storedRoundFields, selectStoredRound+`WHERE id = ?`, id)
	if err != nil {
		return "", fmt.Errorf("read round %d: %w", id, err)
	}
	found, err := evidenceOf(ctx, from, []storedRound{r})
	if err != nil {
		return "", fmt.Errorf("read the steps of round %d: %w", id, err)
	}
	return r.difference(ctx, games, found[id])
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
		var found map[ids.Round]evidence
		if found, err = evidenceOf(ctx, from, page); err != nil {
			break
		}
		for _, r := range page {
			if difference, err = r.difference(ctx, games, found[r.id]); err != nil || difference != "" {
				return nil, fmt.Sprintf("round %d: %s", r.id, difference), err
			}
			wins[r.id] = found[r.id].win()
		}
	}
	return wins, "", err
}

// win is that of a round which has been found to be its seed's, the jackpot apart.
func (e evidence) win() (sum money.Amount) {
	for _, step := range e.steps {
		sum += step.Win
	}
	for step, amount := range e.paid {
		if !step.jackpot {
			sum += amount
		}
	}
	return sum
}

func idsOf(rounds []storedRound) []ids.Round {
	which := make([]ids.Round, len(rounds))
	for i, r := range rounds {
		which[i] = r.id
	}
	return which
}

func evidenceOf(ctx context.Context, from db.Reader, rounds []storedRound) (map[ids.Round]evidence, error) {
	list, args := db.List(idsOf(rounds))
	return readEvidence(ctx, from, rounds, `round_id IN `+list, args...)
}

// readEvidence takes a condition that picks the rounds' steps.
func readEvidence(ctx context.Context, from db.Reader, rounds []storedRound, condition string, args ...any) (map[ids.Round]evidence, error) {
	found := map[ids.Round]evidence{}
	err := db.Each(ctx, from, play.StepFields,
		func(s *play.Step) error {
			found[s.Round] = evidence{steps: append(found[s.Round].steps, digest(*s))}
			return nil
		},
		play.SelectSteps+`FORCE INDEX (PRIMARY) WHERE `+condition+` ORDER BY round_id, step`, args...)
	if err != nil {
		return nil, err
	}
	// Afterwards, since outside of a snapshot the steps can be dropped in between.
	return found, addDropped(ctx, from, found, slices.DeleteFunc(idsOf(rounds), func(id ids.Round) bool { return len(found[id].steps) > 0 }))
}

func (r storedRound) difference(ctx context.Context, games *catalog.Catalog, stored evidence) (string, error) {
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
		rounds, found, err := readPage(ctx, a.Snapshot, after)
		if err != nil || len(rounds) == 0 {
			return details, err
		}
		for _, r := range rounds {
			if difference, err := r.difference(ctx, a.catalog, found[r.id]); err != nil {
				return nil, err
			} else if difference != "" {
				details = append(details, fmt.Sprintf("round %d: %s", r.id, difference))
			}
		}
		after = rounds[len(rounds)-1].id
	}
	return details, nil
}

func readPage(ctx context.Context, snapshot db.Reader, after ids.Round) ([]storedRound, map[ids.Round]evidence, error) {
	rounds, err := db.All(ctx, snapshot, storedRoundFields, selectStoredRound+`WHERE id > ? ORDER BY id LIMIT ?`, after, roundsPerPage)
	if err != nil || len(rounds) == 0 {
		return nil, nil, err
	}
	rounds = fitPage(rounds)
	found, err := readEvidence(ctx, snapshot, rounds, `round_id > ? AND round_id <= ?`, after, rounds[len(rounds)-1].id)
	return rounds, found, err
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
func (r storedRound) compare(math *engine.Game, e evidence) error {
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
	if e.digest != nil {
		drawn, err := r.compareWithLedger(table, e.paid)
		if drawn != *e.digest {
			return play.ErrNotAsDropped
		}
		return err
	}
	seed, stored := engine.Seed(r.seed), e.steps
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
