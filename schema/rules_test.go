package schema_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/schema"
)

// lastStoppingMigration is the last that needed every process stopped. docs/develop/releases.md has the rules for those after it.
const lastStoppingMigration = 25

var (
	// releases has the schema of each release since schema_support, oldest first.
	releases = []int64{29}
	// unused names the parts that a migration may drop, as the test does, each with the schema of a release that no longer uses it.
	unused = map[string]int64{}
	// bigTables grow with play.
	bigTables = []string{"round", "round_step", "wallet_log", "transfer", "session", "bet", "bet_leg", "bet_operation", "feed", "fair_round"}
)

// part is a table, a column, an index, a constraint or a trigger.
type part struct {
	kind, table, definition string
	// optional says that a writer who knows nothing of it can go on.
	optional bool
}

// shape is what the previous release relies on.
type shape struct {
	parts map[string]part // By kind, table and name.
	// storage changes when a big table is rebuilt, or any of its rows is written.
	storage map[string]string
}

var selectParts = []string{
	`SELECT 'table', table_name, '', '', TRUE FROM information_schema.tables WHERE table_schema = DATABASE()`,
	`SELECT 'column', table_name, column_name, CONCAT_WS(' ', is_nullable, column_default, extra, generation_expression, collation_name, column_type),
		is_nullable = 'YES' OR column_default IS NOT NULL OR generation_expression <> ''
	FROM information_schema.columns WHERE table_schema = DATABASE()`,
	`SELECT 'index', table_name, index_name, CONCAT(MIN(non_unique), ' ', GROUP_CONCAT(COALESCE(column_name, expression) ORDER BY seq_in_index)), MIN(non_unique)
	FROM information_schema.statistics WHERE table_schema = DATABASE() GROUP BY table_name, index_name`,
	`SELECT 'constraint', table_name, constraint_name, COALESCE(check_clause, ''), FALSE
	FROM information_schema.table_constraints LEFT JOIN information_schema.check_constraints USING (constraint_schema, constraint_name)
	WHERE table_schema = DATABASE() AND constraint_type IN ('CHECK', 'FOREIGN KEY')`,
	`SELECT 'trigger', event_object_table, trigger_name, '', FALSE FROM information_schema.triggers WHERE trigger_schema = DATABASE()`,
}

func shapeOf(t *testing.T, database *db.DB) shape {
	t.Helper()
	s := shape{map[string]part{}, map[string]string{}}
	type named struct {
		part
		name string
	}
	for _, query := range selectParts {
		require.NoError(t, db.Each(t.Context(), database, func(p *named) []any { return []any{&p.kind, &p.table, &p.name, &p.definition, &p.optional} },
			func(p *named) error {
				s.parts[strings.TrimSuffix(p.kind+" "+p.table+"."+p.name, ".")] = p.part
				return nil
			}, query))
	}
	for _, table := range bigTables {
		s.storage[table] = testbed.Get[string](t, database, `SELECT CONCAT_WS(' ',
			(SELECT table_id FROM information_schema.innodb_tables WHERE name = CONCAT(DATABASE(), '/', ?)),
			(SELECT COUNT(*) FROM written WHERE name = ?))`, table, table)
	}
	return s
}

// breaches lists what would break, or stall, a release that knows the earlier shape.
func breaches(before, after shape, oldestBinary int64) (found []string) {
	for name, old := range before.parts {
		now, kept := after.parts[name]
		if since, listed := unused[name]; listed && since <= oldestBinary {
			continue
		}
		if !kept {
			found = append(found, name+" is gone")
		} else if now.definition != old.definition && !extendsEnum(old.definition, now.definition) {
			found = append(found, name+" has changed")
		}
	}
	for name, added := range after.parts {
		_, known := before.parts[name]
		_, inKnownTable := before.parts["table "+added.table]
		if !known && inKnownTable && !added.optional && !isUniqueOverNewNulls(added, before, after) {
			found = append(found, name+" can refuse an older write")
		}
	}
	for table, storage := range before.storage {
		if after.storage[table] != storage {
			found = append(found, table+" was rebuilt or written")
		}
	}
	slices.Sort(found)
	return found
}

func extendsEnum(old, now string) bool {
	return strings.Contains(old, " enum(") && strings.HasPrefix(now, strings.TrimSuffix(old, ")")+",")
}

// isUniqueOverNewNulls holds for a key with a column that an older writer leaves NULL.
func isUniqueOverNewNulls(key part, before, after shape) bool {
	return key.kind == "index" && slices.ContainsFunc(strings.Split(strings.TrimPrefix(key.definition, "0 "), ","), func(column string) bool {
		name := "column " + key.table + "." + column
		_, known := before.parts[name]
		return !known && strings.HasPrefix(after.parts[name].definition, "YES  ") // It has no default.
	})
}

// watchedDatabase has the first release's rows as of the last stopping migration, and notes each write to a big table.
func watchedDatabase(t *testing.T) *db.DB {
	t.Helper()
	dump, err := os.ReadFile("../e2e/testdata/release/slotd.sql")
	require.NoError(t, err)
	database := testbed.Open(t, testbed.EmptyDSN(t))
	testbed.Exec(t, database, string(dump))
	require.NoError(t, schema.MigrateWith(t.Context(), database.DB, schema.Options{To: lastStoppingMigration}))
	testbed.Exec(t, database, `CREATE TABLE written (name VARCHAR(64))`)
	for _, table := range bigTables {
		for _, write := range []string{"INSERT", "UPDATE", "DELETE"} {
			testbed.Exec(t, database, fmt.Sprintf(`CREATE TRIGGER %[1]s_%[2]s AFTER %[2]s ON %[1]s FOR EACH ROW INSERT INTO written VALUES ('%[1]s')`, table, write))
		}
	}
	return database
}

var firstStatement = regexp.MustCompile(`(?m)^[^-\n].*$`)

func TestEveryLaterMigrationLetsThePreviousReleaseRunOn(t *testing.T) {
	t.Parallel()
	database := watchedDatabase(t)
	files, err := filepath.Glob("*.sql")
	require.NoError(t, err)
	require.Greater(t, len(files), lastStoppingMigration)

	before := shapeOf(t, database)
	for _, file := range files[lastStoppingMigration:] {
		version, err := goose.NumericComponent(file)
		require.NoError(t, err)
		var previousRelease int64
		if earlier, _ := slices.BinarySearch(releases, version); earlier > 0 {
			previousRelease = releases[earlier-1]
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.Equal(t, fmt.Sprintf("INSERT INTO schema_support (version, oldest_binary) VALUES (%d, %d) ON DUPLICATE KEY UPDATE version = version;", version, previousRelease),
				firstStatement.FindString(string(text)), "the first statement of %s", file)
		}
		require.NoError(t, schema.MigrateWith(t.Context(), database.DB, schema.Options{To: version}))
		after := shapeOf(t, database)
		assert.Empty(t, breaches(before, after, previousRelease), file)
		before = after
	}
}

func TestRulesOfMigrationsCatchEachBreachAndAllowAdditions(t *testing.T) {
	t.Parallel()
	database := watchedDatabase(t)
	cases := map[string]string{
		`CREATE TABLE novel (id INT PRIMARY KEY, a INT NOT NULL, CHECK (a > 0))`:                          "",
		`ALTER TABLE round ADD COLUMN a INT NULL, ADD COLUMN b INT NOT NULL DEFAULT 0, ALGORITHM=INSTANT`: "",
		`ALTER TABLE session ADD KEY session_time (created_at), LOCK = NONE`:                              "",
		`ALTER TABLE staff ADD COLUMN outside VARCHAR(9) NULL, ADD UNIQUE KEY staff_outside (outside)`:    "",
		`ALTER TABLE feed MODIFY topic ENUM('rounds', 'transfers', 'bets', 'more') NOT NULL`:              "",

		`DROP TABLE overnight`:                         "table overnight is gone",
		`ALTER TABLE player RENAME COLUMN lang TO l`:   "column player.lang is gone",
		`ALTER TABLE payment DROP KEY payment_waiting`: "index payment.payment_waiting is gone",
		`ALTER TABLE player ALTER avatar DROP DEFAULT`: "column player.avatar has changed",
		`ALTER TABLE game MODIFY orientation ENUM('any', 'portrait', 'landscape') NOT NULL DEFAULT 'any'`: "column game.orientation has changed",
		`ALTER TABLE merchant ADD COLUMN needed INT NOT NULL`:                                             "column merchant.needed can refuse an older write",
		`ALTER TABLE game ADD COLUMN c INT NULL DEFAULT 1, ADD UNIQUE KEY game_c (c, id)`:                 "index game.game_c can refuse an older write",
		`ALTER TABLE wallet ADD CONSTRAINT modest CHECK (balance < 1e12)`:                                 "constraint wallet.modest can refuse an older write",
		`CREATE TRIGGER watch BEFORE INSERT ON player FOR EACH ROW DO 0`:                                  "trigger player.watch can refuse an older write",
		`ALTER TABLE transfer FORCE`:                  "transfer was rebuilt or written",
		`UPDATE round_step SET free_no = free_no + 1`: "round_step was rebuilt or written",
	}
	before := shapeOf(t, database)
	for _, statement := range slices.Sorted(maps.Keys(cases)) {
		testbed.Exec(t, database, statement)
		after := shapeOf(t, database)
		if found := breaches(before, after, 0); cases[statement] == "" {
			assert.Empty(t, found, statement)
		} else {
			assert.Contains(t, found, cases[statement], statement)
		}
		before = after
	}
}
