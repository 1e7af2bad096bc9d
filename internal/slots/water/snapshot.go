package water

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
)

const (
	snapshotEvery = time.Minute
	// settleTime is how far a snapshot stays behind, so that no round before it is still to commit.
	settleTime = 3 * db.TxTimeout
	keepFor    = 90 * 24 * time.Hour
)

// Maintain takes a snapshot when one is due, and sets Redis from MySQL then
// and whenever Redis lacks a level. Otherwise it costs two small reads.
func (l *Levels) Maintain(ctx context.Context) error {
	type clock struct{ now, taken time.Time }
	c, err := db.One(ctx, l.db, func(c *clock) []any { return []any{&c.now, &c.taken} },
		`SELECT NOW(6), COALESCE(MAX(taken_at), TIMESTAMP'2000-01-01 00:00:00') FROM water_snapshot`)
	if err != nil {
		return fmt.Errorf("find the last water snapshot: %w", err)
	}
	all, err := l.snapshotAt(ctx, c.taken)
	if err != nil || len(all) == 0 {
		return err
	}
	if cut := c.now.Add(-settleTime); cut.Sub(c.taken) >= snapshotEvery {
		if err := l.advance(ctx, all, c.taken, cut); err != nil {
			return err
		}
		c.taken = cut
	} else if complete, err := l.allInRedis(ctx, all); err != nil || complete {
		return err
	}
	if err := l.addRounds(ctx, all, c.taken, c.now.Add(time.Hour)); err != nil {
		return err
	}
	return l.setRedis(ctx, all)
}

// snapshotAt returns a stored snapshot, with a zero for each level that is newer than it.
func (l *Levels) snapshotAt(ctx context.Context, taken time.Time) (ByKey, error) {
	all := ByKey{}
	return all, l.add(ctx, all, selectKeys+`
		UNION ALL SELECT owner, game_id, currency, level FROM water_snapshot FORCE INDEX (PRIMARY) WHERE taken_at = ?`, taken)
}

// advance brings a snapshot from one time to another, stores it, and prunes the old ones.
func (l *Levels) advance(ctx context.Context, all ByKey, from, to time.Time) error {
	if err := l.db.AwaitCommits(ctx); err != nil {
		return err
	}
	if err := l.addRounds(ctx, all, from, to); err != nil {
		return err
	}
	err := l.db.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		for key, level := range all {
			tx.Insert(`water_snapshot (taken_at, owner, game_id, currency, level)`, to, key.Owner, key.Game, key.Currency, level)
		}
		tx.Write(`DELETE FROM water_snapshot WHERE taken_at < ? ORDER BY taken_at LIMIT 10000`, to.Add(-keepFor))
		return nil
	})
	if err != nil {
		return fmt.Errorf("store a water snapshot: %w", err)
	}
	return nil
}

func (l *Levels) addRounds(ctx context.Context, all ByKey, from, to time.Time) error {
	return l.add(ctx, all, `
		SELECT water_owner, game_id, currency, SUM(water_change) FROM round FORCE INDEX (round_time)
		WHERE created_at >= ? AND created_at < ? AND water_owner IS NOT NULL
		GROUP BY water_owner, game_id, currency`, from, to)
}

func (l *Levels) add(ctx context.Context, all ByKey, query string, args ...any) error {
	type row struct {
		key    Key
		change money.SubUnits
	}
	err := db.Each(ctx, l.db,
		func(r *row) []any { return []any{&r.key.Owner, &r.key.Game, &r.key.Currency, &r.change} },
		func(r *row) error { all[r.key] += r.change; return nil },
		query, args...)
	if err != nil {
		return fmt.Errorf("sum water levels: %w", err)
	}
	return nil
}

func (l *Levels) allInRedis(ctx context.Context, all ByKey) (bool, error) {
	var keys []string
	for key := range all {
		keys = append(keys, key.inRedis())
	}
	found, err := l.redis.Exists(ctx, keys...).Result()
	if err != nil {
		return false, fmt.Errorf("look for water levels: %w", err)
	}
	return int(found) == len(keys), nil
}

// setRedis can lose or repeat the rounds that commit meanwhile, until the next snapshot.
func (l *Levels) setRedis(ctx context.Context, all ByKey) error {
	values := map[string]any{}
	for key, level := range all {
		values[key.inRedis()] = int64(level)
	}
	if err := l.redis.MSet(ctx, values).Err(); err != nil {
		return fmt.Errorf("set water levels: %w", err)
	}
	return nil
}
