package schema_test

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

func TestMigrationWaitsForTheLockOfAnEarlierRelease(t *testing.T) {
	t.Parallel()
	dsn := testbed.EmptyDSN(t)
	other := testbed.Open(t, dsn)
	testbed.Exec(t, other, `CREATE DATABASE slotd`)
	conn, err := other.Conn(t.Context())
	require.NoError(t, err)
	defer conn.Close()
	// The hash is what MySQL 8.4 gives for the name slotd.
	_, err = conn.ExecContext(t.Context(), `DO GET_LOCK('slotd.migrate.58fd62f11019a15d4bd1832b6502aae6', 0)`)
	require.NoError(t, err)

	database := testbed.Open(t, dsn[:strings.LastIndex(dsn, "/")]+"/slotd")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() { ended <- schema.Migrate(ctx, database.DB) }()
	require.Eventually(t, func() bool {
		return testbed.Get[bool](t, other, `SELECT COUNT(*) > 0 FROM information_schema.processlist WHERE db = 'slotd' AND state = 'User lock'`)
	}, time.Minute, 20*time.Millisecond)
	cancel()
	assert.ErrorContains(t, <-ended, "wait for another migration")
}

func TestMigrationCallsNoHashThatNewerMySQLLacks(t *testing.T) {
	t.Parallel()
	statements := testbed.Column[string](t, testbed.SharedDB(t),
		`SELECT digest_text FROM performance_schema.events_statements_summary_by_digest WHERE schema_name = DATABASE()`)
	all := strings.Join(statements, "\n")
	require.Contains(t, all, "GET_LOCK")
	assert.Empty(t, regexp.MustCompile(`(?i).*\b(MD5|SHA1?)\W+\(.*`).FindAllString(all, -1))
}
