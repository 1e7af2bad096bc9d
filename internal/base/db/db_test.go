package db_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/relay"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const notes = `note (id, body)`

func open(t *testing.T, parameters string) *db.DB {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t)+parameters)
	testbed.Exec(t, database, `CREATE TABLE note (id INT PRIMARY KEY, body VARCHAR(40)) COLLATE utf8mb4_0900_bin`)
	return database
}

func bodies(t *testing.T, database *db.DB) []string {
	return testbed.Column[string](t, database, `SELECT body FROM note ORDER BY id`)
}

func TestFailedTransactionLeavesNothing(t *testing.T) {
	database := open(t, "")
	database.SetMaxOpenConns(1) // A connection that came back in mid-transaction would show its rows.
	attempt := func(end func(*db.Tx) error) error {
		return database.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
			_, err := tx.InsertForID(ctx, `INSERT INTO note VALUES (1, 'sent')`)
			require.NoError(t, err)
			tx.Insert(notes, 2, "queued")
			return end(tx)
		})
	}

	refused := errors.New("refused")
	assert.ErrorIs(t, attempt(func(*db.Tx) error { return refused }), refused)
	assert.Empty(t, bodies(t, database))

	assert.Panics(t, func() { _ = attempt(func(*db.Tx) error { panic("bug") }) })
	assert.Empty(t, bodies(t, database))

	err := attempt(func(tx *db.Tx) error {
		tx.Write(`INSERT INTO note VALUES (1, 'in the middle of a script')`)
		tx.Insert(notes, 3, "after")
		return nil
	})
	assert.True(t, db.IsDuplicate(err), err)
	assert.Empty(t, bodies(t, database))
}

func TestBegunTransactionOutlivesItsCaller(t *testing.T) {
	database := open(t, "")
	caller, hangUp := context.WithCancel(t.Context())
	work := func(_ context.Context, tx *db.Tx) error {
		hangUp()
		tx.Write(`INSERT INTO note SELECT COUNT(*), 'kept' FROM note`)
		return nil
	}
	require.NoError(t, database.Tx(caller, work))
	require.ErrorIs(t, database.Tx(caller, work), context.Canceled, "but none begins for one who has gone")
	assert.Equal(t, []string{"kept"}, bodies(t, database))
}

func TestDeadlockVictimRunsAgainAndWritesOnce(t *testing.T) {
	database := open(t, "")
	testbed.Exec(t, database, `INSERT INTO note VALUES (0, ''), (1, '')`)
	var runs atomic.Int32
	var bothHoldOne sync.WaitGroup
	bothHoldOne.Add(2)
	testbed.Race(2, func(i int) {
		meet := sync.OnceFunc(func() { bothHoldOne.Done(); bothHoldOne.Wait() })
		assert.NoError(t, database.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
			runs.Add(1)
			const mark = `UPDATE note SET body = CONCAT(body, 'x') WHERE id = ?`
			_, err := tx.InsertForID(ctx, mark, i)
			meet()
			tx.Insert(notes, 10+i, "once")
			tx.Write(mark, 1-i)
			return err
		}))
	})
	assert.GreaterOrEqual(t, runs.Load(), int32(3))
	assert.Equal(t, []string{"xx", "xx", "once", "once"}, bodies(t, database))
}

func TestDeadlockRetriesAreBounded(t *testing.T) {
	database, runs := open(t, ""), 0
	err := database.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
		runs++
		tx.Write(`SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213`)
		return nil
	})
	assert.ErrorContains(t, err, "1213")
	assert.Equal(t, 4, runs)
}

func TestQueuedWritesRunInOrderBeforeARead(t *testing.T) {
	database := open(t, "")
	require.NoError(t, database.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		for id := range 777 { // Several trips, one of which begins in a run of rows.
			tx.Insert(notes, id, "new")
			if id == 499 {
				tx.Write(`UPDATE note SET body = ?`, "old")
			}
		}
		seen, err := db.All(ctx, tx, db.Value[string], `SELECT CONCAT(COUNT(*), ' ', body) FROM note GROUP BY body ORDER BY body`)
		assert.Equal(t, []string{"277 new", "500 old"}, seen)
		assert.Empty(t, bodies(t, database), "nobody else sees them yet")
		return err
	}))
	assert.Len(t, bodies(t, database), 777)
}

func TestTextStaysText(t *testing.T) {
	database := open(t, "?charset=latin1&sql_mode=NO_BACKSLASH_ESCAPES")
	texts := []string{`'); DELETE FROM note; --`, `\`, `\'`, `"`, "?", "a\x00b", "\r\n\x1a", "🎰é", "trailing ", "0", ""}
	require.NoError(t, database.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
		for id, text := range texts {
			tx.Insert(notes, id, text)
		}
		return nil
	}))
	assert.Equal(t, texts, bodies(t, database))
	for id, text := range texts {
		list, args := db.List([]string{text})
		assert.Equal(t, []int{id}, testbed.Column[int](t, database, `SELECT id FROM note WHERE body IN `+list, args...))
	}
}

func TestDSNCannotWeakenASession(t *testing.T) {
	database := open(t, "?autocommit=0&sql_mode=ANSI&transaction_isolation=%27READ-UNCOMMITTED%27&time_zone=%27%2B08:00%27")
	assert.Equal(t, "1 READ-COMMITTED +00:00",
		testbed.Get[string](t, database, `SELECT CONCAT_WS(' ', @@autocommit, @@transaction_isolation, @@time_zone)`))
	_, err := database.ExecContext(t.Context(), `INSERT INTO note VALUES (1, ?)`, strings.Repeat("x", 41))
	assert.ErrorContains(t, err, "too long")
}

func TestServerGivesUpOnAConnectionThatDiesInASnapshot(t *testing.T) {
	t.Parallel()
	cfg, err := mysql.ParseDSN(testbed.EmptyDSN(t))
	require.NoError(t, err)
	between, err := relay.Start(t.Context(), cfg.Addr)
	require.NoError(t, err)
	defer between.Close()
	cfg.Addr = between.Addr()
	database, err := db.OpenWith(t.Context(), cfg.FormatDSN(), db.Options{Serving: true})
	require.NoError(t, err)
	defer database.Close()

	require.NoError(t, database.Snapshot(t.Context(), func(db.Reader) error {
		require.Equal(t, 1, between.Silence())
		return nil
	}))
	assert.Equal(t, 1, testbed.Get[int](t, database, `SELECT 1`))
}
