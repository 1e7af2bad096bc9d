package cashier

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

const (
	// parkedWait only guards against a backlog that nobody releases.
	parkedWait = time.Hour
	// releaseWindow is how many of a merchant's transfers may be due for another try before its backlog
	// waits for them. So a slow wallet gets its backlog slowly.
	releaseWindow = 16
)

// park puts a transfer at the end of its merchant's backlog, where it costs nothing until ReleaseParked takes it.
func (l locked) park(t *Transfer) {
	t.NextTryAt = new(l.Now.Add(walletcall.Jittered(parkedWait)))
	l.saveTransfer(t)
	t.Parked = true
	l.tx.Insert(`parked_transfer (transfer_id, merchant_id, parked_at)`, t.ID, t.Merchant, l.Now)
}

func (l locked) unpark(t *Transfer) {
	if t.Parked {
		t.Parked = false
		l.tx.Write(`DELETE FROM parked_transfer WHERE transfer_id = ?`, t.ID)
	}
}

// ReleaseParked makes the next few transfers of each backlog due, if its merchant may be called, and returns them.
func (c *Cashier) ReleaseParked(ctx context.Context) (released []Transfer, err error) {
	merchants, err := db.All(ctx, c.DB, db.Value[ids.Merchant],
		`SELECT DISTINCT merchant_id FROM parked_transfer FORCE INDEX (parked_transfer_line)`)
	if err != nil {
		return nil, fmt.Errorf("find the backlogs: %w", err)
	}
	if len(merchants) == 0 {
		return nil, nil
	}
	if held, err := walletcall.Held(ctx, c.DB); err != nil || held {
		return nil, err
	}
	var next []Transfer
	for _, m := range merchants {
		some, failure := c.nextParked(ctx, m)
		next, err = append(next, some...), errors.Join(err, failure)
	}
	released, failure := c.withEach(ctx, next, func(_ context.Context, l locked, t *Transfer) error {
		if t.Parked && !t.Finished() {
			t.NextTryAt = &l.Now
			l.saveTransfer(t)
		}
		l.unpark(t) // An earlier release may have finished it, knowing nothing of parking.
		return nil
	})
	if err = errors.Join(err, failure); err != nil {
		return released, fmt.Errorf("release parked transfers: %w", err)
	}
	return released, nil
}

// nextParked returns only one while the breaker wants a probe.
func (c *Cashier) nextParked(ctx context.Context, m ids.Merchant) ([]Transfer, error) {
	state, room := c.Breaker.State(ctx, m), 1
	if state.Blocks() {
		return nil, nil
	}
	if held, err := db.One(ctx, c.DB, db.Value[bool], `SELECT restore_awaits = 'books' FROM merchant WHERE id = ?`, m); err != nil || held {
		return nil, err
	}
	if state == breaker.Closed {
		// Not the players who are coming and going now, or a busy merchant's backlog would hardly move.
		due, err := db.One(ctx, c.DB, db.Value[int], `
			SELECT COUNT(*) FROM transfer FORCE INDEX (transfer_due)
			WHERE next_try_at <= NOW(6) AND merchant_id = ? AND next_try_at > created_at`, m)
		if err != nil {
			return nil, err
		}
		room = max(releaseWindow-due, 1)
	}
	return db.All(ctx, c.DB, func(t *Transfer) []any { return []any{&t.ID, &t.Player} }, `
		SELECT t.id, t.uid FROM parked_transfer p FORCE INDEX (parked_transfer_line) STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = p.transfer_id
		WHERE p.merchant_id = ? ORDER BY p.parked_at LIMIT ?`, m, room)
}
