package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Backlog is one merchant's unfinished transfers of one currency, kind and status.
type Backlog struct {
	Merchant      ids.Merchant   `json:"merchantId"`
	Currency      string         `json:"currency"`
	Kind          Kind           `json:"kind"`
	Status        TransferStatus `json:"status"`
	Count         int            `json:"count"`
	Amount        money.Amount   `json:"amount"`
	OldestSeconds float64        `json:"oldestSeconds"`
}

// Status is what operators need to know of the cashier.
type Status struct {
	Backlogs []Backlog `json:"backlogs"`
	Held     bool      `json:"held"`
	// Restoring says that a restore keeps some merchant's players out.
	Restoring bool `json:"-"`
	// Contradictions counts those of the last day.
	Contradictions int `json:"contradictions"`
	// OpenDisputes counts those of any age that nobody has settled.
	OpenDisputes int `json:"openDisputes"`
	// LongestMissingSeconds is the longest absence of a player whose wallet could have been drained, and has not.
	LongestMissingSeconds float64 `json:"longestMissingSeconds"`
}

// Status reads only what is unfinished, so its cost does not grow with history.
func (c *Cashier) Status(ctx context.Context) (s Status, err error) {
	s.Backlogs, err = db.All(ctx, c.DB,
		func(b *Backlog) []any {
			return []any{&b.Merchant, &b.Currency, &b.Kind, &b.Status, &b.Count, &b.Amount, &b.OldestSeconds}
		}, `
		SELECT merchant_id, currency, kind, status, COUNT(*), LEAST(SUM(amount), ?), TIMESTAMPDIFF(MICROSECOND, MIN(created_at), NOW(6)) / 1e6
		FROM transfer FORCE INDEX (transfer_due) WHERE next_try_at IS NOT NULL GROUP BY merchant_id, currency, kind, status`, money.Max)
	if err != nil {
		return s, fmt.Errorf("count unfinished transfers: %w", err)
	}
	s.LongestMissingSeconds, err = db.One(ctx, c.DB, db.Value[float64], `
		SELECT COALESCE(TIMESTAMPDIFF(MICROSECOND, MIN(COALESCE(missing_since, IF(s.status = ?, updated_at, NULL))), NOW(6)) / 1e6, 0)`+
		undrainedSessions+`AND (s.status = ? OR (`+othersToDrain+` AND NOT s.topping_up))`,
		SessionCashingOut, SessionCredited)
	if err != nil {
		return s, fmt.Errorf("find the longest absence: %w", err)
	}
	if s.Held, err = walletcall.Held(ctx, c.DB); err != nil {
		return s, err
	}
	if s.Restoring, err = Restoring(ctx, c.DB); err != nil {
		return s, err
	}
	s.OpenDisputes, err = db.One(ctx, c.DB, db.Value[int], `SELECT COUNT(*) FROM dispute FORCE INDEX (dispute_open) WHERE settled_at IS NULL`)
	if err != nil {
		return s, fmt.Errorf("count open disputes: %w", err)
	}
	s.Contradictions, err = auditlog.Count(ctx, c.DB, auditlog.Contradicted, 24*time.Hour)
	return s, err
}

// Restoring reports whether a restore keeps any merchant's players out.
func Restoring(ctx context.Context, r db.Reader) (bool, error) {
	found, err := db.One(ctx, r, db.Value[bool], `SELECT EXISTS(SELECT 1 FROM merchant WHERE restore_awaits <> '')`)
	if err != nil {
		return false, fmt.Errorf("look for a restore: %w", err)
	}
	return found, nil
}
