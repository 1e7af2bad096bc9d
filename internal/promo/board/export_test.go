package board

import (
	"context"
)

// Count is the first half of Follow, for one day: it verifies nothing.
func (b *Boards) Count(ctx context.Context, id DayID) error {
	d, err := readDay(ctx, b.DB, id, "")
	if err != nil {
		return err
	}
	return b.count(ctx, d)
}
