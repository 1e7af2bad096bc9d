package board

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/promo"
)

// Close is done once the day is over, and all of its rounds have been counted.
func (b *Boards) Close(ctx context.Context, id DayID) (wait time.Duration, err error) {
	if err := b.DB.AwaitCommits(ctx); err != nil {
		return 0, fmt.Errorf("close day %d of the boards: %w", id, err)
	}
	err = b.with(ctx, id, func(ctx context.Context, c *change) error {
		if wait, err = c.close(ctx, b.CommitMargin); !c.frozen() {
			c.dueAt = new(c.now.Add(wait))
		}
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("close day %d of the boards: %w", id, err)
	}
	return wait, nil
}

func (c *change) close(ctx context.Context, margin time.Duration) (time.Duration, error) {
	if c.window.SealedAt == nil {
		// A round that never finishes is the last of its attempt, so it changes nobody's cost.
		if _, wait, err := c.window.Seal(ctx, c.tx, c.now, margin); err != nil || wait > 0 {
			return wait, err
		}
	}
	more, err := c.countBatch(ctx)
	switch {
	case c.counted:
		return promo.Done, err
	case more:
		return promo.Again, err
	}
	return promo.PollInterval(c.now.Sub(*c.window.SealedAt)), err
}

// Verify is done once no result of the day waits to be verified.
func (b *Boards) Verify(ctx context.Context, id DayID) (wait time.Duration, err error) {
	d, err := readDay(ctx, b.DB, id, "")
	if err != nil {
		return 0, err
	}
	if found, err := b.verifySome(ctx, d); err != nil || found {
		return promo.Again, err
	}
	return promo.Done, nil
}

// Freeze makes the published generation of a day that is closed and verified its last.
func (b *Boards) Freeze(ctx context.Context, id DayID) error {
	err := b.with(ctx, id, func(ctx context.Context, c *change) error {
		waiting, err := readAttempts(ctx, c.tx, `FORCE INDEX (board_attempt_status) WHERE day_id = ? AND status = ? LIMIT 1`, id, Verifying)
		if err == nil && (!c.counted || len(waiting) > 0) {
			err = promo.ErrOutOfTurn
		}
		c.announce, c.dueAt = !c.frozen(), nil
		return err
	})
	if err != nil {
		return fmt.Errorf("freeze day %d of the boards: %w", id, err)
	}
	return nil
}
