package cashier

import (
	"context"
	"fmt"
	"sync"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

const roundIDBlock = 1000

// RoundIDs hands out ids from blocks reserved in MySQL, so that a round has its id before
// it is written, or a merchant hears of it. They are unique, with gaps, and not in time order across servers.
type RoundIDs struct {
	mu        sync.Mutex
	from, end ids.Round
}

// Next returns a new one.
func (r *RoundIDs) Next(ctx context.Context, database *db.DB) (ids.Round, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.from == r.end {
		var end int64
		err := database.Tx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
			end, err = tx.InsertForID(ctx, `UPDATE deployment SET next_round_id = LAST_INSERT_ID(next_round_id + ?)`, roundIDBlock)
			return err
		})
		if err != nil {
			return 0, fmt.Errorf("reserve round ids: %w", err)
		}
		r.from, r.end = ids.Round(end-roundIDBlock), ids.Round(end)
	}
	r.from++
	return r.from - 1, nil
}
