package offer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// markUnsettled queues those of the markets that have bets. No bet is being placed on them, since the event is locked.
func (o *Offer) markUnsettled(ctx context.Context, tx *db.Tx, m *message, markets []MarketID) error {
	list, args := db.List(markets)
	withBets, err := db.All(ctx, tx, db.Value[MarketID], `SELECT id FROM sport_market m FORCE INDEX (PRIMARY)
		WHERE id IN `+list+` AND (SELECT 1 FROM bet_leg FORCE INDEX (bet_leg_market) WHERE market_id = m.id LIMIT 1)`, args...)
	if err != nil || len(withBets) == 0 {
		return err
	}
	tx.Upsert(`sport_settlement (id, due_at)`, `due_at = new.due_at`, m.event.id, m.now)
	for _, market := range withBets {
		tx.Upsert(`sport_unsettled (event_id, market_id, message_id, since)`, `message_id = new.message_id, after_uid = 0, after_bet = 0`,
			m.event.id, market, m.id, m.now)
	}
	if o.Waker != nil {
		tx.AfterCommit(func() { o.Waker.WakeRow(SettleWorkflow, int64(m.event.id)) })
	}
	return nil
}

// Cursor is how far a market's bets have been held against its claims. They go by player, so that one player's are paid together.
type Cursor struct {
	Player ids.Player
	Bet    int64
}

// Unsettled is a market whose bets after a Cursor are still to be held against its claims.
type Unsettled struct {
	Event  EventID
	Market MarketID
	Cursor

	latest MessageID
}

// NextUnsettled returns one of an event's, or else notes that its workflow is finished, and returns nil.
func (o *Offer) NextUnsettled(ctx context.Context, event EventID) (next *Unsettled, err error) {
	find := func(ctx context.Context, r db.Reader) error {
		next = nil
		return db.Each(ctx, r, func(u *Unsettled) []any { return []any{&u.Event, &u.Market, &u.Player, &u.Bet, &u.latest} },
			func(u *Unsettled) error { next = u; return nil },
			`SELECT event_id, market_id, after_uid, after_bet, message_id FROM sport_unsettled FORCE INDEX (PRIMARY) WHERE event_id = ? LIMIT 1`, event)
	}
	if err = find(ctx, o.DB); err == nil && next == nil {
		err = o.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
			// The lock first: a message that adds a market holds it until that can be seen.
			locked, err := db.All(ctx, tx, db.Value[EventID], `SELECT id FROM sport_settlement WHERE id = ? FOR UPDATE`, event)
			if err := cmp.Or(err, find(ctx, tx)); err != nil || next != nil || len(locked) == 0 {
				return err
			}
			tx.Write(`DELETE FROM sport_settlement WHERE id = ?`, event)
			return nil
		})
	}
	if err != nil {
		return nil, fmt.Errorf("find what event %d has to settle: %w", event, err)
	}
	return next, nil
}

// MarkSettled moves a market on to a cursor, or with nil past its last bet. It does nothing if a claim has come since u was read.
// It is for the end of the transaction that settled those bets, and keeps the sweeper from waking a workflow that is at work.
func (u *Unsettled) MarkSettled(tx *db.Tx, to *Cursor) {
	const unchanged = ` WHERE event_id = ? AND market_id = ? AND message_id = ?`
	tx.Write(`UPDATE sport_settlement SET due_at = NOW(6) WHERE id = ?`, u.Event)
	if to == nil {
		tx.Write(`DELETE FROM sport_unsettled`+unchanged, u.Event, u.Market, u.latest)
	} else {
		tx.Write(`UPDATE sport_unsettled SET after_uid = ?, after_bet = ?`+unchanged, to.Player, to.Bet, u.Event, u.Market, u.latest)
	}
}
