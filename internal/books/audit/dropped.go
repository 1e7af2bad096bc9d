package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// stepsAreDropped is a condition on round r. A rule that passes over such a round leaves it to compareWithLedger.
const stepsAreDropped = `((SELECT acked FROM dropped_steps FORCE INDEX (PRIMARY) WHERE round_id = r.id) IS NOT NULL)`

// paidStep names one of a round's wins in the ledger.
type paidStep struct {
	index   int
	jackpot bool
}

// addDropped finds the evidence of those among some rounds whose steps have been dropped.
func addDropped(ctx context.Context, from db.Reader, found map[ids.Round]evidence, which []ids.Round) error {
	if len(which) == 0 {
		return nil
	}
	paid, err := readPaid(ctx, from, which)
	if err != nil {
		return err
	}
	type row struct {
		round  ids.Round
		digest []byte
	}
	list, args := db.List(which)
	return db.Each(ctx, from, func(r *row) []any { return []any{&r.round, &r.digest} }, func(r *row) error {
		found[r.round] = evidence{digest: new(play.Digest(r.digest)), paid: paid[r.round]}
		return nil
	}, `SELECT round_id, digest FROM dropped_steps FORCE INDEX (PRIMARY) WHERE round_id IN `+list, args...)
}

func readPaid(ctx context.Context, from db.Reader, which []ids.Round) (map[ids.Round]map[paidStep]money.Amount, error) {
	type row struct {
		round ids.Round
		paidStep
		amount money.Amount
	}
	paid := map[ids.Round]map[paidStep]money.Amount{}
	list, args := db.List(which)
	return paid, db.Each(ctx, from, func(r *row) []any { return []any{&r.round, &r.index, &r.jackpot, &r.amount} }, func(r *row) error {
		if paid[r.round] == nil {
			paid[r.round] = map[paidStep]money.Amount{}
		}
		paid[r.round][r.paidStep] += r.amount
		return nil
	}, `
		SELECT cause_id, cause_step, subject_code = 202, amount FROM wallet_log FORCE INDEX (wallet_log_cause)
		WHERE subject_code IN (201, 202, 203) AND cause_id IN `+list, args...)
}

// compareWithLedger holds what a finished round's seed draws against its totals and its entries. It returns the digest either way.
func (r storedRound) compareWithLedger(table *engine.Table, paid map[paidStep]money.Amount) (play.Digest, error) {
	due, steps := map[paidStep]money.Amount{}, 0
	var win, jackpot money.Amount
	drawn := play.DigestOf(func(yield func(play.Step) bool) {
		for s := range play.StepsWithJackpot(r.id, table, engine.Seed(r.seed), r.bet, r.jackpot) {
			due[paidStep{s.Index, false}], due[paidStep{s.Index, true}] = s.Win, s.JackpotWin
			steps, win, jackpot = steps+1, win+s.Win+s.JackpotWin, jackpot+s.JackpotWin
			if !yield(s) {
				return
			}
		}
	})
	maps.DeleteFunc(due, func(_ paidStep, amount money.Amount) bool { return amount == 0 })
	switch {
	case steps != r.steps || win != r.win || jackpot != r.jackpot:
		return drawn, errors.New("its totals are not those of the steps that its seed draws")
	case !maps.Equal(due, paid):
		return drawn, errors.New("its entries are not the wins that its seed draws")
	}
	return drawn, nil
}

// CheckForDropping holds finished rounds against their seeds and the ledger. It returns the remains of those whose
// steps can go, and says how each other differs. One whose steps have been dropped already is in neither.
func CheckForDropping(ctx context.Context, from db.Reader, games *catalog.Catalog, which []ids.Round) (ready []play.Remains, differences map[ids.Round]string, _ error) {
	list, args := db.List(which)
	rounds, err := db.All(ctx, from, storedRoundFields, selectStoredRound+`WHERE id IN `+list+` ORDER BY id`, args...)
	if err != nil || len(rounds) == 0 {
		return nil, nil, err
	}
	// Before the steps: if those are then still there, these counts are of them.
	turns, err := readTurns(ctx, from, which)
	if err != nil {
		return nil, nil, err
	}
	found, err := evidenceOf(ctx, from, rounds)
	if err != nil {
		return nil, nil, err
	}
	paid, err := readPaid(ctx, from, which)
	if err != nil {
		return nil, nil, err
	}
	differences = map[ids.Round]string{}
	for _, r := range rounds {
		if found[r.id].digest != nil {
			continue
		}
		drawn, difference, err := r.checkForDropping(ctx, games, found[r.id], paid[r.id])
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("draw round %d: %w", r.id, err)
		case difference != "":
			differences[r.id] = difference
		case turns[r.id].unpaid > 0:
			differences[r.id] = "not all of its steps are paid"
		default:
			ready = append(ready, play.Remains{Round: r.id, Digest: drawn, Acked: turns[r.id].acked})
		}
	}
	return ready, differences, nil
}

func (r storedRound) checkForDropping(ctx context.Context, games *catalog.Catalog, stored evidence, paid map[paidStep]money.Amount) (_ play.Digest, difference string, _ error) {
	if difference, err := r.difference(ctx, games, stored); err != nil || difference != "" {
		return play.Digest{}, difference, err
	}
	// The comparison with the seed has taken the steps' word for this amount.
	var jackpot money.Amount
	for _, step := range stored.steps {
		jackpot += step.JackpotWin
	}
	if jackpot != r.jackpot {
		return play.Digest{}, "its jackpot is not that of its steps", nil
	}
	math, err := games.Math(ctx, r.math)
	if err != nil {
		return play.Digest{}, "", err
	}
	table, _ := math.Table(r.table)
	drawn, fault := r.compareWithLedger(table, paid)
	if fault != nil {
		difference = fault.Error()
	}
	return drawn, difference, nil
}

// turns counts a round's steps by how they were paid.
type turns struct{ acked, unpaid int }

func readTurns(ctx context.Context, from db.Reader, which []ids.Round) (map[ids.Round]turns, error) {
	type row struct {
		round ids.Round
		turns
	}
	all := map[ids.Round]turns{}
	list, args := db.List(which)
	return all, db.Each(ctx, from, func(r *row) []any { return []any{&r.round, &r.acked, &r.unpaid} }, func(r *row) error { all[r.round] = r.turns; return nil }, `
		SELECT round_id, SUM(paid_by <=> 'ack'), SUM(paid_at IS NULL) FROM round_step FORCE INDEX (PRIMARY) WHERE round_id IN `+list+` GROUP BY round_id`, args...)
}
