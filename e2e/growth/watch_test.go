package growth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// cost is the most that MySQL did for any one run of a statement.
type cost struct {
	statement        string
	examined, sorted int
	temporaryOnDisk  bool
}

// startWatching changes the whole server, so this package's tests do not run in parallel.
// Rows that a pushed-down condition rejects would not count as examined.
func startWatching(t *testing.T) {
	testbed.Exec(t, testbed.Open(t, testbed.EmptyDSN(t)), `
		SET GLOBAL optimizer_switch = 'index_condition_pushdown=off', GLOBAL innodb_stats_auto_recalc = OFF;
		UPDATE performance_schema.setup_consumers SET enabled = 'YES' WHERE name = 'events_statements_history_long'`)
}

// watch returns the cost of every statement that work runs.
func watch(t *testing.T, database *db.DB, work func()) []cost {
	t.Helper()
	const statements = ` performance_schema.events_statements_history_long `
	testbed.Exec(t, database, `TRUNCATE`+statements)
	work()
	require.True(t, testbed.Get[bool](t, database, `SELECT COUNT(*) < @@performance_schema_events_statements_history_long_size FROM`+statements),
		"MySQL has forgotten some statements; split this path")
	costs, err := db.All(t.Context(), database, func(c *cost) []any { return []any{&c.statement, &c.examined, &c.sorted, &c.temporaryOnDisk} }, `
		SELECT digest_text, MAX(rows_examined), MAX(sort_rows), MAX(created_tmp_disk_tables) > 0 FROM`+statements+`
		WHERE current_schema = DATABASE() AND digest_text NOT LIKE '%performance_schema%' GROUP BY digest_text`)
	require.NoError(t, err)
	require.NotEmpty(t, costs, "MySQL saw no statement")
	return costs
}

// withEachStatistics runs a test as the optimiser sees a database that has grown since it last looked, and then one that it knows.
func withEachStatistics(t *testing.T, database *db.DB, test func(*testing.T)) {
	tables := testbed.Get[string](t, database, `SELECT GROUP_CONCAT(table_name) FROM information_schema.tables WHERE table_schema = DATABASE()`)
	// This reloads the stored statistics, which are those of empty tables.
	testbed.Exec(t, database, `FLUSH TABLES `+tables)
	t.Run("stale statistics", test)
	testbed.Exec(t, database, `ANALYZE TABLE `+tables)
	t.Run("fresh statistics", test)
}

// unreadIndexes returns the indexes that enforce nothing, and that no statement has read.
func unreadIndexes(t *testing.T, database *db.DB) []string {
	return testbed.Column[string](t, database, `
		SELECT CONCAT(table_name, '.', index_name) FROM information_schema.statistics s
		WHERE table_schema = DATABASE() AND non_unique AND seq_in_index = 1
			AND (table_name, column_name) NOT IN (
				SELECT table_name, column_name FROM information_schema.key_column_usage
				WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL)
			AND (table_name, index_name) NOT IN (
				SELECT object_name, index_name FROM performance_schema.table_io_waits_summary_by_index_usage
				WHERE object_schema = DATABASE() AND index_name IS NOT NULL AND count_read > 0)`)
}
