package db_test

import (
	"context"
	"crypto/tls"
	"database/sql"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// pair is two servers with the same user and table. They do not replicate, so a row shows where it was written.
type pair struct {
	dsn string // Of the first.
	// first is this test's own, and second the package's.
	first, second *sql.DB
	secondAddr    string
}

func newPair(t *testing.T) pair {
	server, err := devstack.StartMySQL(t.Context(), devstack.Options{Dir: t.TempDir(), Progress: os.Stderr})
	require.NoError(t, err)
	t.Cleanup(func() {
		server.Kill() // Quicker than a shutdown.
		assert.NoError(t, server.Stop())
	})
	secondDSN := testbed.EmptyDSN(t)
	second, err := mysql.ParseDSN(secondDSN)
	require.NoError(t, err)
	firstDSN, err := server.CreateDatabase(t.Context(), second.DBName)
	require.NoError(t, err)

	user, password := testbed.Name(), testbed.Name()
	asRoot := func(dsn string) *sql.DB {
		root, err := sql.Open("mysql", dsn+"?interpolateParams=true") // db.Open would leave a read-only server.
		require.NoError(t, err)
		t.Cleanup(func() { _ = root.Close() })
		run(t, root, `CREATE TABLE note (id INT PRIMARY KEY, body VARCHAR(40))`)
		run(t, root, fmt.Sprintf(`CREATE USER '%s' IDENTIFIED BY '%s'`, user, password))
		run(t, root, fmt.Sprintf(`GRANT ALL ON %s.* TO '%s'`, second.DBName, user))
		return root
	}
	return pair{fmt.Sprintf("%s:%s@tcp(%s)/%s", user, password, server.Addr, second.DBName), asRoot(firstDSN), asRoot(secondDSN), second.Addr}
}

func run(t *testing.T, root *sql.DB, statement string) {
	t.Helper()
	testbed.Exec(t, &db.DB{DB: root}, statement)
}

func written(t *testing.T, root *sql.DB) []string { return bodies(t, &db.DB{DB: root}) }

// open starts afresh, with the first server as the primary.
func (p pair) open(t *testing.T) *db.DB {
	run(t, p.first, `SET GLOBAL read_only = OFF`)
	run(t, p.first, `DELETE FROM note`)
	run(t, p.second, `DELETE FROM note`)
	database, err := db.OpenWith(t.Context(), p.dsn+"?timeout=1m", db.Options{FailoverAddrs: []string{p.secondAddr}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = database.Close() })
	return database
}

func (p pair) demote(t *testing.T) { run(t, p.first, `SET GLOBAL super_read_only = ON`) }

func TestTwoServers(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	t.Run("a read-only server is never used", p.testReadOnly)
	t.Run("a silent server is passed over", p.testSilent)
	t.Run("a transaction never goes on elsewhere", p.testTransaction)
	t.Run("a script never runs twice", p.testScript)
	t.Run("readers leave a demoted primary", p.testReaders)
	t.Run("TLS checks both sides", p.testTLS)
}

func (p pair) testReadOnly(t *testing.T) {
	database := p.open(t)
	testbed.Exec(t, database, `INSERT INTO note VALUES (1, 'before')`)
	p.demote(t)
	testbed.Exec(t, database, `INSERT INTO note VALUES (2, 'after')`)
	assert.Equal(t, []string{"before"}, written(t, p.first))
	assert.Equal(t, []string{"after"}, written(t, p.second))

	_, err := db.Open(t.Context(), p.dsn)
	assert.ErrorContains(t, err, "read-only")
}

func (p pair) testSilent(t *testing.T) {
	silent, err := devstack.Listen(0) // The kernel takes connections, and nobody greets them.
	require.NoError(t, err)
	defer silent.Close()
	cfg, err := mysql.ParseDSN(p.dsn)
	require.NoError(t, err)
	cfg.Addr, cfg.Timeout = silent.Addr().String(), 500*time.Millisecond
	// On a busy machine the live server can miss so short a timeout too.
	require.Eventually(t, func() bool {
		database, err := db.OpenWith(t.Context(), cfg.FormatDSN(), db.Options{FailoverAddrs: []string{p.secondAddr}})
		return err == nil && database.Close() == nil
	}, time.Minute, 10*time.Millisecond)
}

func (p pair) testTransaction(t *testing.T) {
	database, runs := p.open(t), 0
	err := database.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		runs++
		_, err := tx.InsertForID(ctx, `INSERT INTO note VALUES (1, 'debit')`)
		require.NoError(t, err)
		p.demote(t)
		_, err = tx.InsertForID(ctx, `INSERT INTO note VALUES (2, 'credit')`)
		require.Error(t, err)
		tx.Insert(notes, 3, "written by careless code")
		return nil
	})
	require.Error(t, err)
	assert.Equal(t, 1, runs)
	assert.Empty(t, written(t, p.first))
	assert.Empty(t, written(t, p.second))

	require.NoError(t, database.Tx(t.Context(), func(_ context.Context, tx *db.Tx) error {
		tx.Insert(notes, 4, "next")
		return nil
	}))
	assert.Equal(t, []string{"next"}, written(t, p.second))
}

func (p pair) testScript(t *testing.T) {
	database := p.open(t)
	gate, err := p.first.Conn(t.Context())
	require.NoError(t, err)
	defer gate.Close()
	_, err = gate.ExecContext(t.Context(), `DO GET_LOCK('gate', 0)`)
	require.NoError(t, err)

	result := make(chan error, 1)
	go func() {
		_, err := database.ExecContext(t.Context(), `INSERT INTO note VALUES (1, 'once'); DO GET_LOCK('gate', 60); INSERT INTO note VALUES (2, 'refused')`)
		result <- err
	}()
	require.Eventually(t, func() bool { return len(written(t, p.first)) == 1 }, time.Minute, 10*time.Millisecond)
	p.demote(t)
	_, err = gate.ExecContext(t.Context(), `DO RELEASE_LOCK('gate')`)
	require.NoError(t, err)
	require.Error(t, <-result)
	assert.Empty(t, written(t, p.second))
}

func (p pair) testReaders(t *testing.T) {
	database := p.open(t)
	run(t, p.second, `INSERT INTO note VALUES (1, 'fresh')`)
	p.demote(t)
	require.Eventually(t, func() bool { return len(bodies(t, database)) == 1 }, time.Minute, 20*time.Millisecond)
}

func (p pair) testTLS(t *testing.T) {
	cfg, err := mysql.ParseDSN(p.dsn)
	require.NoError(t, err)
	authority := testbed.NewAuthority(t)
	run(t, p.first, `SET GLOBAL read_only = OFF`)
	run(t, p.first, fmt.Sprintf(`ALTER USER '%s' REQUIRE X509`, cfg.User))
	authority.SecureMySQL(t, &db.DB{DB: p.first}, "127.0.0.1")

	connect := func(change func(*tls.Config)) error {
		secure := authority.Client(t)
		change(secure)
		// The certificate must fit the server that answers, not the DSN's. Nor may the DSN weaken the check.
		other := cfg.Clone()
		other.Addr, other.TLSConfig = "localhost:0", "preferred"
		database, err := db.OpenWith(t.Context(), other.FormatDSN(), db.Options{FailoverAddrs: []string{cfg.Addr}, TLS: secure})
		if err != nil {
			return err
		}
		return database.Close()
	}
	require.NoError(t, connect(func(*tls.Config) {}))
	assert.ErrorContains(t, connect(func(c *tls.Config) { c.ServerName = "other.test" }), "other.test")
	assert.ErrorContains(t, connect(func(c *tls.Config) { c.RootCAs = testbed.NewAuthority(t).Pool }), "unknown authority")
	assert.ErrorContains(t, connect(func(c *tls.Config) { c.Certificates = nil }), "Access denied")
}
