package schema

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// The errors of a database on which this binary cannot run.
var (
	ErrTooNew = errors.New("the database schema is newer than this binary; run a newer slotd")
	ErrTooOld = errors.New("the database schema is out of date; run `slotd migrate`")
)

// ErrAhead says that a later release has migrated the database, which is that release's to set up.
var ErrAhead = errors.New("a later release has migrated this database")

// state is how far a database has been migrated.
type state struct {
	applied int64
	// begun is the newest migration that has said which binaries may run beside it, and oldestBinary what it said.
	begun, oldestBinary int64
}

// Check returns ErrTooOld or ErrTooNew unless this binary can run on the schema: its own,
// or a later one whose migrations all say that it may. It writes nothing.
func Check(ctx context.Context, db *sql.DB) error {
	s, err := readState(ctx, db)
	switch known := Version(); {
	case err != nil:
		return err
	case s.oldestBinary > known:
		return fmt.Errorf("%w (database %d, which needs a binary of schema %d or later; binary %d)", ErrTooNew, max(s.applied, s.begun), s.oldestBinary, known)
	case s.applied > max(known, s.begun):
		return fmt.Errorf("%w (database %d, binary %d)", ErrTooNew, s.applied, known)
	case s.applied < known:
		return fmt.Errorf("%w (database %d, binary %d)", ErrTooOld, s.applied, known)
	}
	return nil
}

// CheckNotAhead returns ErrAhead if a migration that this binary lacks has begun.
func CheckNotAhead(ctx context.Context, db *sql.DB) error {
	s, err := readState(ctx, db)
	if newest := max(s.applied, s.begun); err == nil && newest > Version() {
		return fmt.Errorf("%w (database %d, binary %d)", ErrAhead, newest, Version())
	}
	return err
}

// readState reads applied first. A migration begins before it is applied, so one that is under way cannot seem to have said nothing.
func readState(ctx context.Context, db *sql.DB) (s state, err error) {
	if s.applied, err = appliedVersion(ctx, db); err != nil {
		return s, fmt.Errorf("read the schema version: %w", err)
	}
	exists, err := hasTable(ctx, db, "schema_support")
	if exists {
		err = db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version), 0), COALESCE(MAX(oldest_binary), 0) FROM schema_support`).Scan(&s.begun, &s.oldestBinary)
	}
	if err != nil {
		return s, fmt.Errorf("read which binaries the schema supports: %w", err)
	}
	return s, nil
}

// appliedVersion asks MySQL directly, because goose would create its table.
func appliedVersion(ctx context.Context, db *sql.DB) (version int64, err error) {
	exists, err := hasTable(ctx, db, "goose_db_version")
	if exists {
		err = db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	return version, err
}

func hasTable(ctx context.Context, db *sql.DB, table string) (exists bool, err error) {
	err = db.QueryRowContext(ctx, `SELECT COUNT(*) > 0 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?`, table).Scan(&exists)
	return exists, err
}
