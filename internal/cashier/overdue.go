package cashier

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/db"
)

// undrainedSessions begins a query over sessions, by status, that have no cash-out yet. It is a
// join because MySQL may answer a NOT EXISTS by first reading every transfer there has been.
const undrainedSessions = `
	FROM session s FORCE INDEX (session_status)
		LEFT JOIN transfer t FORCE INDEX (transfer_one_of_a_kind) ON t.session_id = s.id AND t.kind = '` + string(Cashout) + `'
	WHERE t.id IS NULL `

// OverdueTransfers returns the transfers whose next attempt should have ended by now, oldest first.
func (c *Cashier) OverdueTransfers(ctx context.Context, limit int) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields,
		selectTransfer+`FORCE INDEX (transfer_due) WHERE next_try_at < NOW(6) - INTERVAL ? MICROSECOND ORDER BY next_try_at LIMIT ?`,
		attemptOverdue.Microseconds(), limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue transfers: %w", err)
	}
	return transfers, nil
}

// WaitingTransfers returns transfers whose next attempt is some way off, the furthest first.
func (c *Cashier) WaitingTransfers(ctx context.Context, limit int) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields,
		selectTransfer+`FORCE INDEX (transfer_due) WHERE next_try_at > NOW(6) + INTERVAL 10 SECOND ORDER BY next_try_at DESC LIMIT ?`, limit)
	if err != nil {
		return nil, fmt.Errorf("find waiting transfers: %w", err)
	}
	return transfers, nil
}

// MaxStuck is the most transfers that StuckTransfers returns.
const MaxStuck = 500

// StuckTransfers returns the unfinished transfers that a first attempt should have finished, oldest first.
func (c *Cashier) StuckTransfers(ctx context.Context) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields, selectTransfer+`FORCE INDEX (transfer_due)
		WHERE next_try_at IS NOT NULL AND (attempts > 0 OR created_at < NOW(6) - INTERVAL ? MICROSECOND) ORDER BY created_at LIMIT ?`,
		attemptOverdue.Microseconds(), MaxStuck)
	if err != nil {
		return nil, fmt.Errorf("find stuck transfers: %w", err)
	}
	return transfers, nil
}

// OverdueCashouts returns the sessions that are closed but have not been drained, oldest first.
func (c *Cashier) OverdueCashouts(ctx context.Context, limit int) ([]SessionRef, error) {
	refs, err := db.All(ctx, c.DB, func(s *SessionRef) []any { return []any{&s.ID, &s.UUID, &s.Player} }, `
		SELECT s.id, s.uuid, s.uid`+undrainedSessions+`AND s.status = ? AND s.updated_at < NOW(6) - INTERVAL ? MICROSECOND
		ORDER BY s.id LIMIT ?`, SessionCashingOut, overdueAfter.Microseconds(), limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue cash-outs: %w", err)
	}
	return refs, nil
}
