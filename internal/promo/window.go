package promo

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// CommitMargin is how long after its stored time a spin or an ack may still commit. It is the default of SLOTD_COMMIT_MARGIN.
const CommitMargin = db.TxTimeout + 5*time.Second

// Window is the rounds that a competition counts: those that start from From until To.
//
// One that is open at To has Grace in which to finish. After that it counts as a
// round without a win. Its outcome is never read while it is open, so neither the
// standings nor the time at which they become final can tell anything of it.
type Window struct {
	Feed
	Games    []ids.Game
	LeastBet money.Amount
	From, To time.Time
	Grace    time.Duration
	// SealedAt, once set, is a time by which every round that can score had finished.
	SealedAt *time.Time
}

// Covers reports whether a round belongs to the window.
func (w *Window) Covers(r Round) bool {
	return slices.Contains(w.Games, r.Game) && r.Bet >= w.LeastBet && !r.StartedAt.Before(w.From) && r.StartedAt.Before(w.To)
}

// Batch is some rounds of a window.
type Batch struct {
	Rounds []Round
	// More says that others are waiting, and Last that none will ever follow.
	More, Last bool
}

// Next moves past a batch of finished rounds, and returns those that the window covers.
func (w *Window) Next(ctx context.Context, r db.Reader) (b Batch, err error) {
	// Asked first: what has left the outbox by now is in the feed when that is read.
	drained, err := w.drained(ctx, r)
	if err != nil {
		return b, err
	}
	rounds, more, err := w.Feed.Next(ctx, r)
	for _, round := range rounds {
		if !round.SettledAt.Before(w.To.Add(w.Grace)) {
			round.Win = 0
		}
		if w.Covers(round) {
			b.Rounds = append(b.Rounds, round)
		}
	}
	b.More, b.Last = more, drained && !more
	return b, err
}

func (w *Window) drained(ctx context.Context, r db.Reader) (bool, error) {
	if w.SealedAt == nil {
		return false, nil
	}
	waiting, err := db.All(ctx, r, db.Value[int64], `SELECT id FROM outbox FORCE INDEX (PRIMARY) WHERE created_at <= ? LIMIT 1`, w.SealedAt)
	if err != nil {
		return false, fmt.Errorf("look into the outbox: %w", err)
	}
	return len(waiting) == 0, nil
}

// Seal sets SealedAt, and returns the rounds that have missed their chance to finish. Or it says how long to wait first.
func (w *Window) Seal(ctx context.Context, r db.Reader, now time.Time, margin time.Duration) (unfinished []Round, wait time.Duration, err error) {
	if wait = w.To.Add(margin).Sub(now); wait > 0 {
		return nil, wait, nil
	}
	if unfinished, err = w.Unfinished(ctx, r); err != nil {
		return nil, 0, err
	}
	if left := w.To.Add(w.Grace + margin).Sub(now); left > 0 && len(unfinished) > 0 {
		return nil, min(left, PollInterval(now.Sub(w.To))), nil
	}
	// Read again: the rounds that were no longer open just now may have finished since the caller's now.
	if now, err = db.Now(ctx, r); err != nil {
		return nil, 0, err
	}
	w.SealedAt = &now
	return unfinished, Done, nil
}

// Unfinished returns the window's open rounds, without their wins: those of the given players, or of all.
func (w *Window) Unfinished(ctx context.Context, r db.Reader, players ...ids.Player) ([]Round, error) {
	query, args := `
		SELECT r.id, r.uid, r.game_id, r.bet, r.created_at
		FROM open_round o FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = o.round_id
		WHERE r.merchant_id = ? AND `+countsIn, []any{w.Merchant, w.Currency}
	if len(players) > 0 {
		list, more := db.List(players)
		query, args = query+` AND o.uid IN `+list, append(args, more...)
	}
	rounds, err := db.All(ctx, r, func(r *Round) []any { return []any{&r.ID, &r.Player, &r.Game, &r.Bet, &r.StartedAt} }, query, args...)
	if err != nil {
		return nil, fmt.Errorf("find open rounds: %w", err)
	}
	return slices.DeleteFunc(rounds, func(r Round) bool { return !w.Covers(r) }), nil
}

// Players returns those who played the rounds, each once, in key order.
func Players(rounds []Round) []ids.Player {
	players := make([]ids.Player, len(rounds))
	for i, r := range rounds {
		players[i] = r.Player
	}
	slices.Sort(players)
	return slices.Compact(players)
}
