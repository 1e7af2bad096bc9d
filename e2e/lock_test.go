package e2e

import (
	"context"
	"database/sql"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
)

// held is rows that the test has locked, so that it can line transactions up behind them.
type held struct {
	*casino
	tx         *sql.Tx
	connection int64
}

func (c *casino) hold(lockingRead string, args ...any) held {
	c.t.Helper()
	tx, err := c.world.DB.BeginTx(context.Background(), nil)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { _ = tx.Rollback() })
	h := held{casino: c, tx: tx}
	_, err = tx.Exec(lockingRead, args...)
	require.NoError(c.t, err)
	require.NoError(c.t, tx.QueryRow(`SELECT CONNECTION_ID()`).Scan(&h.connection))
	return h
}

func (p *player) holdWallet() held {
	p.t.Helper()
	return p.hold(`SELECT uid FROM wallet WHERE uid = ? FOR UPDATE`, p.uid())
}

func (h held) awaitWaiters(n int) {
	h.t.Helper()
	eventually(h.t, "transactions wait for the lock", func() bool {
		return n <= testbed.Get[int](h.t, h.world.DB, `
			SELECT COUNT(DISTINCT requesting_thread_id) FROM performance_schema.data_lock_waits
			WHERE blocking_thread_id = PS_THREAD_ID(?)`, h.connection)
	})
}

// killWaiters makes the waiting transactions fail, with no sign of whether they were committed.
func (h held) killWaiters() {
	h.t.Helper()
	for _, id := range testbed.Column[int](h.t, h.world.DB, `
		SELECT DISTINCT processlist_id FROM performance_schema.data_lock_waits
		JOIN performance_schema.threads ON thread_id = requesting_thread_id WHERE blocking_thread_id = PS_THREAD_ID(?)`, h.connection) {
		h.exec(`KILL ?`, id)
	}
}

func (h held) release() {
	h.t.Helper()
	require.NoError(h.t, h.tx.Commit())
}
