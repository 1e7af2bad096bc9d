package schema_test

import (
	"database/sql"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

func TestBinaryRunsOnALaterSchemaOnlyWhileEveryMigrationSaysThatItMay(t *testing.T) {
	t.Parallel()
	database, ours := testbed.DB(t), schema.Version()
	begin := func(version, oldestBinary int64) {
		testbed.Exec(t, database, `INSERT INTO schema_support (version, oldest_binary) VALUES (?, ?)`, version, oldestBinary)
	}
	finish := func(version int64) {
		testbed.Exec(t, database, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (?, TRUE)`, version)
	}
	runsAndChangesNothing := func() {
		t.Helper()
		assert.NoError(t, schema.Check(t.Context(), database.DB))
		assert.NoError(t, schema.Migrate(t.Context(), database.DB))
		assert.ErrorIs(t, schema.Grant(t.Context(), database.DB, "nobody"), schema.ErrAhead)
	}
	require.NoError(t, schema.CheckNotAhead(t.Context(), database.DB))

	begin(ours+1, ours)
	runsAndChangesNothing()
	finish(ours + 1)
	runsAndChangesNothing()

	finish(ours + 2) // It has not said.
	assert.ErrorIs(t, schema.Check(t.Context(), database.DB), schema.ErrTooNew)
	begin(ours+2, ours)
	runsAndChangesNothing()

	begin(ours+3, ours+2) // The release after the next.
	err := schema.Check(t.Context(), database.DB)
	assert.ErrorIs(t, err, schema.ErrTooNew)
	assert.ErrorContains(t, err, "which needs a binary of schema")
	assert.ErrorIs(t, schema.Migrate(t.Context(), database.DB), schema.ErrTooNew)
}

func TestMigrationBehindALongReaderLetsOthersPassAndFinishesAfterIt(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	require.NoError(t, schema.MigrateWith(t.Context(), database.DB, schema.Options{To: 10}))
	reader, err := database.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	require.NoError(t, err)
	_, err = reader.ExecContext(t.Context(), `SET SESSION wait_timeout = 600; DO (SELECT COUNT(*) FROM session)`)
	require.NoError(t, err)

	waits, ended := make(chan string, 100), make(chan error, 1)
	go func() {
		ended <- schema.MigrateWith(t.Context(), database.DB, schema.Options{To: 11, Waiting: func(migration string, _ time.Duration) { waits <- migration }})
	}()
	require.Eventually(t, func() bool {
		return testbed.Get[bool](t, database, `SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE '%metadata lock'`)
	}, time.Minute, 20*time.Millisecond)
	// This queues behind the ALTER, and fails unless that steps back.
	testbed.Exec(t, database, `UPDATE /*+ SET_VAR(lock_wait_timeout = 10) */ session SET reason = '' WHERE id = 1`)
	assert.Equal(t, "00011_spells_and_presses.sql", <-waits)

	require.NoError(t, reader.Rollback())
	require.NoError(t, <-ended)
	assert.Equal(t, 11, testbed.Get[int](t, database, `SELECT MAX(version_id) FROM goose_db_version`))
}
