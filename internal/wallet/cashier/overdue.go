package cashier

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// undrainedSessions begins a query over sessions, by status, that have no cash-out yet. It is a
// join because MySQL may answer a NOT EXISTS by first reading every transfer there has been.
const undrainedSessions = `
	FROM session s FORCE INDEX (session_status)
		LEFT JOIN transfer t FORCE INDEX (transfer_one_of_a_kind) ON t.session_id = s.id AND t.kind = '` + string(Cashout) + `' AND t.forward = 0
	WHERE t.id IS NULL `

// OverdueTransfers returns the transfers whose next attempt should have ended by now: the oldest of each
// merchant, then the next oldest of each. It leaves out first deposits that were never sent; see DropAbandoned.
func (c *Cashier) OverdueTransfers(ctx context.Context, limit int) ([]Transfer, error) {
	transfers, err := db.All(ctx, c.DB, transferFields, selectTransfer+`FORCE INDEX (transfer_due)
		WHERE next_try_at < NOW(6) - INTERVAL ? MICROSECOND AND (kind, status, top_up) <> (?, ?, 0)
		ORDER BY ROW_NUMBER() OVER (PARTITION BY merchant_id ORDER BY next_try_at) LIMIT ?`,
		attemptOverdue.Microseconds(), Deposit, TransferNew, limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue transfers: %w", err)
	}
	return transfers, nil
}

// DropAbandoned fails the overdue first deposits that were never sent and that nobody waits for. That
// takes neither a call nor a workflow. A player who does wait starts their deposit again with each connect.
func (c *Cashier) DropAbandoned(ctx context.Context, limit int) error {
	unsent, err := db.All(ctx, c.DB, transferFields, selectTransfer+`FORCE INDEX (transfer_due)
		WHERE next_try_at < NOW(6) - INTERVAL ? MICROSECOND AND kind = ? AND status = ? AND top_up = 0 ORDER BY next_try_at LIMIT ?`,
		attemptOverdue.Microseconds(), Deposit, TransferNew, limit)
	if err == nil {
		_, err = c.withEach(ctx, unsent, func(ctx context.Context, l locked, t *Transfer) error {
			if !l.account.held || !t.IsNewDeposit() {
				_, err := l.failIfAbandoned(t)
				return err
			}
			url, err := db.One(ctx, l.tx, db.Value[string], `SELECT wallet_url FROM merchant WHERE id = ?`, t.Merchant)
			l.holdForReconciling(t, merchant.Wallet{URL: url})
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("drop abandoned deposits: %w", err)
	}
	return nil
}

// WaitingTransfers returns transfers whose next attempt is some way off, in the order of that time. It goes on after the given one, if any.
// A bet waits for no attempt.
func (c *Cashier) WaitingTransfers(ctx context.Context, after *Transfer, limit int) ([]Transfer, error) {
	after = cmp.Or(after, &Transfer{NextTryAt: new(time.Unix(0, 0))})
	transfers, err := db.All(ctx, c.DB, transferFields, selectTransfer+`FORCE INDEX (transfer_due)
		WHERE next_try_at >= GREATEST(NOW(6) + INTERVAL 10 SECOND, CAST(? AS DATETIME(6))) AND (next_try_at > ? OR id > ?) AND kind <> 'bet'
		ORDER BY next_try_at, id LIMIT ?`, after.NextTryAt, after.NextTryAt, after.ID, limit)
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

// OverdueCashouts returns the sessions that are closed but have not been drained, taking merchants in turn. It leaves out payouts, and those that wait for a top-up.
func (c *Cashier) OverdueCashouts(ctx context.Context, limit int) ([]SessionRef, error) {
	refs, err := db.All(ctx, c.DB, func(s *SessionRef) []any { return []any{&s.ID, &s.UUID, &s.Player} }, `
		SELECT s.id, s.uuid, s.uid`+undrainedSessions+`AND `+othersToDrain+`AND NOT s.topping_up AND s.updated_at < NOW(6) - INTERVAL ? MICROSECOND
		ORDER BY ROW_NUMBER() OVER (PARTITION BY (SELECT merchant_id FROM player FORCE INDEX (PRIMARY) WHERE uid = s.uid) ORDER BY s.id) LIMIT ?`, overdueAfter.Microseconds(), limit)
	if err != nil {
		return nil, fmt.Errorf("find overdue cash-outs: %w", err)
	}
	return refs, nil
}

// ByMerchant sorts sessions by their players' merchants.
func (c *Cashier) ByMerchant(ctx context.Context, sessions []SessionRef) (map[ids.Merchant][]SessionRef, error) {
	if len(sessions) == 0 {
		return nil, nil
	}
	players, merchantOf := make([]ids.Player, len(sessions)), map[ids.Player]ids.Merchant{}
	for i, s := range sessions {
		players[i] = s.Player
	}
	list, args := db.List(players)
	if err := db.Each(ctx, c.DB, func(a *account) []any { return []any{&a.player, &a.merchant} },
		func(a *account) error { merchantOf[a.player] = a.merchant; return nil },
		`SELECT uid, merchant_id FROM player FORCE INDEX (PRIMARY) WHERE uid IN `+list, args...); err != nil {
		return nil, fmt.Errorf("find the sessions' merchants: %w", err)
	}
	sorted := map[ids.Merchant][]SessionRef{}
	for _, s := range sessions {
		sorted[merchantOf[s.Player]] = append(sorted[merchantOf[s.Player]], s)
	}
	return sorted, nil
}
