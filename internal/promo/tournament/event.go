package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Event is something that a player did at the merchant's, and that a tournament counts.
type Event struct {
	Tournament ID
	ID, Kind   string
	Player     catalog.Player
}

// Receipt answers an Event.
type Receipt struct {
	// Repeat says that the event had been counted before.
	Repeat bool  `json:"repeat"`
	Score  int64 `json:"score"`
	// Frozen says that the event was not counted, since its player is frozen. It is no error, so that no sender tries again.
	Frozen bool `json:"frozen,omitzero"`
}

// Report counts an event once. A repeat is answered even after the close, since its sender may not know how the first try went.
func (ts *Tournaments) Report(ctx context.Context, e Event) (receipt Receipt, err error) {
	if err := cmp.Or(wire.CheckLength("eventId", e.ID, 1, 64), wire.CheckLength("kind", e.Kind, 1, 64)); err != nil {
		return receipt, refusal.Invalid.Wrap(err)
	}
	err = ts.with(ctx, e.Tournament, func(ctx context.Context, tx *db.Tx, t *row) error {
		if t.window.Merchant != e.Player.Merchant {
			return errNoTournament(e.Tournament)
		}
		if err := promo.CheckEligible(e.Player, fmt.Sprint("tournament ", t.id), t.window.Currency); err != nil {
			return err
		}
		earlier, err := db.All(ctx, tx, db.Value[ids.Player], `SELECT uid FROM tournament_event WHERE tournament_id = ? AND event_id = ?`, t.id, e.ID)
		if err != nil {
			return err
		}
		if receipt.Repeat = len(earlier) > 0; receipt.Repeat && (earlier[0] != e.Player.ID || e.Kind != t.plan.EventKind) {
			return refusal.Conflict.Errorf("this eventId was reported with another player or kind")
		}
		entries, err := t.entries(ctx, tx, e.Player.ID)
		if err != nil {
			return err
		}
		if receipt.Score = entries[e.Player.ID].score; receipt.Repeat {
			return nil
		}
		if err := t.countEvent(ctx, tx, e, entries[e.Player.ID]); err != nil {
			return err
		}
		receipt.Score++
		return nil
	})
	if receipt.Frozen = errors.Is(err, promo.ErrFrozen); err != nil && !receipt.Frozen {
		return Receipt{}, fmt.Errorf("count an event: %w", err)
	}
	return receipt, nil
}

func (t *row) countEvent(ctx context.Context, tx *db.Tx, e Event, before entry) error {
	switch {
	case t.plan.Scoring != Events:
		return refusal.Invalid.Errorf("tournament %d counts rounds, not events", t.id)
	case e.Kind != t.plan.EventKind:
		return refusal.Invalid.Errorf("tournament %d counts only events of kind %q", t.id, t.plan.EventKind)
	case t.phase() != Running || t.counted:
		return refusal.Closed.Errorf("tournament %d is %s", t.id, t.phase())
	}
	if err := promo.CheckNotFrozen(ctx, tx, e.Player.ID); err != nil {
		return err
	}
	after := before
	after.score, after.counted, after.reachedAt = before.score+1, before.counted+1, t.now
	tx.Insert(`tournament_event (tournament_id, event_id, uid, created_at)`, t.id, e.ID, e.Player.ID, t.now)
	t.replace(tx, before, after)
	t.save(tx)
	return nil
}
