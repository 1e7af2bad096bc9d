package tournament

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Push says that a tournament has changed. It is the same for all of the merchant's players in its currency.
type Push struct {
	ID       ID      `json:"tournamentId"`
	Status   Status  `json:"status"`
	Entrants int64   `json:"entrants"`
	Top      []Place `json:"top"`
}

// Code implements protocol.Payload.
func (Push) Code() protocol.Code { return CodePush }

// Type implements protocol.FeaturePush.
func (Push) Type() string { return "tournament" }

// revision is what must differ for there to be news.
type revision struct {
	phase   Status
	version int64
	allPaid bool
}

// Follow scores new rounds for each recent tournament, copies its ranking to Redis, and tells
// the players if it has changed. One goroutine may call it, but other servers may do so too.
func (ts *Tournaments) Follow(ctx context.Context) error {
	rows, err := readRows(ctx, ts.DB, `FORCE INDEX (tournament_shown) WHERE shown_until > NOW(6)`)
	if err != nil {
		return err
	}
	announced := map[ID]revision{}
	for _, t := range rows {
		failure := ts.count(ctx, t)
		failure = errors.Join(failure, ts.mirror(ctx, t))
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("follow tournament %d: %w", t.id, failure))
		}
		now := revision{t.phase(), t.version, t.dueAt == nil}
		if now == ts.announced[t.id] || ts.announce(ctx, t) {
			announced[t.id] = now
		}
	}
	ts.announced = announced
	return err
}

// count brings seen up to date as it goes.
func (ts *Tournaments) count(ctx context.Context, seen *row) error {
	end := seen.window.Feed
	if seen.over() || seen.counted || seen.plan.Scoring == Events {
		return nil
	}
	if err := end.SkipToEnd(ctx, ts.DB); err != nil || end == seen.window.Feed {
		return err
	}
	return promo.CatchUp(func() (more bool, err error) {
		err = ts.with(ctx, seen.id, func(ctx context.Context, tx *db.Tx, t *row) error {
			switch more = false; {
			case t.over() || t.counted:
				return nil
			case t.phase() == Scheduled: // All that had finished a moment ago began too early.
				t.window.Cursor = max(t.window.Cursor, end.Cursor)
			default:
				if more, err = t.countBatch(ctx, tx); err != nil {
					return err
				}
			}
			t.save(tx)
			tx.AfterCommit(func() { *seen = *t })
			return nil
		})
		return more, err
	})
}

func (ts *Tournaments) announce(ctx context.Context, t *row) bool {
	s, err := ts.standings(ctx, t, promo.Viewer{}, topSize)
	return err == nil && ts.Notifier.NotifyAll(ctx, t.window.Merchant, t.window.Currency, Push{s.ID, s.Status, s.Entrants, s.Top})
}
