package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
)

// CloseDay is the stage that waits for midnight and counts the day's last rounds.
func (a *Activities) CloseDay(ctx context.Context, id board.DayID) (time.Duration, error) {
	return result(a.Boards.Close(ctx, id))
}

// VerifyResults is the stage that verifies and publishes the day's last results.
func (a *Activities) VerifyResults(ctx context.Context, id board.DayID) (time.Duration, error) {
	return result(a.Boards.Verify(ctx, id))
}

// FreezeDay is the stage after which no place changes.
func (a *Activities) FreezeDay(ctx context.Context, id board.DayID) (time.Duration, error) {
	return result(promo.Done, a.Boards.Freeze(ctx, id))
}
