package board

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
)

// listed is a row of board_place.
type listed struct {
	best
	name string
}

// generation is all four boards, each in order of place.
type generation map[Kind][]listed

func (d *day) published(ctx context.Context, r db.Reader) (generation, error) {
	g := generation{}
	err := db.Each(ctx, r, func(l *listed) []any {
		return []any{&l.board, &l.player, &l.name, &l.cost, &l.finishedAt, db.JSON(&l.attempts)}
	}, func(l *listed) error { g[l.board] = append(g[l.board], *l); return nil }, `
		SELECT board, uid, name, cost, finished_at, attempts FROM board_place FORCE INDEX (PRIMARY)
		WHERE day_id = ? AND generation = ? ORDER BY board, place`, d.id, d.generation)
	if err != nil {
		return nil, fmt.Errorf("read generation %d: %w", d.generation, err)
	}
	return g, nil
}

// boardsWith returns the boards that list an attempt.
func (g generation) boardsWith(id AttemptID) []Kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k Kind) bool {
		return !slices.ContainsFunc(g[k], func(l listed) bool { return slices.Contains(l.attempts, id) })
	})
}

// publish writes a new generation of all four boards, if any of them has changed.
func (c *change) publish(ctx context.Context) error {
	old, err := c.published(ctx, c.tx)
	if err != nil {
		return err
	}
	tops, players := map[Kind][]best{}, []ids.Player(nil)
	for _, kind := range kinds {
		tops[kind], err = db.All(ctx, c.tx, bestFields,
			selectBest+`FORCE INDEX (board_best_rank) WHERE day_id = ? AND board = ? ORDER BY cost, finished_at, entry_no LIMIT ?`, c.id, kind, Places)
		if err != nil {
			return fmt.Errorf("rank %s: %w", kind, err)
		}
		if !slices.EqualFunc(tops[kind], old[kind], func(b best, l listed) bool { return slices.Equal(b.attempts, l.attempts) }) {
			c.changed = append(c.changed, kind)
		}
		for _, b := range tops[kind] {
			players = append(players, b.player)
		}
	}
	if len(c.changed) == 0 {
		return nil
	}
	who, err := promo.LookUp(ctx, c.tx, players)
	c.generation++
	for _, kind := range kinds {
		for i, b := range tops[kind] {
			c.tx.Insert(`board_place (day_id, generation, board, place, uid, name, cost, finished_at, attempts)`,
				c.id, c.generation, kind, i+1, b.player, who[b.player].Name, b.cost, b.finishedAt, db.JSON(&b.attempts))
		}
	}
	return err
}
