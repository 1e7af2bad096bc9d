package tournament

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
)

// countBatch scores the next finished rounds. The caller then saves the tournament.
func (t *row) countBatch(ctx context.Context, tx *db.Tx) (more bool, err error) {
	batch, err := t.window.Next(ctx, tx)
	if err != nil {
		return false, err
	}
	t.counted = batch.Last
	if t.plan.Scoring == SumOfMultiples && len(batch.Rounds) > 0 {
		// A loss that is held open in one game must not let a round of another take its place.
		open, err := t.window.Unfinished(ctx, tx, promo.Players(batch.Rounds)...)
		if err != nil {
			return false, err
		}
		for _, held := range open {
			if slices.ContainsFunc(batch.Rounds, func(r promo.Round) bool { return r.Player == held.Player && !r.StartedAt.Before(held.StartedAt) }) {
				batch.Rounds = append(batch.Rounds, held)
			}
		}
	}
	return batch.More, t.score(ctx, tx, batch.Rounds)
}

// score takes rounds in any order, and an open one again once it has finished: the result is the same.
func (t *row) score(ctx context.Context, tx *db.Tx, rounds []promo.Round) error {
	if len(rounds) == 0 {
		return nil
	}
	players := promo.Players(rounds)
	before, err := t.entries(ctx, tx, players...)
	if err != nil {
		return err
	}
	after := maps.Clone(before)
	if t.plan.Scoring == BestMultiple {
		keepBest(after, rounds)
	} else if err := t.addUp(ctx, tx, after, rounds); err != nil {
		return err
	}
	for _, player := range players {
		t.replace(tx, before[player], after[player])
	}
	return nil
}

func keepBest(entries map[ids.Player]entry, rounds []promo.Round) {
	for _, r := range rounds {
		e, score := entries[r.Player], int64(r.Multiple())
		if score > e.score || (score == e.score && r.StartedAt.Before(e.reachedAt)) {
			e.score, e.reachedAt = score, r.StartedAt
			entries[r.Player] = e
		}
	}
}

// term is one of the rounds in a sum.
type term struct {
	startedAt time.Time
	round     ids.Round
	multiple  promo.Multiple
}

func (e *entry) add(t term) {
	e.counted, e.lastAt = e.counted+1, t.startedAt
	if t.multiple > 0 {
		e.score, e.reachedAt = e.score+int64(t.multiple), t.startedAt
	}
}

// addUp keeps each player's first rounds. Nearly every round starts after those
// that are stored, and is simply added. Any other has the player's sum made afresh.
func (t *row) addUp(ctx context.Context, tx *db.Tx, entries map[ids.Player]entry, rounds []promo.Round) error {
	slices.SortFunc(rounds, func(a, b promo.Round) int { return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.ID, b.ID)) })
	afresh := map[ids.Player]bool{}
	for _, r := range rounds {
		e := entries[r.Player]
		switch {
		case afresh[r.Player] || (e.counted > 0 && !r.StartedAt.After(e.lastAt)):
			afresh[r.Player] = true
		case e.counted < t.plan.Rounds:
			e.add(term{r.StartedAt, r.ID, r.Multiple()})
			entries[r.Player] = e
		default:
			continue
		}
		tx.Upsert(`tournament_round (tournament_id, uid, started_at, round_id, multiple)`,
			`multiple = GREATEST(tournament_round.multiple, new.multiple)`, t.id, r.Player, r.StartedAt, r.ID, r.Multiple())
	}
	return t.sumAfresh(ctx, tx, entries, slices.Collect(maps.Keys(afresh)))
}

func (t *row) sumAfresh(ctx context.Context, tx *db.Tx, entries map[ids.Player]entry, players []ids.Player) error {
	for _, player := range players {
		terms, err := db.All(ctx, tx, func(t *term) []any { return []any{&t.startedAt, &t.round, &t.multiple} }, `
			SELECT started_at, round_id, multiple FROM tournament_round FORCE INDEX (PRIMARY)
			WHERE tournament_id = ? AND uid = ? ORDER BY started_at, round_id`, t.id, player)
		if err != nil {
			return fmt.Errorf("read the rounds of a sum: %w", err)
		}
		e := entry{player: player, reachedAt: t.window.From, version: entries[player].version}
		for _, term := range terms {
			if e.counted < t.plan.Rounds {
				e.add(term)
			} else {
				tx.Write(`DELETE FROM tournament_round WHERE tournament_id = ? AND uid = ? AND started_at = ? AND round_id = ?`,
					t.id, player, term.startedAt, term.round)
			}
		}
		entries[player] = e
	}
	return nil
}
