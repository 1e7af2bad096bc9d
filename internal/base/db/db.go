// Package db opens MySQL with the session settings that the money rules rely
// on, and holds the one way to run a transaction.
package db

import (
	"cmp"
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"
)

const (
	maxConnections = 32
	// silenceLimit is when MySQL drops a connection that says nothing. That frees the
	// locks of a process that has frozen, or whose host has vanished, in mid-transaction.
	silenceLimit = TxTimeout + 5*time.Second
)

// DB is a pool of connections.
type DB struct {
	*sql.DB
}

// ErrBadDSN leaves out the driver's reason, which can quote the password.
var ErrBadDSN = errors.New("the MySQL DSN must look like user:password@tcp(host:3306)/database, with only parameters that the driver can read")

// Options is what a DSN cannot say.
type Options struct {
	// FailoverAddrs are the other servers that may be the primary, as host:port.
	FailoverAddrs []string
	// TLS, if set, replaces the DSN's tls parameter.
	TLS *tls.Config
	// Serving says that no statement is slow. A connection that is silent for silenceLimit then counts as dead, unless
	// the DSN has its own readTimeout. Otherwise a rollback, or a query with no deadline, would wait on one for ever.
	Serving bool
}

// Open connects to the database that dsn names. It overrides whatever
// parameters of dsn would weaken a guarantee, and refuses a read-only server.
func Open(ctx context.Context, dsn string) (*DB, error) { return OpenWith(ctx, dsn, Options{}) }

// OpenWith is Open with options.
func OpenWith(ctx context.Context, dsn string, o Options) (*DB, error) {
	cfg, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, ErrBadDSN
	}
	if cfg.DBName == "" {
		return nil, errors.New("the MySQL DSN names no database")
	}
	if err := harden(cfg); err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	if o.Serving {
		cfg.ReadTimeout = cmp.Or(cfg.ReadTimeout, silenceLimit)
	}
	connector, err := newPrimary(cfg, o)
	if err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	pool := sql.OpenDB(connector)
	pool.SetMaxOpenConns(maxConnections)
	pool.SetMaxIdleConns(maxConnections)
	pool.SetConnMaxLifetime(10 * time.Minute)
	pool.SetConnMaxIdleTime(silenceLimit / 3)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &DB{pool}, nil
}

func harden(cfg *mysql.Config) error {
	cfg.ParseTime, cfg.Loc = true, time.UTC
	// One round trip for a statement, and one for all of a transaction's writes.
	cfg.InterpolateParams, cfg.MultiStatements = true, true
	cfg.Logger = &mysql.NopLogger{} // Every failure also comes back as an error.
	// A write that a demoted primary refuses closes its connection.
	cfg.RejectReadOnly = true
	if cfg.Timeout == 0 {
		cfg.Timeout = 3 * time.Second
	}
	if cfg.Params == nil {
		cfg.Params = map[string]string{}
	}
	cfg.Params["transaction_isolation"] = "'READ-COMMITTED'"
	cfg.Params["time_zone"] = "'+00:00'"
	cfg.Params["sql_mode"] = "'TRADITIONAL,ONLY_FULL_GROUP_BY'"
	cfg.Params["innodb_lock_wait_timeout"] = "5"
	cfg.Params["wait_timeout"] = fmt.Sprint(silenceLimit.Seconds())
	cfg.Params["net_write_timeout"] = cfg.Params["wait_timeout"]
	cfg.Params["autocommit"] = "1"
	return cfg.Apply(mysql.Charset("utf8mb4", "utf8mb4_0900_bin"))
}

// IsDuplicate reports whether a unique key refused a write.
func IsDuplicate(err error) bool { return hasCode(err, 1062) }

// IsDenied reports whether the account lacks a right on a table.
func IsDenied(err error) bool { return hasCode(err, 1142) }

func isDeadlock(err error) bool { return hasCode(err, 1213) }

func hasCode(err error, code uint16) bool {
	refusal, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && refusal.Number == code
}
