// Package schema embeds the database migrations and applies them.
package schema

import (
	"context"
	"crypto/md5"
	"database/sql"
	"embed"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"
)

//go:embed *.sql
var migrations embed.FS

// The errors of a database whose schema is not this binary's.
var (
	ErrTooNew = errors.New("the database schema is newer than this binary; run a newer slotd")
	ErrTooOld = errors.New("the database schema is out of date; run `slotd migrate`")
)

// Migrate brings the schema up to date. Several processes may call it at once,
// and calling it again finishes a run that was cut short.
func Migrate(ctx context.Context, db *sql.DB) error {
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
	provider, err := newProvider(db)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("apply migrations: %w", err)
	}
	return nil
}

// Check returns ErrTooOld or ErrTooNew unless the schema is exactly the one
// that this binary knows. It writes nothing.
func Check(ctx context.Context, db *sql.DB) error {
	provider, err := newProvider(db)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	known := sources[len(sources)-1].Version
	applied, err := appliedVersion(ctx, db)
	switch {
	case err != nil:
		return fmt.Errorf("read the schema version: %w", err)
	case applied > known:
		return fmt.Errorf("%w (database %d, binary %d)", ErrTooNew, applied, known)
	case applied < known:
		return fmt.Errorf("%w (database %d, binary %d)", ErrTooOld, applied, known)
	}
	return nil
}

func newProvider(db *sql.DB) (*goose.Provider, error) {
	provider, err := goose.NewProvider(goose.DialectMySQL, db, migrations)
	if err != nil {
		return nil, fmt.Errorf("read migrations: %w", err)
	}
	return provider, nil
}

// appliedVersion asks MySQL directly, because goose would create its table.
func appliedVersion(ctx context.Context, db *sql.DB) (version int64, err error) {
	var exists bool
	err = db.QueryRowContext(ctx, `
		SELECT COUNT(*) > 0 FROM information_schema.tables
		WHERE table_schema = DATABASE() AND table_name = 'goose_db_version'`).Scan(&exists)
	if err != nil || !exists {
		return 0, err
	}
	err = db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&version)
	return version, err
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
