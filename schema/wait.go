package schema

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
)

// The pause after a try that met a table in use doubles from the first to the longest.
const (
	firstPause   = 2 * time.Second
	longestPause = 30 * time.Second
)

// shortWaits has goose's connection give up on a table's metadata lock after a second, which is the least that MySQL allows.
// An ALTER waits for every transaction that has read its table, such as an audit, and all later statements queue behind the ALTER.
type shortWaits struct{}

// SessionLock is goose's only way to prepare the connection that migrates.
func (shortWaits) SessionLock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `SET SESSION lock_wait_timeout = 1`)
	return err
}

// SessionUnlock leaves the connection as the pool gave it.
func (shortWaits) SessionUnlock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, `SET SESSION lock_wait_timeout = DEFAULT`)
	return err
}

// applyBetweenReaders tries until ctx ends. A migration that gave up is run again from its start, as after a crash.
func applyBetweenReaders(ctx context.Context, provider *goose.Provider, o Options) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		_, err := provider.UpTo(ctx, cmp.Or(o.To, Version()))
		partial, ok := errors.AsType[*goose.PartialError](err)
		if !ok || !metALock(partial.Err) {
			return err
		}
		if o.Waiting != nil {
			o.Waiting(partial.Failed.Source.Path, pause)
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(pause):
		}
	}
}

func metALock(err error) bool {
	const waitTimedOut, deadlock = 1205, 1213
	return errors.Is(err, &mysql.MySQLError{Number: waitTimedOut}) || errors.Is(err, &mysql.MySQLError{Number: deadlock})
}
