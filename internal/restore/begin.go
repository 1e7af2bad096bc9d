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
	// idsPerSecond is more than slotd can issue of any one kind. Ids move on by the time that was lost, and not by a
	// fixed step, so that a second recovery from the same backup also passes those issued after the first.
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
	now, err := db.Now(ctx, rs.DB)
	if err != nil {
		return err
	}
	gap := idsPerSecond * (1 + max(0, int64(now.Sub(r.BackupAt)/time.Second)))
	if err := rs.moveCounters(ctx, gap); err != nil {
		return fmt.Errorf("move the tables' ids on, which takes the account that migrates: %w", err)
	}
	if err := rs.hold(ctx, by, r, gap); err != nil {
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

// measure keeps the times of a restore that is still under way, since what has been stored since is not the backup's.
func (rs Restorer) measure(ctx context.Context) (Restore, error) {
	underWay, err := db.One(ctx, rs.DB, db.Value[bool], `SELECT EXISTS(SELECT 1 FROM merchant WHERE restore_awaits = 'books')`)
	if err != nil {
		return Restore{}, err
	}
	if underWay {
		return rs.Latest(ctx)
	}
	return db.One(ctx, rs.DB, func(r *Restore) []any { return []any{&r.BackupAt, &r.BeganAt} }, `
		SELECT IFNULL(MAX(at), NOW(6)), NOW(6) FROM (
			(SELECT created_at AS at FROM wallet_log ORDER BY id DESC LIMIT 1)
			UNION ALL (SELECT updated_at FROM session ORDER BY id DESC LIMIT 1)
			UNION ALL (SELECT created_at FROM audit_log ORDER BY id DESC LIMIT 1)) last`)
}

// moveCounters asks MySQL which tables have one, so that it misses none of a feature's.
func (rs Restorer) moveCounters(ctx context.Context, gap int64) error {
	conn, err := rs.DB.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `SET SESSION information_schema_stats_expiry = 0`); err != nil {
		return err
	}
	statements, err := db.All(ctx, conn, db.Value[string], `
		SELECT CONCAT('ALTER TABLE ', table_name, ' AUTO_INCREMENT = ', IFNULL(t.auto_increment, 1) + ?)
		FROM information_schema.tables t JOIN information_schema.columns c USING (table_schema, table_name)
		WHERE table_schema = DATABASE() AND c.extra = 'auto_increment' AND table_name <> 'goose_db_version'`, gap)
	for i := 0; i < len(statements) && err == nil; i++ {
		_, err = conn.ExecContext(ctx, statements[i])
	}
	return err
}

func (rs Restorer) hold(ctx context.Context, by auditlog.Author, r Restore, gap int64) error {
	end, err := db.One(ctx, rs.DB, db.Value[int64], `
		SELECT IFNULL(MAX(position), 0) FROM (
			SELECT MAX(position) AS position FROM feed GROUP BY merchant_id, topic UNION ALL SELECT feed_floor FROM restore) ends`)
	if err != nil {
		return err
	}
	return rs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		id, err := tx.InsertForID(ctx, `INSERT INTO restore (backup_at, began_at, feed_floor) VALUES (?, ?, ?)`, r.BackupAt, r.BeganAt, end+gap)
		if err != nil {
			return err
		}
		r.ID = ids.Restore(id)
		tx.Write(`UPDATE merchant SET restore_awaits = 'books'`)
		tx.Write(`UPDATE deployment SET next_round_id = next_round_id + ?`, gap)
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
