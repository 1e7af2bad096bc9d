package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"strings"
	"time"
)

// recheckAfter bounds how long a connection that only reads stays on a demoted server.
const recheckAfter = time.Second

var (
	errReadOnly = errors.New("the server is read-only")
	errCutShort = errors.New("the connection was lost, or its server became read-only")
)

// driverConn is all that database/sql uses of the driver's connection.
type driverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// primaryConn is a connection that leaves the pool when its server stops taking writes.
type primaryConn struct {
	driverConn
	checked time.Time
}

func (c *primaryConn) checkWritable(ctx context.Context) error {
	// super_read_only sets the first, and Aurora's readers have only the second.
	rows, err := c.driverConn.QueryContext(ctx, `SELECT @@global.read_only OR @@global.innodb_read_only`, nil)
	if err != nil {
		return err
	}
	row := make([]driver.Value, 1)
	if err := errors.Join(rows.Next(row), rows.Close()); err != nil {
		return err
	}
	if row[0] != int64(0) {
		return errReadOnly
	}
	c.checked = time.Now()
	return nil
}

// ResetSession runs as the connection leaves the pool, when another can still take its place unnoticed.
func (c *primaryConn) ResetSession(ctx context.Context) error {
	if err := c.driverConn.ResetSession(ctx); err != nil {
		return err
	}
	if time.Since(c.checked) > recheckAfter && c.checkWritable(ctx) != nil {
		return driver.ErrBadConn
	}
	return nil
}

// ExecContext implements driver.ExecerContext.
func (c *primaryConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	result, err := c.driverConn.ExecContext(ctx, query, args)
	return result, forbidRerun(query, err)
}

// QueryContext implements driver.QueryerContext.
func (c *primaryConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.driverConn.QueryContext(ctx, query, args)
	return rows, forbidRerun(query, err)
}

// forbidRerun hides ErrBadConn from the pool, which would send the whole query again on another
// connection. That is safe for one statement, which was refused, but those before it in a script
// have run. A transaction needs no such care: it holds an sql.Conn, which never changes connection.
func forbidRerun(query string, err error) error {
	if errors.Is(err, driver.ErrBadConn) && strings.Contains(query, ";") {
		return errCutShort
	}
	return err
}
