package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	// TxTimeout bounds a transaction, and so how long its locks can be held.
	TxTimeout = 10 * time.Second

	deadlockTries = 4
	// rowsPerTrip keeps a statement well under MySQL's packet limit.
	rowsPerTrip = 250
)

// ErrUncertain says that COMMIT was sent and not confirmed, so the transaction may have been stored.
var ErrUncertain = errors.New("the outcome is unknown")

// Tx is a transaction at READ COMMITTED. Its writes are queued, and sent
// together before the next read or the commit; their errors surface there.
type Tx struct {
	conn *sql.Conn
	// opening goes out with the first statement, which saves a round trip.
	opening string
	queue   []write
	after   []func()
}

// write is a whole statement, or one row to insert.
type write struct {
	statement string
	into      string
	onRepeat  string // What an insert does to a row that has its key already.
	args      []any
}

// Tx runs work in a transaction and commits unless work fails. After a deadlock
// work runs again, so it must keep nothing from an earlier run.
//
// Once begun, the transaction outlives ctx: a caller who hangs up does not
// turn a certain outcome into an unknown one. After any error but ErrUncertain,
// nothing was stored.
func (d *DB) Tx(ctx context.Context, work func(context.Context, *Tx) error) error {
	for try := 1; ; try++ {
		if err := d.tryTx(ctx, work); !isDeadlock(err) || errors.Is(err, ErrUncertain) || try == deadlockTries {
			return err
		}
	}
}

func (d *DB) tryTx(ctx context.Context, work func(context.Context, *Tx) error) error {
	conn, err := d.Conn(ctx)
	if err != nil {
		return fmt.Errorf("wait for a connection: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), TxTimeout)
	defer cancel()
	committed := false
	defer func() { release(ctx, conn, committed) }()

	// Plain statements, because sql.Tx would wait for a COMMIT's reply for ever.
	tx := &Tx{conn: conn, opening: "BEGIN;"}
	if err := work(ctx, tx); err != nil {
		return err
	}
	if err := tx.Flush(ctx); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "COMMIT"); err != nil {
		return fmt.Errorf("commit: %w: %w", ErrUncertain, err)
	}
	committed = true
	for _, do := range tx.after {
		do()
	}
	return nil
}

// release returns a connection to the pool, or drops it if it may still be in a transaction.
func release(ctx context.Context, conn *sql.Conn, committed bool) {
	if !committed {
		if _, err := conn.ExecContext(ctx, "ROLLBACK"); err != nil {
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
	}
	_ = conn.Close()
}

// LockNamed waits until no other transaction holds the named row of the turnstile table.
func (t *Tx) LockNamed(ctx context.Context, name string) error {
	if _, err := One(ctx, t, Value[string], `SELECT name FROM turnstile WHERE name = ? FOR UPDATE`, name); err != nil {
		return fmt.Errorf("take the lock %s: %w", name, err)
	}
	return nil
}

// AfterCommit has do run once the commit is known to have succeeded. It must be quick.
func (t *Tx) AfterCommit(do func()) { t.after = append(t.after, do) }

// Write queues a statement.
func (t *Tx) Write(statement string, args ...any) {
	t.queue = append(t.queue, write{statement: statement, args: args})
}

// Insert queues a row for into, which is "table (columns)". Consecutive rows
// for the same place share a statement.
func (t *Tx) Insert(into string, row ...any) {
	t.queue = append(t.queue, write{into: into, args: row})
}

// Upsert is Insert for a row whose key may be taken. That row then gets the
// assignments, in which the one offered is called new.
func (t *Tx) Upsert(into, assignments string, row ...any) {
	t.queue = append(t.queue, write{into: into, onRepeat: assignments, args: row})
}

// InsertForID runs an INSERT at once and returns the id that MySQL gave the row.
func (t *Tx) InsertForID(ctx context.Context, statement string, args ...any) (int64, error) {
	return t.exec(ctx, sql.Result.LastInsertId, statement, args)
}

// Change runs an UPDATE at once and returns how many rows it changed.
func (t *Tx) Change(ctx context.Context, statement string, args ...any) (int64, error) {
	return t.exec(ctx, sql.Result.RowsAffected, statement, args)
}

func (t *Tx) exec(ctx context.Context, read func(sql.Result) (int64, error), statement string, args []any) (int64, error) {
	if err := t.Flush(ctx); err != nil {
		return 0, err
	}
	result, err := t.conn.ExecContext(ctx, t.opened(statement), args...)
	if err != nil {
		return 0, err
	}
	return read(result)
}

// QueryContext reads, seeing every write queued so far.
func (t *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := t.Flush(ctx); err != nil {
		return nil, err
	}
	return t.conn.QueryContext(ctx, t.opened(query), args...)
}

func (t *Tx) opened(statement string) string {
	statement, t.opening = t.opening+statement, ""
	return statement
}

// Flush sends the queued writes, for a caller that has more of them than it should hold in memory.
func (t *Tx) Flush(ctx context.Context) error {
	for len(t.queue) > 0 {
		n := min(len(t.queue), rowsPerTrip)
		script, args := join(t.queue[:n])
		if _, err := t.conn.ExecContext(ctx, t.opened(script), args...); err != nil {
			return fmt.Errorf("write: %w", err)
		}
		t.queue = t.queue[n:]
	}
	return nil
}

func join(writes []write) (script string, args []any) {
	var text strings.Builder
	for i, w := range writes {
		switch {
		case w.into == "":
			text.WriteString(";" + w.statement)
		case i > 0 && writes[i-1].sharesStatement(w):
			text.WriteString("," + marks(len(w.args)))
		default:
			text.WriteString(";INSERT INTO " + w.into + " VALUES " + marks(len(w.args)))
		}
		if w.onRepeat != "" && (i+1 == len(writes) || !w.sharesStatement(writes[i+1])) {
			text.WriteString(" AS new ON DUPLICATE KEY UPDATE " + w.onRepeat)
		}
		args = append(args, w.args...)
	}
	return text.String()[1:], args
}

func (w write) sharesStatement(next write) bool {
	return w.into == next.into && w.onRepeat == next.onRepeat
}
