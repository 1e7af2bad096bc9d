package devstack

import (
	"context"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const proxySecret = "a-secret-that-only-these-tests-use"

// testOptions uses a folder that is too long for a Unix socket and awkward in a
// shell or a URL. Nothing calls the proxy unless a test connects a client.
func testOptions(t *testing.T) Options {
	t.Helper()
	return Options{
		Dir:         filepath.Join(t.TempDir(), "my data #1", strings.Repeat("long", 30)),
		Progress:    t.Output(),
		ProxyURL:    "http://" + claim(t).addr(),
		ProxySecret: proxySecret,
	}
}

func claim(t *testing.T) *port {
	t.Helper()
	p, err := claimPort(0)
	require.NoError(t, err)
	t.Cleanup(p.release)
	return p
}

func startStack(t *testing.T, o Options) *Stack {
	t.Helper()
	began := time.Now()
	s, err := Start(t.Context(), o)
	require.NoError(t, err)
	t.Logf("ready in %s", time.Since(began))
	t.Cleanup(func() { assert.NoError(t, s.Stop()) })
	return s
}

func openDatabase(t *testing.T, m *MySQL) *sql.DB {
	t.Helper()
	dsn, err := m.CreateDatabase(t.Context(), "notes")
	require.NoError(t, err)
	require.NotContains(t, dsn, "?")
	db, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func queryText(t *testing.T, db *sql.DB, query string) (text string) {
	t.Helper()
	require.NoError(t, db.QueryRowContext(t.Context(), query).Scan(&text))
	return text
}

func temporalCLI(t *testing.T, server *Temporal, args ...string) error {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), server.CLI, append(args, "--address", server.Addr)...)
	cmd.Env = systemEnv()
	return cmd.Run()
}

// One test with steps, because each stack costs seconds.
func TestStackLifeCycle(t *testing.T) {
	t.Setenv("CENTRIFUGO_HTTP_API_DISABLED", "true") // would stop it from ever being ready
	ctx, o := t.Context(), testOptions(t)
	s := startStack(t, o)

	db := openDatabase(t, s.MySQL)
	_, err := db.ExecContext(ctx, "CREATE TABLE note AS SELECT 'kept 🎰' AS text")
	require.NoError(t, err)
	require.NoError(t, temporalCLI(t, s.Temporal, "workflow", "start", "-w", "kept", "--type", "T", "-t", "q"))
	findWorkflow := func() error { return temporalCLI(t, s.Temporal, "workflow", "describe", "-w", "kept") }

	t.Run("MySQL is durable and speaks utf8mb4", func(t *testing.T) {
		assert.Equal(t, "1 1 1 utf8mb4 1000", queryText(t, db, `SELECT CONCAT_WS(' ', @@log_bin, @@sync_binlog,
			@@innodb_flush_log_at_trx_commit, @@character_set_database, @@max_connections)`))
	})

	t.Run("MySQL and Redis need their passwords", func(t *testing.T) {
		stranger, err := sql.Open("mysql", "root@tcp("+s.MySQL.Addr+")/")
		require.NoError(t, err)
		defer stranger.Close()
		assert.ErrorContains(t, stranger.PingContext(ctx), "Access denied")

		client := redis.NewClient(&redis.Options{Addr: s.Redis.Addr})
		defer client.Close()
		assert.ErrorContains(t, client.Ping(ctx).Err(), "NOAUTH")
	})

	t.Run("no log holds a secret", func(t *testing.T) {
		logs, err := filepath.Glob(filepath.Join(o.Dir, "*", "server.log"))
		require.NoError(t, err)
		require.Len(t, logs, 4)
		for _, file := range logs {
			log, err := os.ReadFile(file)
			require.NoError(t, err)
			assertNoSecret(t, s, string(log))
		}
	})

	t.Run("a second stack is refused the folder", func(t *testing.T) {
		_, err := Start(ctx, o)
		assert.ErrorIs(t, err, ErrDirInUse)
		_, err = StartMySQL(ctx, o)
		assert.ErrorIs(t, err, ErrDirInUse)
	})

	t.Run("killed servers come back with their addresses and data", func(t *testing.T) {
		for _, server := range servers(s) {
			server.Kill()
			require.Error(t, server.probe(ctx))
			began := time.Now()
			require.NoError(t, server.Restart(ctx))
			t.Logf("%s restarted in %s", server.program.name, time.Since(began))
		}
		assert.Equal(t, "kept 🎰", queryText(t, db, "SELECT text FROM note"))
		assert.NoError(t, findWorkflow())
	})

	require.NoError(t, s.Stop())
	s = startStack(t, o)

	t.Run("data survives a stop", func(t *testing.T) {
		assert.Equal(t, "kept 🎰", queryText(t, openDatabase(t, s.MySQL), "SELECT text FROM note"))
		assert.NoError(t, findWorkflow())
	})

	t.Run("a wiped Temporal forgets its workflows", func(t *testing.T) {
		require.ErrorContains(t, s.Temporal.Wipe(), "still running")
		require.NoError(t, s.Temporal.Stop())
		require.NoError(t, s.Temporal.Wipe())
		require.NoError(t, s.Temporal.Restart(ctx))
		assert.Error(t, findWorkflow())
	})
}

func TestFailedStartExplainsItselfAndFreesEverything(t *testing.T) {
	t.Setenv("SLOTD_CENTRIFUGO_BIN", script(t, "echo out of cheese; exit 3"))
	o := testOptions(t)

	_, err := Start(t.Context(), o)

	require.ErrorContains(t, err, "start Centrifugo")
	assert.ErrorContains(t, err, "out of cheese")
	assertFoldersFree(t, o.Dir)
}

func TestCancelledStartFreesEverything(t *testing.T) {
	t.Setenv("SLOTD_CENTRIFUGO_BIN", script(t, "touch started; exec sleep 600"))
	o := testOptions(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		for ctx.Err() == nil && !exists(filepath.Join(o.Dir, "centrifugo", "started")) {
			time.Sleep(probeInterval)
		}
		cancel()
	}()

	_, err := Start(ctx, o)

	require.ErrorIs(t, err, context.Canceled)
	assertFoldersFree(t, o.Dir)
}

func servers(s *Stack) []*server {
	return []*server{&s.MySQL.server, &s.Redis.server, &s.Temporal.server, &s.Centrifugo.server}
}

func assertNoSecret(t *testing.T, s *Stack, text string) {
	t.Helper()
	for _, secret := range []string{s.MySQL.password, s.Redis.options.Password, s.Centrifugo.APIKey, proxySecret} {
		assert.NotContains(t, text, secret)
	}
}

// assertFoldersFree shows that no server runs, since each holds its folder until it has stopped.
func assertFoldersFree(t *testing.T, dir string) {
	t.Helper()
	for _, name := range []string{".", "mysql", "redis", "temporal", "centrifugo"} {
		lock, err := lockDir(filepath.Join(dir, name))
		require.NoError(t, err)
		require.NoError(t, lock.Unlock())
	}
}

// script writes a shell script that stands in for a program.
func script(t *testing.T, body string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "script")
	require.NoError(t, os.WriteFile(file, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return file
}
