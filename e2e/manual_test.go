package e2e

import (
	"database/sql"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/testbed"
)

var headingOrCode = regexp.MustCompile("(?ms)^#+ ([^\n]+)$|^ *```[a-z]+\n(.*?)^ *```")

// manualPage is the blocks of code in a page of docs/operate, by the heading above them.
type manualPage map[string][]string

func readManual(t *testing.T, name string) manualPage {
	t.Helper()
	text, err := os.ReadFile("../docs/operate/" + name)
	require.NoError(t, err)
	page, heading := manualPage{}, ""
	for _, match := range headingOrCode.FindAllStringSubmatch(string(text), -1) {
		if match[1] != "" {
			heading = match[1]
		} else {
			page[heading] = append(page[heading], match[2])
		}
	}
	return page
}

// ownMySQL is a server that one test has to itself.
type ownMySQL struct {
	*devstack.MySQL
	// root has no default database, and unlike slotd's pools it takes a server that is read-only.
	root *db.DB
}

func startOwnMySQL(t *testing.T, options string) ownMySQL {
	t.Helper()
	server, err := devstack.StartMySQL(t.Context(), devstack.Options{Dir: t.TempDir(), MySQLConfig: options, Progress: os.Stderr})
	require.NoError(t, err)
	pool, err := sql.Open("mysql", server.DSN("")+"?multiStatements=true&interpolateParams=true")
	require.NoError(t, err)
	pool.SetMaxIdleConns(0) // The server may be killed.
	t.Cleanup(func() {
		_ = pool.Close()
		server.Kill() // Quicker than a shutdown.
		assert.NoError(t, server.Stop())
	})
	return ownMySQL{server, &db.DB{DB: pool}}
}

func (m ownMySQL) port() string { return m.Addr[strings.LastIndex(m.Addr, ":")+1:] }

// worldOn keeps slotd's database on the given server. The merchants' books stay on the shared one, as they would outlive it.
func worldOn(t *testing.T, server ownMySQL, settings map[string]string) *world {
	return ownWorld(t, cluster.Options{Host: shared.Stack, Settings: settings, Prepare: func(r *cluster.Cluster) error {
		r.Database = "slotd"
		dsn, err := server.CreateDatabase(t.Context(), r.Database)
		r.DB, r.Settings["SLOTD_MYSQL_DSN"] = openUntilKilled(t, dsn), dsn
		return err
	}})
}

// openUntilKilled is testbed.Open for a server that may be dead at the end, when saying goodbye to it fails.
func openUntilKilled(t *testing.T, dsn string) *db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), dsn)
	require.NoError(t, err)
	t.Cleanup(func() { _ = database.Close() })
	return database
}

func (m ownMySQL) exec(t *testing.T, statements string) {
	t.Helper()
	testbed.Exec(t, m.root, statements)
}
