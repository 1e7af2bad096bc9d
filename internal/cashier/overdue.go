package cashier

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/db"
)

// OverdueTransfers returns the transfers whose next attempt should have ended by now, oldest first.
func (c *Cashier) OverdueTransfers(ctx context.Context, limit int) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields,
		selectTransfer+`WHERE next_try_at < NOW(6) - INTERVAL ? MICROSECOND ORDER BY next_try_at LIMIT ?`,
		attemptOverdue.Microseconds(), limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue transfers: %w", err)
	}
	return transfers, nil
}

// WaitingTransfers returns transfers whose next attempt is some way off, the furthest first.
func (c *Cashier) WaitingTransfers(ctx context.Context, limit int) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields,
		selectTransfer+`WHERE next_try_at > NOW(6) + INTERVAL 10 SECOND ORDER BY next_try_at DESC LIMIT ?`, limit)
	if err != nil {
		return nil, fmt.Errorf("find waiting transfers: %w", err)
	}
	return transfers, nil
}

// OverdueCashouts returns the sessions that are closed but have not been drained, oldest first.
func (c *Cashier) OverdueCashouts(ctx context.Context, limit int) ([]SessionRef, error) {
	refs, err := db.All(ctx, c.DB, func(s *SessionRef) []any { return []any{&s.ID, &s.UUID, &s.Player} }, `
		SELECT id, uuid, uid FROM session s
		WHERE status = ? AND updated_at < NOW(6) - INTERVAL ? MICROSECOND
			AND NOT EXISTS (SELECT 1 FROM transfer WHERE session_id = s.id AND kind = ?)
		ORDER BY id LIMIT ?`, SessionCashingOut, overdueAfter.Microseconds(), Cashout, limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue cash-outs: %w", err)
	}
	return refs, nil
}
