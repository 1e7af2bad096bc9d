// Package schema embeds the database migrations and applies them.
package schema

import (
	"context"
	"crypto/md5"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed *.sql
var migrations embed.FS

// Options is what a caller of MigrateWith may choose.
type Options struct {
	// To is the last migration to apply. Zero is the newest.
	To int64
	// Waiting, if set, is told whenever a migration steps back from a table that is in use, and for how long.
	Waiting func(migration string, pause time.Duration)
}

// Migrate brings the schema up to date. Several processes may call it at once,
// and calling it again finishes a run that was cut short. It leaves a later
// release's schema alone, and fails only if this binary cannot run on that.
func Migrate(ctx context.Context, db *sql.DB) error { return MigrateWith(ctx, db, Options{}) }

// MigrateWith is Migrate with options.
func MigrateWith(ctx context.Context, db *sql.DB, o Options) error {
	unlock, err := lock(ctx, db)
	if err != nil {
		return err
	}
	defer unlock()

	if err := Check(ctx, db); !errors.Is(err, ErrTooOld) {
		return err
	}
	if err := dropUnusedVersionTable(ctx, db); err != nil {
		return fmt.Errorf("clear an unfinished version table: %w", err)
	}
	provider, err := goose.NewProvider(goose.DialectMySQL, db, migrations, goose.WithSessionLocker(shortWaits{}))
	if err != nil {
		return fmt.Errorf("read migrations: %w", err)
	}
	if err := applyBetweenReaders(ctx, provider, o); err != nil {
		return fmt.Errorf("apply migrations: %w", err)
	}
	return nil
}

// dropUnusedVersionTable undoes a crash between goose's making its table and
// writing the first row, after which goose would refuse to run for ever.
func dropUnusedVersionTable(ctx context.Context, db *sql.DB) error {
	if applied, err := appliedVersion(ctx, db); err != nil || applied > 0 {
		return err
	}
	_, err := db.ExecContext(ctx, `DROP TABLE IF EXISTS goose_db_version`)
	return err
}

// lock takes a lock that MySQL gives up by itself if this process dies.
func lock(ctx context.Context, db *sql.DB) (unlock func(), err error) {
	var database string
	if err := db.QueryRowContext(ctx, `SELECT DATABASE()`).Scan(&database); err != nil {
		return nil, fmt.Errorf("read the database's name: %w", err)
	}
	// Every release must arrive at this name. A hash fits MySQL's 64 characters, and 9.6 has no MD5() to make it.
	name := fmt.Sprintf("'slotd.migrate.%x'", md5.Sum([]byte(database)))
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, fmt.Errorf("connect to MySQL: %w", err)
	}
	// This connection is silent for as long as the migrations take.
	if _, err := conn.ExecContext(ctx, `SET @usual_wait = @@wait_timeout, SESSION wait_timeout = 86400`); err != nil {
		return nil, errors.Join(fmt.Errorf("prepare to migrate: %w", err), conn.Close())
	}
	for held := false; !held; {
		if err := conn.QueryRowContext(ctx, `SELECT GET_LOCK(`+name+`, 5)`).Scan(&held); err != nil {
			return nil, errors.Join(fmt.Errorf("wait for another migration: %w", err), conn.Close())
		}
	}
	return func() {
		// If this fails the connection is broken, which frees the lock as well.
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), `SET @released = RELEASE_LOCK(`+name+`), SESSION wait_timeout = @usual_wait`)
		_ = conn.Close()
	}, nil
}
