package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/sports/offer"
)

const (
	// betsPerBatch bounds a transaction, and so how long a player or another event waits for its locks.
	betsPerBatch = 100
	// settleFor ends a step well within its workflow's timeout.
	settleFor = 5 * time.Second
)

// SettleEvent holds some of an event's bets against its results, and reports whether all of them have been. It is safe to repeat.
func (bs *Bets) SettleEvent(ctx context.Context, event offer.EventID) (done bool, _ error) {
	for began := time.Now(); time.Since(began) < settleFor; {
		next, err := bs.Offer.NextUnsettled(ctx, event)
		if err != nil || next == nil {
			return err == nil, err
		}
		if err := bs.settleNext(ctx, next); err != nil {
			return false, fmt.Errorf("settle market %d: %w", next.Market, err)
		}
	}
	return false, nil
}

// settleNext reads a column outside the index, for the reason that feature.Workflow.OtherColumn gives.
func (bs *Bets) settleNext(ctx context.Context, u *offer.Unsettled) error {
	found, err := db.All(ctx, bs.DB, func(p *offer.Cursor) []any { return append(cursorFields(p), new(int64)) }, `
		SELECT uid, bet_id, odds FROM bet_leg FORCE INDEX (bet_leg_market)
		WHERE market_id = ? AND (uid > ? OR (uid = ? AND bet_id > ?)) ORDER BY uid, bet_id LIMIT ?`, u.Market, u.Player, u.Player, u.Bet, betsPerBatch)
	if err != nil {
		return err
	}
	var reached *offer.Cursor
	if len(found) == betsPerBatch {
		reached = &found[len(found)-1]
	}
	return bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := bs.settleAll(ctx, tx, found); err != nil {
			return err
		}
		u.MarkSettled(tx, reached)
		return nil
	})
}

func cursorFields(p *offer.Cursor) []any { return []any{&p.Player, &p.Bet} }

func (bs *Bets) settleAll(ctx context.Context, tx *db.Tx, found []offer.Cursor) error {
	if len(found) == 0 {
		return nil
	}
	players, which := make([]ids.Player, len(found)), make([]ID, len(found))
	for i, p := range found {
		players[i], which[i] = p.Player, ID(p.Bet)
	}
	return bs.inBatch(ctx, tx, players, func(w *batch) error {
		bets, err := w.read(ctx, which...)
		if err != nil {
			return err
		}
		return w.settle(ctx, bets...)
	})
}
