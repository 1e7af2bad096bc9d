// Package backfill gives a throwaway database a long history quickly, by
// copying the sessions that were really played in it.
//
// A finished session takes its player's wallet from zero to zero. So a copy of
// it, with its transfers, rounds, steps and entries, can follow it under new
// ids, and the books stay whole.
package backfill

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-sql-driver/mysql"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/base/db"
)

// Filler holds the sessions to copy. No player may be connected while it is opened, or while it fills.
type Filler struct {
	db      *db.DB
	inserts []string // One for each table.
	rounds  int      // In one copy.
	copies  int
	span    lastIDs
}

// lastIDs is the highest id of each kind.
type lastIDs struct{ round, session, entry int64 }

// Open takes all that has been played so far as the sample. It keeps that in a second database on the same server.
func Open(ctx context.Context, dsn string) (*Filler, error) {
	database, err := openUnlogged(ctx, dsn)
	if err != nil {
		return nil, err
	}
	f := &Filler{db: database}
	if err := f.takeSample(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("take a sample of play: %w", err), f.Close())
	}
	return f, nil
}

func openUnlogged(ctx context.Context, dsn string) (*db.DB, error) {
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, fmt.Errorf("read the MySQL DSN: %w", err)
	}
	// The tables are filled side by side, so a row can arrive before the one it names. The audit checks the links.
	config.Params = map[string]string{"sql_log_bin": "0", "foreign_key_checks": "0"}
	return db.Open(ctx, config.FormatDSN())
}

// Close frees the connections.
func (f *Filler) Close() error { return f.db.Close() }

func (f *Filler) takeSample(ctx context.Context) (err error) {
	if f.rounds, err = f.stored(ctx); err != nil {
		return err
	}
	if f.rounds == 0 {
		return errors.New("no round has been played")
	}
	if f.span, err = f.lastIDs(ctx); err != nil {
		return err
	}
	if _, err := f.db.ExecContext(ctx, `
		CREATE DATABASE sample; CREATE TABLE sample.player_game AS SELECT * FROM player_game; CREATE TABLE sample.wallet AS SELECT * FROM wallet`); err != nil {
		return err
	}
	for _, t := range tables {
		insert, err := t.sample(ctx, f.db)
		if err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
		f.inserts = append(f.inserts, insert)
	}
	return nil
}

// Fill adds whole copies of the sample until at least so many rounds are stored, and returns how many are.
func (f *Filler) Fill(ctx context.Context, rounds int) (stored int, err error) {
	if stored, err = f.stored(ctx); err != nil {
		return 0, fmt.Errorf("count the rounds: %w", err)
	}
	err = speedUpMySQL(ctx, f.db, func() error {
		for ; stored < rounds; stored += f.rounds {
			if err := f.addCopy(ctx); err != nil {
				return fmt.Errorf("copy the sample: %w", err)
			}
		}
		return Recount(ctx, f.db)
	})
	return stored, err
}

func (f *Filler) addCopy(ctx context.Context) error {
	last, err := f.lastIDs(ctx)
	if err != nil {
		return err
	}
	f.copies++
	// A copy lies in the past, where no loop looks for work, and a minute after the one before it.
	const minutesInAYear = 365 * 24 * 60
	shifts := fmt.Sprintf(`SET @round = %d, @session = %d, @entry = %d, @minutes = %d; `,
		last.round, last.session, last.entry, f.copies-minutesInAYear)

	group, copying := errgroup.WithContext(ctx)
	for _, insert := range f.inserts {
		group.Go(func() error {
			_, err := f.db.ExecContext(copying, shifts+insert)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	_, err = f.db.ExecContext(ctx, addTotals, f.span.round)
	return err
}

func (f *Filler) stored(ctx context.Context) (int, error) {
	return db.One(ctx, f.db, db.Value[int], `SELECT COUNT(*) FROM round`)
}

// lastIDs counts the round ids that a server has reserved as taken.
func (f *Filler) lastIDs(ctx context.Context) (lastIDs, error) {
	return db.One(ctx, f.db, func(l *lastIDs) []any { return []any{&l.round, &l.session, &l.entry} },
		`SELECT next_round_id - 1, (SELECT MAX(id) FROM session), (SELECT MAX(id) FROM wallet_log) FROM deployment`)
}
