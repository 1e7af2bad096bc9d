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
	places, err := db.All(ctx, bs.DB, func(p *offer.Place) []any { return append(placeFields(p), new(int64)) }, `
		SELECT uid, bet_id, odds FROM bet_leg FORCE INDEX (bet_leg_market)
		WHERE market_id = ? AND (uid > ? OR (uid = ? AND bet_id > ?)) ORDER BY uid, bet_id LIMIT ?`, u.Market, u.Player, u.Player, u.Bet, betsPerBatch)
	if err != nil {
		return err
	}
	var reached *offer.Place
	if len(places) == betsPerBatch {
		reached = &places[len(places)-1]
	}
	return bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := bs.settleAll(ctx, tx, places); err != nil {
			return err
		}
		u.MarkSettled(tx, reached)
		return nil
	})
}

func placeFields(p *offer.Place) []any { return []any{&p.Player, &p.Bet} }

func (bs *Bets) settleAll(ctx context.Context, tx *db.Tx, places []offer.Place) error {
	if len(places) == 0 {
		return nil
	}
	players, which := make([]ids.Player, len(places)), make([]ID, len(places))
	for i, p := range places {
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

// PayWaiting pays the returns and stakes that waited for their players' money to arrive, here or at the merchant.
func (bs *Bets) PayWaiting(ctx context.Context) error {
	for began := time.Now(); ; {
		places, err := db.All(ctx, bs.DB, placeFields, `
			SELECT b.uid, b.id FROM bet b FORCE INDEX (bet_owed) LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = b.uid
			WHERE b.owed_since IS NOT NULL AND (s.id IS NULL OR s.status = 'credited') ORDER BY b.owed_since LIMIT ?`, betsPerBatch)
		if err == nil && len(places) > 0 {
			err = bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return bs.settleAll(ctx, tx, places) })
		}
		if err != nil {
			return fmt.Errorf("pay the bets that wait: %w", err)
		}
		// A second is all that it takes of its loop's lease.
		if len(places) < betsPerBatch || time.Since(began) > time.Second {
			return nil
		}
	}
}
