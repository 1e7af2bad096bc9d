package board

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
)

// Follow counts new rounds into the attempts of each day that is not frozen, and then verifies those that have won.
func (b *Boards) Follow(ctx context.Context) error {
	days, err := readDays(ctx, b.DB, `FORCE INDEX (board_day_due) WHERE due_at IS NOT NULL`)
	for _, d := range days {
		failure := b.count(ctx, d)
		failure = errors.Join(failure, promo.CatchUp(func() (bool, error) { return b.verifySome(ctx, d) }))
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("follow the boards of merchant %d in %s for %s: %w", d.window.Merchant, d.window.Currency, d.date(), failure))
		}
	}
	return err
}

func (b *Boards) count(ctx context.Context, d *day) error {
	end := d.window.Feed
	if err := end.SkipToEnd(ctx, b.DB); err != nil || end == d.window.Feed || d.counted {
		return err
	}
	return promo.CatchUp(func() (more bool, err error) {
		err = b.with(ctx, d.id, func(ctx context.Context, c *change) error {
			more, err = c.countBatch(ctx)
			return err
		})
		return more, err
	})
}

func (c *change) countBatch(ctx context.Context) (more bool, err error) {
	if c.counted {
		return false, nil
	}
	batch, err := c.window.Next(ctx, c.tx)
	if c.counted = batch.Last; err != nil || len(batch.Rounds) == 0 {
		return batch.More, err
	}
	list, args := db.List(promo.Players(batch.Rounds))
	running, err := readAttempts(ctx, c.tx, `FORCE INDEX (board_attempt_once) WHERE uid IN `+list+` AND day_id = ? AND status = ? ORDER BY id`,
		append(args, c.id, Running)...)
	byPlayer := map[ids.Player][]promo.Round{}
	for _, r := range batch.Rounds {
		byPlayer[r.Player] = append(byPlayer[r.Player], r)
	}
	var moved []attempt
	for _, a := range running {
		if a.count(byPlayer[a.player], c.rules.tier(a.Tier).Multiple) {
			moved = append(moved, a)
		}
	}
	c.save(moved...)
	return batch.More, err
}

// count adds those of the player's rounds that belong to the attempt, up to its win, and reports whether there were any.
func (a *attempt) count(rounds []promo.Round, goal promo.Multiple) bool {
	before := a.Cost
	for _, r := range rounds {
		if a.Status != Running || a.Cost >= MaxCost || !a.covers(r.StartedAt) {
			continue
		}
		if a.Cost++; r.Multiple() >= goal {
			a.Status, a.round, a.finishedAt = Verifying, &r.ID, &r.StartedAt
		}
	}
	return a.Cost > before
}
