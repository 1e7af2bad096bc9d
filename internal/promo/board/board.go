// Package board keeps a merchant's four daily boards, in each of its currencies: who reached each tier's
// win, and all three, in the fewest rounds.
//
// It is safe because the day's row lock orders every change; a result counts only
// once its rounds have been drawn again; and the four boards are published as one
// generation, in the transaction that changed a best, and never edited.
package board

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	// AttemptsPerTier is how many a player has in a day.
	AttemptsPerTier = 3
	// MaxCost is the number of rounds after which an attempt is over.
	MaxCost = 10_000
	// Places is the length of a board.
	Places = 10
	// Grace is how long a round that is open at midnight has to finish.
	Grace = 10 * time.Minute
	// ReplayFor is how long after its day a listed round can be replayed.
	ReplayFor = 30 * oneDay

	oneDay = 24 * time.Hour
)

// Boards runs them. Set its fields before use.
type Boards struct {
	DB       *db.DB
	Catalog  *catalog.Catalog
	Notifier promo.Notifier
	Log      *zap.Logger
	// CommitMargin is usually promo.CommitMargin.
	CommitMargin time.Duration
}

// day is a row of board_day, and MySQL's time once it had been read.
type day struct {
	id                  DayID
	rules               Rules
	entries, generation int64
	window              promo.Window
	counted             bool
	dueAt               *time.Time
	now                 time.Time
}

func (d *day) date() string { return d.window.From.Format(time.DateOnly) }

func (d *day) frozen() bool { return d.dueAt == nil }

func readDays(ctx context.Context, r db.Reader, rest string, args ...any) (days []*day, err error) {
	err = db.Each(ctx, r, func(d *day) []any {
		w := &d.window
		return []any{&d.id, &w.Merchant, &w.Currency, &w.From, db.JSON(&d.rules), &d.entries, &d.generation, &w.Cursor, &w.SealedAt, &d.counted, &d.dueAt, &d.now}
	}, func(d *day) error {
		w := &d.window
		w.To, w.Games, w.LeastBet, w.Grace = w.From.Add(oneDay), []ids.Game{d.rules.Game}, d.rules.LeastBet, Grace
		days = append(days, d)
		return nil
	}, `SELECT id, merchant_id, currency, day, rules, entries, generation, feed_cursor, sealed_at, counted, due_at, NOW(6) FROM board_day `+rest, args...)
	if err != nil {
		return nil, fmt.Errorf("read the days of boards: %w", err)
	}
	return days, nil
}

// findDay returns nil for a day without attempts.
func findDay(ctx context.Context, r db.Reader, merchant ids.Merchant, currency string, date time.Time) (*day, error) {
	days, err := readDays(ctx, r, `WHERE merchant_id = ? AND currency = ? AND day = ?`, merchant, currency, date)
	if len(days) == 0 {
		return nil, err
	}
	return days[0], nil
}

func readDay(ctx context.Context, r db.Reader, id DayID, lock string) (*day, error) {
	days, err := readDays(ctx, r, `WHERE id = ? `+lock, id)
	if err == nil && len(days) == 0 {
		err = fmt.Errorf("read day %d of the boards: %w", id, db.ErrMissing)
	}
	if err != nil {
		return nil, err
	}
	return days[0], nil
}

// with runs one step under a day's lock, saves the day, and then pushes the news that the step has left.
func (b *Boards) with(ctx context.Context, id DayID, step func(context.Context, *change) error) error {
	var c *change
	err := b.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		d, err := readDay(ctx, tx, id, `FOR UPDATE`)
		if err != nil {
			return err
		}
		// Read again, since the wait for the lock may have outlasted the day.
		if d.now, err = db.Now(ctx, tx); err != nil {
			return err
		}
		c = &change{day: d, tx: tx}
		if err := step(ctx, c); err != nil {
			return err
		}
		tx.Write(`UPDATE board_day SET entries = ?, generation = ?, feed_cursor = ?, sealed_at = ?, counted = ?, due_at = ? WHERE id = ?`,
			d.entries, d.generation, d.window.Cursor, d.window.SealedAt, d.counted, d.dueAt, id)
		return nil
	})
	if err == nil {
		c.notify(ctx, b.Notifier)
	}
	return err
}
