package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
)

const (
	// A flood of payouts is over once none has come for floodPause, and is waited for up to floodLimit.
	floodPause = 2 * time.Second
	floodLimit = 3 * time.Minute
)

var (
	payoutSessions = undrainedSessions + `AND s.status = '` + string(SessionCashingOut) + `' AND s.reason = '` + string(ReasonPayout) + `' AND` + Payable("s.uid")
	// othersToDrain is a condition on a session, as two ranges of its index that pass over the payouts.
	othersToDrain = `(s.status = '` + string(SessionCashingOut) + `' AND s.reason <> '` + string(ReasonPayout) + `' AND` + Payable("s.uid") + `) `
)

// NextPayouts returns the oldest payouts to cash out. One result can make tens of thousands, for players who are not
// watching, and each costs many times what its settling did. So they go a few at a time, and not while a flood of them is still being made.
func (c *Cashier) NextPayouts(ctx context.Context, limit int) (next []SessionRef, _ error) {
	type payout struct {
		SessionRef
		age time.Duration
	}
	fields := func(p *payout) []any { return []any{&p.ID, &p.UUID, &p.Player, &p.age} }
	query := `SELECT s.id, s.uuid, s.uid, 1000 * TIMESTAMPDIFF(MICROSECOND, s.created_at, NOW(6))` + payoutSessions
	oldest, err := db.All(ctx, c.DB, fields, query+`ORDER BY s.id LIMIT ?`, limit+1)
	if err == nil && len(oldest) > limit && oldest[0].age < floodLimit {
		var newest []payout
		if newest, err = db.All(ctx, c.DB, fields, query+`ORDER BY s.id DESC LIMIT 1`); len(newest) > 0 && newest[0].age < floodPause {
			return nil, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("find the next payouts: %w", err)
	}
	for _, p := range oldest[:min(len(oldest), limit)] {
		next = append(next, p.SessionRef)
	}
	return next, nil
}

// OldestPayout returns how many seconds the next payout has waited, or 0.
func OldestPayout(ctx context.Context, r db.Reader) (float64, error) {
	age, err := db.One(ctx, r, db.Value[float64], `SELECT TIMESTAMPDIFF(MICROSECOND, s.created_at, NOW(6)) / 1e6`+payoutSessions+`ORDER BY s.id LIMIT 1`)
	if err != nil && !db.IsMissing(err) {
		return 0, fmt.Errorf("find the oldest payout: %w", err)
	}
	return age, nil
}
