// Package testbed gives a package's tests real servers, started when first
// needed, and games whose every round is known.
package testbed

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/devstack"
	"github.com/slotd/slotd/schema"
)

// Currency is that of every test database.
const Currency = "USD"

var (
	dir       string
	stopMySQL = func() error { return nil }
	mysql     = sync.OnceValues(func() (*devstack.MySQL, error) {
		server, err := devstack.StartMySQL(context.Background(), devstack.Options{Dir: dir, Progress: os.Stderr})
		if err == nil {
			stopMySQL = server.Stop
		}
		return server, err
	})
)

// Main is the TestMain of a package that uses a database.
func Main(m *testing.M) {
	var err error
	if dir, err = os.MkdirTemp("", "slotd-test"); err == nil {
		m.Run() // The binary exits with its result.
		err = errors.Join(stopMySQL(), os.RemoveAll(dir))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// EmptyDSN returns a new database without tables, on the package's one MySQL.
func EmptyDSN(t testing.TB) string {
	t.Helper()
	require.NotEmpty(t, dir, "TestMain must call testbed.Main")
	server, err := mysql()
	require.NoError(t, err)
	dsn, err := server.CreateDatabase(t.Context(), "test_"+strings.ToLower(rand.Text()))
	require.NoError(t, err)
	return dsn
}

// Open connects to a database until the test ends.
func Open(t testing.TB, dsn string) *db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), dsn)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, database.Close()) })
	return database
}

// DB returns a new database with the schema and the currency, and nothing else.
func DB(t testing.TB) *db.DB {
	t.Helper()
	database := Open(t, EmptyDSN(t))
	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	require.NoError(t, catalog.New(database).SetCurrency(t.Context(), Currency))
	return database
}

// Redis starts a Redis for this test alone.
func Redis(t testing.TB) *redis.Client {
	t.Helper()
	server, err := devstack.StartRedis(t.Context(), devstack.Options{Dir: t.TempDir(), Progress: os.Stderr})
	require.NoError(t, err)
	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { require.NoError(t, errors.Join(client.Close(), server.Stop())) })
	return client
}

// Exec runs a statement that must succeed.
func Exec(t testing.TB, database *db.DB, statement string, args ...any) {
	t.Helper()
	_, err := database.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err)
}

// Get returns the one value that a query selects.
func Get[T any](t testing.TB, database *db.DB, query string, args ...any) T {
	t.Helper()
	value, err := db.One(t.Context(), database, db.Value[T], query, args...)
	require.NoError(t, err, query)
	return value
}
