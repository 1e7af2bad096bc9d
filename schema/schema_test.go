package schema_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var nextID = regexp.MustCompile(` AUTO_INCREMENT=\d+`)

// describe returns the definition of every table, and the seeded rows.
func describe(t *testing.T, database *db.DB) []string {
	t.Helper()
	all := testbed.Column[string](t, database, `SELECT CONCAT(code, name) FROM subject ORDER BY code`)
	for _, table := range testbed.Column[string](t, database, `SHOW TABLES`) {
		var definition string
		require.NoError(t, database.QueryRowContext(t.Context(), `SHOW CREATE TABLE `+table).Scan(&table, &definition))
		if table != goose.DefaultTablename {
			all = append(all, nextID.ReplaceAllString(definition, ""))
		}
	}
	return all
}

func requireMigrates(t *testing.T, database *db.DB) {
	t.Helper()
	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	require.NoError(t, schema.Check(t.Context(), database.DB))
	require.Equal(t, describe(t, testbed.SharedDB(t)), describe(t, database))
}

func TestParallelAndRepeatedMigrationsApplyEachOnce(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	require.ErrorIs(t, schema.Check(t.Context(), database.DB), schema.ErrTooOld)
	require.Empty(t, testbed.Column[string](t, database, `SHOW TABLES`), "Check writes nothing")

	testbed.Race(4, func(int) { assert.NoError(t, schema.Migrate(t.Context(), database.DB)) })
	requireMigrates(t, database)
	assert.Zero(t, testbed.Get[int](t, database, `SELECT COUNT(*) - COUNT(DISTINCT version_id) FROM goose_db_version`))
}

func TestMigrationFinishesAfterACrash(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	files, err := filepath.Glob("*.sql")
	require.NoError(t, err)
	require.NotEmpty(t, files)

	// The first crash leaves the first half of the first file's statements.
	text, err := os.ReadFile(files[0])
	require.NoError(t, err)
	statements := strings.SplitAfter(string(text), ";\n")
	testbed.Exec(t, database, strings.Join(statements[:len(statements)/2], ""))
	requireMigrates(t, database)

	// The second leaves every statement applied and none recorded, so all run again.
	testbed.Exec(t, database, `DELETE FROM goose_db_version WHERE version_id > 0`)
	require.ErrorIs(t, schema.Check(t.Context(), database.DB), schema.ErrTooOld)
	requireMigrates(t, database)
}

func TestNewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	database := testbed.Open(t, testbed.EmptyDSN(t))
	testbed.Exec(t, database, `CREATE TABLE goose_db_version SELECT 99999 AS version_id`)
	assert.ErrorIs(t, schema.Check(t.Context(), database.DB), schema.ErrTooNew)
	assert.ErrorIs(t, schema.Migrate(t.Context(), database.DB), schema.ErrTooNew)
	assert.Len(t, testbed.Column[string](t, database, `SHOW TABLES`), 1)
}

func TestEveryTableComparesTextExactly(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"utf8mb4_0900_bin"}, testbed.Column[string](t, testbed.SharedDB(t), `
		SELECT table_collation FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name <> 'goose_db_version'
		UNION SELECT collation_name FROM information_schema.columns WHERE table_schema = DATABASE() AND collation_name IS NOT NULL`))
}
