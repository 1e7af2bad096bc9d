// Package migration times each migration since the first release on a large
// database of its own, and finds how long each holds up a write.
package migration

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/schema"
)

// versionOne is the first release's schema.
const versionOne = 9

// Report is what a run found.
type Report struct {
	// Rows counts those of each table that play writes.
	Rows       map[string]int `json:"rows"`
	Migrations []Timing       `json:"migrations"`
}

// Timing is one migration.
type Timing struct {
	Version int64   `json:"version"`
	Seconds float64 `json:"seconds"`
	// LongestWriteSeconds is the longest that a write took meanwhile, and SlowestTable where.
	LongestWriteSeconds float64 `json:"longestWriteSeconds"`
	SlowestTable        string  `json:"slowestTable"`
	// Rebuilt has the tables that MySQL wrote afresh.
	Rebuilt []string `json:"rebuilt"`
}

// Run keeps MySQL's data in dir. The server has the demo's settings, and flushes at every commit.
func Run(ctx context.Context, dir string, rounds int, progress io.Writer) (r Report, err error) {
	server, err := devstack.StartMySQL(ctx, devstack.Options{Dir: dir, Progress: progress})
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	dsn, err := server.CreateDatabase(ctx, "slotd")
	if err != nil {
		return r, err
	}
	database, err := db.Open(ctx, dsn)
	if err != nil {
		return r, err
	}
	defer database.Close()

	if err := schema.MigrateWith(ctx, database.DB, schema.Options{To: versionOne}); err != nil {
		return r, err
	}
	fmt.Fprintf(progress, "Storing %d rounds.\n", rounds)
	if err := backfill.FillVersionOne(ctx, dsn, rounds); err != nil {
		return r, err
	}
	r.Rows = map[string]int{}
	for table := range writes {
		if r.Rows[table], err = db.One(ctx, database, db.Value[int], `SELECT COUNT(*) FROM `+table); err != nil {
			return r, fmt.Errorf("count the rows of %s: %w", table, err)
		}
	}
	for _, version := range schema.Versions()[versionOne:] {
		fmt.Fprintf(progress, "Applying migration %d.\n", version)
		timing, err := timeMigration(ctx, database, version)
		if err != nil {
			return r, fmt.Errorf("time migration %d: %w", version, err)
		}
		r.Migrations = append(r.Migrations, timing)
	}
	return r, nil
}

func timeMigration(ctx context.Context, database *db.DB, version int64) (Timing, error) {
	before, err := tableIDs(ctx, database)
	if err != nil {
		return Timing{}, err
	}
	t := Timing{Version: version}
	longest, err := whileWriting(ctx, database, func() error {
		start := time.Now()
		defer func() { t.Seconds = time.Since(start).Seconds() }()
		return schema.MigrateWith(ctx, database.DB, schema.Options{To: version})
	})
	if err != nil {
		return t, err
	}
	t.SlowestTable, t.LongestWriteSeconds = longest.table, longest.took.Seconds()
	after, err := tableIDs(ctx, database)
	t.Rebuilt = slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(table string) bool { return before[table] == after[table] })
	return t, err
}

// tableIDs returns InnoDB's number for each table, which a rebuild changes.
func tableIDs(ctx context.Context, database *db.DB) (map[string]int64, error) {
	type table struct {
		name string
		id   int64
	}
	ids := map[string]int64{}
	return ids, db.Each(ctx, database, func(t *table) []any { return []any{&t.name, &t.id} }, func(t *table) error { ids[t.name] = t.id; return nil },
		`SELECT SUBSTRING_INDEX(name, '/', -1), table_id FROM information_schema.innodb_tables WHERE name LIKE CONCAT(DATABASE(), '/%')`)
}

// Text is the report as a table.
func (r Report) Text() string {
	var text strings.Builder
	for _, table := range slices.Sorted(maps.Keys(r.Rows)) {
		fmt.Fprintf(&text, "%d rows in %s\n", r.Rows[table], table)
	}
	columns, total := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0), 0.0
	fmt.Fprintln(columns, "\nMigration\tTook\tLongest write\tTo\tRebuilt")
	for _, t := range r.Migrations {
		fmt.Fprintf(columns, "%d\t%.2f s\t%.2f s\t%s\t%s\n", t.Version, t.Seconds, t.LongestWriteSeconds, t.SlowestTable, strings.Join(t.Rebuilt, ", "))
		total += t.Seconds
	}
	fmt.Fprintf(columns, "All\t%.2f s\n", total)
	_ = columns.Flush() // A builder takes everything.
	return text.String()
}
