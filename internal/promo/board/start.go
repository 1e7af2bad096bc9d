package board

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Start begins a player's attempt at a tier, and ends any other of theirs. Only rounds that start
// from now on count. The player says which of their three it is, so asking twice starts one.
func (b *Boards) Start(ctx context.Context, player catalog.Player, tier Kind, number int) (started Attempt, err error) {
	if err := tier.Check(); err != nil {
		return started, err
	}
	if tier == Overall {
		return started, refusal.NoSuchBoard.Errorf("overall has no attempts of its own; it adds up the three tiers")
	}
	if err := wire.CheckRange("number", number, 1, AttemptsPerTier); err != nil {
		return started, refusal.Invalid.Wrap(err)
	}
	if player.Realm == catalog.Demo {
		return started, promo.ErrDemo
	}
	today, err := b.beginToday(ctx, player.Merchant, player.Currency)
	if err != nil {
		return started, err
	}
	err = b.with(ctx, today, func(ctx context.Context, c *change) error {
		a, err := c.start(ctx, player.ID, tier, number)
		started = a.show(c.now)
		return err
	})
	if err != nil {
		return Attempt{}, fmt.Errorf("start an attempt: %w", err)
	}
	return started, nil
}

// beginToday makes the day if it is missing, under the rules of this moment.
func (b *Boards) beginToday(ctx context.Context, merchant ids.Merchant, currency string) (id DayID, err error) {
	err = b.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		now, err := db.Now(ctx, tx)
		if err != nil {
			return err
		}
		today := now.Truncate(oneDay)
		d, err := findDay(ctx, tx, merchant, currency, today)
		if err == nil && d == nil {
			if err = makeDay(ctx, tx, promo.Window{Feed: promo.Feed{Merchant: merchant, Currency: currency}, From: today}); err == nil {
				d, err = findDay(ctx, tx, merchant, currency, today)
			}
		}
		if err == nil {
			id = d.id
		}
		return err
	})
	return id, err
}

func makeDay(ctx context.Context, tx *db.Tx, w promo.Window) error {
	rules, err := readRules(ctx, tx, w.Merchant, w.Currency)
	if err != nil {
		return err
	}
	if rules == nil || !rules.Enabled {
		return refusal.Closed.Errorf("there are no boards today")
	}
	if err := w.SkipToEnd(ctx, tx); err != nil {
		return err
	}
	// Another player may be making it right now.
	tx.Upsert(`board_day (merchant_id, currency, day, rules, feed_cursor, due_at)`, `id = board_day.id`,
		w.Merchant, w.Currency, w.From, db.JSON(rules), w.Cursor, w.From.Add(oneDay))
	return nil
}

func (c *change) start(ctx context.Context, player ids.Player, tier Kind, number int) (a attempt, err error) {
	earlier, err := c.attemptsOf(ctx, c.tx, player)
	if err != nil {
		return a, err
	}
	if i := slices.IndexFunc(earlier, func(a attempt) bool { return a.Tier == tier && a.Number == number }); i >= 0 {
		return earlier[i], nil
	}
	switch made := countAt(earlier, tier); {
	case !c.now.Before(c.window.To) || c.counted:
		return a, refusal.Closed.Errorf("the day has just ended")
	case !unlocked(earlier, tier):
		return a, refusal.Conflict.Errorf("%s is locked until you complete the tier before it", tier)
	case number != made+1:
		return a, refusal.Conflict.Errorf("your next attempt at %s is number %d", tier, made+1)
	}
	if err := promo.CheckNotFrozen(ctx, c.tx, player); err != nil {
		return a, err
	}
	a = attempt{Attempt: Attempt{Tier: tier, Number: number, Status: Running}, player: player, endsAt: c.window.To}
	// The entry is read before the time, so every bet from that time on comes after it.
	if a.afterEntry, err = db.One(ctx, c.tx, db.Value[int64], `SELECT COALESCE(MAX(id), 0) FROM wallet_log WHERE uid = ?`, player); err != nil {
		return a, err
	}
	if a.startedAt, err = db.Now(ctx, c.tx); err != nil {
		return a, err
	}
	if len(earlier) == 0 {
		c.entries++
		a.entryNo = c.entries
	} else {
		last := earlier[len(earlier)-1]
		a.entryNo, last.endsAt = last.entryNo, a.startedAt
		c.save(last)
	}
	id, err := c.tx.InsertForID(ctx, `
		INSERT INTO board_attempt (day_id, uid, tier, number, entry_no, status, started_at, ends_at, after_entry) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.id, player, tier, number, a.entryNo, a.Status, a.startedAt, a.endsAt, a.afterEntry)
	a.ID = AttemptID(id)
	c.touched = append(c.touched, a)
	return a, err
}

func countAt(attempts []attempt, tier Kind) (n int) {
	for _, a := range attempts {
		if a.Tier == tier {
			n++
		}
	}
	return n
}

func hasAt(attempts []attempt, tier Kind, status Status) bool {
	return slices.ContainsFunc(attempts, func(a attempt) bool { return a.Tier == tier && a.Status == status })
}

func unlocked(attempts []attempt, tier Kind) bool {
	i := slices.Index(tiers, tier)
	return i == 0 || hasAt(attempts, tiers[i-1], Verified)
}
