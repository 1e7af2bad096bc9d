// Package baseline measures how many rounds a second bare MySQL allows when a
// round is played the plain way: each statement a round trip of its own, each
// command a commit of its own, and one jackpot row for all.
//
// It is the yardstick for slotd's own figure, so never make it faster or slower.
package baseline

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/go-sql-driver/mysql"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/dev/devstack"
)

// Connections is the usual number of players, each of whom has a connection.
const Connections = 64

const database = "baseline"

// Run plays for some time in a new database, which it then drops, and returns the rounds a second.
func Run(ctx context.Context, server *devstack.MySQL, connections int, length time.Duration) (perSecond float64, err error) {
	pool, err := open(ctx, server)
	if err != nil {
		return 0, fmt.Errorf("open the baseline's database: %w", err)
	}
	defer pool.Close()
	defer func() {
		_, dropErr := pool.ExecContext(context.WithoutCancel(ctx), "DROP DATABASE "+database)
		err = errors.Join(err, dropErr)
	}()
	if err := prepare(ctx, pool, connections); err != nil {
		return 0, fmt.Errorf("prepare the baseline's tables: %w", err)
	}
	if perSecond, err = play(ctx, pool, connections, length); err != nil {
		return 0, fmt.Errorf("play the baseline: %w", err)
	}
	return perSecond, nil
}

func open(ctx context.Context, server *devstack.MySQL) (*sql.DB, error) {
	dsn, err := server.CreateDatabase(ctx, database)
	if err != nil {
		return nil, err
	}
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	config.InterpolateParams = true // Otherwise a statement with arguments takes a second round trip, to prepare it.
	config.Params = map[string]string{"transaction_isolation": "'READ-COMMITTED'"}
	return sql.Open("mysql", config.FormatDSN())
}

func prepare(ctx context.Context, pool *sql.DB, players int) error {
	statements := tables()
	for uid := range players {
		statements = append(statements, newPlayer(uid)...)
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return send(ctx, conn, statements)
}

func play(ctx context.Context, pool *sql.DB, players int, length time.Duration) (perSecond float64, err error) {
	var rounds atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for uid := range players {
		group.Go(func() error {
			conn, err := pool.Conn(ctx)
			if err != nil {
				return err
			}
			defer conn.Close()
			for err == nil && time.Since(start) < length {
				err = errors.Join(send(ctx, conn, losingRound(uid, rounds.Add(1))), ctx.Err())
			}
			return err
		})
	}
	err = group.Wait()
	return float64(rounds.Load()) / time.Since(start).Seconds(), err
}

func send(ctx context.Context, conn *sql.Conn, statements []statement) error {
	// The driver wakes a goroutine twice for each statement that can be cancelled, which would lower the baseline.
	ctx = context.WithoutCancel(ctx)
	for _, s := range statements {
		if _, err := conn.ExecContext(ctx, s.text, s.args...); err != nil {
			_, _ = conn.ExecContext(ctx, "ROLLBACK") // The others may be waiting for the jackpot's row.
			return fmt.Errorf("%s: %w", s.text, err)
		}
	}
	return nil
}
