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
	"time"

	driver "github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/schema"
)

// Currency is that of every test database.
const Currency = "USD"

var (
	dir       string
	stopMySQL = func() error { return nil }
	mysql     = sync.OnceValues(func() (*devstack.MySQL, error) {
		server, err := devstack.StartMySQL(context.Background(), devstack.Options{Dir: dir, Progress: os.Stderr})
		if err != nil {
			return nil, err
		}
		stopMySQL = func() error {
			server.Kill() // Quicker than a shutdown.
			return server.Stop()
		}
		return server, server.StopFlushing(context.Background())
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
	dsn, err := server.CreateDatabase(t.Context(), "test_"+Name())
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
	return Open(t, DSN(t))
}

// DSN is DB for a test that opens the database more than once.
func DSN(t testing.TB) string {
	t.Helper()
	dsn := EmptyDSN(t)
	migrate(t, Open(t, dsn))
	return dsn
}

// WithClock returns a DSN on whose connections NOW() is always the given time.
func WithClock(t testing.TB, dsn string, now time.Time) string {
	t.Helper()
	config, err := driver.ParseDSN(dsn)
	require.NoError(t, err)
	config.Params = map[string]string{"timestamp": fmt.Sprintf("%d.%06d", now.Unix(), now.Nanosecond()/1000)}
	return config.FormatDSN()
}

var shared struct {
	sync.Mutex
	dsn string
}

// SharedDB returns the one database that a package's tests share, which spares
// each a migration. A test keeps to players and games of its own.
func SharedDB(t testing.TB) *db.DB {
	t.Helper()
	return Open(t, SharedDSN(t))
}

// SharedDSN names that database.
func SharedDSN(t testing.TB) string {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.dsn == "" {
		shared.dsn = DSN(t)
	}
	return shared.dsn
}

func migrate(t testing.TB, database *db.DB) {
	t.Helper()
	require.NoError(t, schema.Migrate(t.Context(), database.DB))
	require.NoError(t, catalog.New(database).SetFirstCurrency(t.Context(), Currency))
}

// Author is who makes the changes that a test does not care about.
var Author = auditlog.Author{By: "tester", Reason: "a test needs it"}

// SecretsKey seals the merchants' secrets in all of a package's tests.
var SecretsKey = rand.Text() + rand.Text()

// Catalog returns a catalog with nothing cached.
func Catalog(database *db.DB) *catalog.Catalog { return catalog.New(database, SecretsKey) }

// Name returns a name that nothing else has, and that can be a game's id.
func Name() string { return strings.ToLower(rand.Text()) }

// NewPlayer adds a player with an empty wallet, whose merchant is never called.
func NewPlayer(t testing.TB, database *db.DB) ids.Player {
	t.Helper()
	books := Catalog(database)
	owner, err := books.AddMerchant(t.Context(), Author, catalog.NewMerchant{Name: Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	player, err := books.SavePlayer(t.Context(), owner.ID, Name(), catalog.Profile{})
	require.NoError(t, err)
	return player.ID
}

// Redis starts a Redis for this test alone.
func Redis(t testing.TB) *redis.Client {
	t.Helper()
	server, err := devstack.StartRedis(t.Context(), devstack.Options{Dir: t.TempDir(), Progress: os.Stderr})
	require.NoError(t, err)
	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	options.ContextTimeoutEnabled = true // As slotd sets it.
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

// Column returns the values that a query of one column selects.
func Column[T any](t testing.TB, database *db.DB, query string, args ...any) []T {
	t.Helper()
	values, err := db.All(t.Context(), database, db.Value[T], query, args...)
	require.NoError(t, err, query)
	return values
}

// Race runs do n times at once, and waits for them all.
func Race(n int, do func(i int)) {
	var racers sync.WaitGroup
	start := make(chan struct{})
	for i := range n {
		racers.Go(func() {
			<-start
			do(i)
		})
	}
	close(start)
	racers.Wait()
}
