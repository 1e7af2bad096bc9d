package promo

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// roundsPerBatch bounds a follower's transaction.
const roundsPerBatch = 400

// Multiple is a win over its bet, in hundredths and rounded down: 250 is 2.5 times.
type Multiple int64

// MaxMultiple keeps any sum of multiples exact in JSON and in Redis.
const MaxMultiple Multiple = 1_000_000_000_000

// Round is a round as a promotion sees it. It belongs to the moment at which it started.
type Round struct {
	ID     ids.Round
	Player ids.Player
	Game   ids.Game
	Bet    money.Amount
	// Win leaves out the jackpot, which is a prize already, and depends on other people's bets.
	Win                  money.Amount
	StartedAt, SettledAt time.Time
}

// Multiple returns how many times its bet the round won.
func (r Round) Multiple() Multiple { return min(Multiple(r.Win*100/r.Bet), MaxMultiple) }

// Feed is a place in a merchant's feed of finished rounds, for a promotion in one of its currencies.
type Feed struct {
	Merchant ids.Merchant
	Currency string
	Cursor   int64
}

// SkipToEnd moves past every round that has finished.
func (f *Feed) SkipToEnd(ctx context.Context, r db.Reader) (err error) {
	f.Cursor, err = db.One(ctx, r, db.Value[int64],
		`SELECT COALESCE(MAX(position), 0) FROM feed WHERE merchant_id = ? AND topic = 'rounds'`, f.Merchant)
	if err != nil {
		return fmt.Errorf("find the end of the feed: %w", err)
	}
	return nil
}

// countsIn is the condition that round r counts for a promotion in a currency. A free round counts for none.
const countsIn = `r.grant_id IS NULL AND r.currency = ?`

// Next moves past a batch of rounds and returns those in the currency. A player's come in the order in which they finished.
func (f *Feed) Next(ctx context.Context, r db.Reader) (rounds []Round, more bool, err error) {
	read, counts := 0, false
	err = db.Each(ctx, r, func(r *Round) []any {
		return []any{&r.ID, &r.Player, &r.Game, &r.Bet, &r.Win, &r.StartedAt, &r.SettledAt, &f.Cursor, &counts}
	}, func(r *Round) error {
		if read++; counts {
			rounds = append(rounds, *r)
		}
		return nil
	}, `
		SELECT r.id, r.uid, r.game_id, r.bet, r.paid_win - r.jackpot_win, r.created_at, r.settled_at, f.position, `+countsIn+`
		FROM feed f FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = CAST(f.item_id AS SIGNED)
		WHERE f.merchant_id = ? AND f.topic = 'rounds' AND f.position > ? ORDER BY f.position LIMIT ?`, f.Currency, f.Merchant, f.Cursor, roundsPerBatch)
	if err != nil {
		return nil, false, fmt.Errorf("read the feed: %w", err)
	}
	return rounds, read == roundsPerBatch, nil
}

// turnsEach keeps a follower with a long backlog from starving the others.
const turnsEach = 25

// CatchUp takes turns until one reports that there is no more, or until it has had its share.
func CatchUp(turn func() (more bool, err error)) error {
	for range turnsEach {
		if more, err := turn(); err != nil || !more {
			return err
		}
	}
	return nil
}
