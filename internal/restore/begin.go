package restore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/lease"
	"github.com/slotd/slotd/internal/slots/seeds"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	// idsPerSecond is more than slotd can issue of any one kind. So no id is above that times the database's age,
	// whatever it has been recovered from and however often.
	idsPerSecond = 100_000
	// revocations is more than one player's tokens can have had.
	revocations = 10_000

	playersAtOnce = 5000
	// leaseLapse is a little more than the sweeper's lease outlasts a worker that was killed.
	leaseLapse = 4 * time.Second
)

// Begin holds the money of every merchant, and makes sure that nothing of the lost time can be taken for something new.
// It needs an account that may alter tables, and every other process stopped. It may be repeated.
func (rs Restorer) Begin(ctx context.Context, by auditlog.Author, cache *redis.Client) error {
	if err := by.Check(); err != nil {
		return err
	}
	if err := checkStopped(ctx, cache); err != nil {
		return err
	}
	r, err := rs.measure(ctx)
	if err != nil {
		return fmt.Errorf("find where the backup ends: %w", err)
	}
	floor, err := db.One(ctx, rs.DB, db.Value[int64], `SELECT TIMESTAMPDIFF(MICROSECOND, MIN(tstamp), NOW(6)) DIV ? FROM goose_db_version`, 1_000_000/idsPerSecond)
	if err != nil {
		return fmt.Errorf("find the database's age: %w", err)
	}
	if err := MoveCounters(ctx, rs.DB, floor); err != nil {
		return fmt.Errorf("move the tables' ids on, which takes the account that migrates: %w", err)
	}
	if err := rs.hold(ctx, by, r, floor); err != nil {
		return fmt.Errorf("hold all money: %w", err)
	}
	if err := rs.revokeTokens(ctx); err != nil {
		return fmt.Errorf("revoke the players' tokens: %w", err)
	}
	// One that was revealed in the lost time is secret again here.
	if _, err := (seeds.Seeds{DB: rs.DB, Catalog: rs.Catalog}).Retire(ctx, by); err != nil {
		return err
	}
	if err := cache.FlushDB(ctx).Err(); err != nil {
		return fmt.Errorf("empty Redis: %w", err)
	}
	return nil
}

// checkStopped finds only workers, but a platform that is left running has some.
func checkStopped(ctx context.Context, cache *redis.Client) error {
	for began := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		running, err := lease.Taken(ctx, cache, "sweeper")
		if err != nil || !running {
			return err
		}
		if time.Since(began) > leaseLapse {
			return errors.New("slotd is running: stop every process first")
		}
	}
}

// measure goes by play and by earlier restores. The audit log would mislead, since an operator may have run a command on the recovered database.
func (rs Restorer) measure(ctx context.Context) (Restore, error) {
	return db.One(ctx, rs.DB, func(r *Restore) []any { return []any{&r.BackupAt, &r.BeganAt} }, `
		SELECT MAX(at), NOW(6) FROM (
			(SELECT MIN(tstamp) AS at FROM goose_db_version)
			UNION ALL (SELECT created_at FROM wallet_log ORDER BY id DESC LIMIT 1)
			UNION ALL (SELECT updated_at FROM session ORDER BY id DESC LIMIT 1)
			UNION ALL (SELECT began_at FROM restore ORDER BY id DESC LIMIT 1)) last`)
}

// MoveCounters has every table's ids go on from floor. It asks MySQL which tables count them, so that it misses none of a feature's.
func MoveCounters(ctx context.Context, database *db.DB, floor int64) error {
	tables, err := db.All(ctx, database, db.Value[string], `
		SELECT table_name FROM information_schema.columns WHERE table_schema = DATABASE() AND extra = 'auto_increment' AND table_name <> 'goose_db_version'`)
	for i := 0; i < len(tables) && err == nil; i++ {
		_, err = database.ExecContext(ctx, fmt.Sprintf("ALTER TABLE `%s` AUTO_INCREMENT = %d", tables[i], floor))
	}
	return err
}

func (rs Restorer) hold(ctx context.Context, by auditlog.Author, r Restore, floor int64) error {
	return rs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		id, err := tx.InsertForID(ctx, `INSERT INTO restore (backup_at, began_at, feed_floor) VALUES (?, ?, ?)`, r.BackupAt, r.BeganAt, floor)
		if err != nil {
			return err
		}
		r.ID = ids.Restore(id)
		underWay, err := db.One(ctx, tx, db.Value[ids.Restore], `SELECT IFNULL(MAX(restore_id), ?) FROM merchant WHERE restore_awaits = 'books'`, r.ID)
		if err != nil {
			return err
		}
		// One that is held keeps the times of its loss. One that has just been added again has lost as much as the others.
		tx.Write(`
			UPDATE merchant m SET restore_id = IF(restore_id IS NULL AND NOT EXISTS(SELECT 1 FROM transfer WHERE merchant_id = m.id), ?, ?), restore_awaits = 'books'
			WHERE restore_awaits <> 'books'`, underWay, r.ID)
		tx.Write(`UPDATE deployment SET next_round_id = GREATEST(next_round_id, ?)`, floor)
		tx.Write(`DELETE FROM staff_login`) // Some may have been ended since.
		cashier.CloseForRestore(tx)
		return auditlog.Append(tx, by, auditlog.RestoreBegun, "deployment", auditlog.Nothing, r)
	})
}

// revokeTokens ends those that were revoked in the lost time, with all the others.
func (rs Restorer) revokeTokens(ctx context.Context) error {
	for after := ids.Player(0); ; {
		players, err := db.All(ctx, rs.DB, db.Value[ids.Player], `SELECT uid FROM player WHERE uid > ? ORDER BY uid LIMIT ?`, after, playersAtOnce)
		if err != nil || len(players) == 0 {
			return err
		}
		last := players[len(players)-1]
		if _, err := rs.DB.ExecContext(ctx, `UPDATE player SET token_epoch = token_epoch + ? WHERE uid > ? AND uid <= ?`, revocations, after, last); err != nil {
			return err
		}
		after = last
	}
}
