package e2e

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// slotd runs a command to its end.
func slotd(t *testing.T, environment []string, args ...string) (exit int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	command := exec.CommandContext(t.Context(), binary, args...)
	command.Env, command.Stdout, command.Stderr = environment, &out, &errs
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

func TestCommandsExplainThemselvesAndExitByTheRules(t *testing.T) {
	t.Parallel()
	broken := t.TempDir()
	files := testbed.Blank.Files(t, "broken")
	require.NoError(t, os.WriteFile(filepath.Join(broken, "paytable.json"), files.Paytable, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(broken, "strips.json"), bytes.Replace(files.Strips, []byte(`"C"`), []byte(`"Z"`), 1), 0o600))

	for _, test := range []struct {
		setting, args string
		exit          int
		says          string
	}{
		{"", "--help", 0, "Available Commands"},
		{"", "game add --help", 0, "--bets"},
		{"", "nonsense", 2, "unknown command"},
		{"", "game", 2, "a command is missing"},
		{"", "serve kitchen", 2, "kitchen"},
		{"", "audit --nope", 2, "unknown flag"},
		{"", "bench --players 0", 2, "--players"},
		{"", "bench --pace -1s", 2, "--pace"},
		{"", "bench suite --only fastest", 2, "--only"},
		{"", "merchant add --name x", 2, "wallet-url"},
		{"", "merchant add --name x --wallet-url http://wallet.example/x", 1, "HTTPS"},
		{"", "merchant check --player ann --wallet-url http://127.0.0.1:0", 2, "needs --currency"},
		{"", "currency add CHF", 2, "plays-as"},
		{"", "currency add CHF --plays-as 1,5", 1, "without signs or separators"},
		{"", "currency add GOLD --plays-as 1", 1, "its decimals must be stated"},
		{"", "game add " + broken, 1, `strips.json`},
		{"", "game add " + filepath.Join(broken, "absent"), 1, "paytable.json"},
		{"", "migrate", 0, "up to date"},
		{"SLOTD_MYSQL_DSN=", "audit", 1, "SLOTD_MYSQL_DSN is not set"},
		{"SLOTD_CURRENCY=EUR", "migrate", 1, "this database's money is in USD"},
		{"SLOTD_TOKEN_SECRET=", "serve", 1, "SLOTD_TOKEN_SECRET is not set"},
		{"SLOTD_PROXY_SECRET=hunter2", "serve", 1, "SLOTD_PROXY_SECRET is weak"},
		{"SLOTD_CASHOUT_GRACE=soon", "serve", 1, "SLOTD_CASHOUT_GRACE"},
	} {
		environment := cluster.Environment(shared.Settings)
		if test.setting != "" {
			environment = append(environment, test.setting)
		}
		exit, stdout, stderr := slotd(t, environment, strings.Fields(test.args)...)
		assert.Equal(t, test.exit, exit, "%s: %s", test.args, stderr)
		assert.Contains(t, stdout+stderr, test.says, test.args)
	}
}

func TestCommandsRefuseASchemaThatIsNotTheirs(t *testing.T) {
	t.Parallel()
	dsn, err := shared.MySQL.CreateDatabase(t.Context(), uniqueName("future"))
	require.NoError(t, err)
	environment := cluster.Environment(shared.Settings, map[string]string{"SLOTD_MYSQL_DSN": dsn})
	expect := func(command string, wantExit int, says string) {
		t.Helper()
		exit, _, stderr := slotd(t, environment, command)
		assert.Equal(t, wantExit, exit, stderr)
		assert.Contains(t, stderr, says)
	}

	expect("serve", 1, "run `slotd migrate`")
	expect("migrate", 0, "fortune_ox")
	database := testbed.Open(t, dsn)
	testbed.Exec(t, database, `UPDATE jackpot_pool SET amount = amount + 1 WHERE game_id = 'fortune_ox'`)
	expect("audit", 1, "found 1 violations")

	testbed.Exec(t, database, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, TRUE)`)
	for _, command := range []string{"serve", "migrate", "audit"} {
		expect(command, 1, "newer than this binary")
	}
}

func TestServeReportsItsHealthAndFinishesItsWorkBeforeStopping(t *testing.T) {
	w := newWorldApart(t, cluster.Options{})
	c, node := w.casino(t), w.Nodes[0]
	get := func(listener, path string) (int, string) {
		return fetch(t, http.MethodGet, "http://"+node.Address(listener)+path, http.Header{}, "")
	}
	for _, listener := range []string{"public", "proxy", "admin"} {
		status, _ := get(listener, "/healthz")
		assert.Equal(t, http.StatusOK, status)
	}
	eventually(t, "every server is up", func() bool {
		status, answer := get("admin", "/readyz")
		return status == http.StatusOK && strings.Count(answer, "true") == 5
	})

	// SIGTERM arrives while the merchant is being debited.
	p, stopped := c.player("ann", 1000), make(chan error, 1)
	admin := "http://" + node.Address("admin") + "/healthz"
	c.SetFault(cluster.Once(merchant.Debit, func(call cluster.Call) {
		go func() { stopped <- node.Stop() }()
		for answers(admin) {
			continue
		}
		cluster.Honest(call)
	}))
	p.join("fortune_ox")
	require.NoError(t, receive(t, "the exit", stopped))
	assert.Equal(t, "101:1000", p.entries())

	require.NoError(t, node.Start(t.Context()))
	w.MySQL.Kill()
	eventually(t, "it is not ready", func() bool {
		status, answer := get("admin", "/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(answer, `"mysql":false`)
	})
	status, _ := get("admin", "/healthz")
	assert.Equal(t, http.StatusOK, status)
	require.NoError(t, w.MySQL.Restart(t.Context()))
}

func answers(url string) bool {
	response, err := http.Get(url)
	return err == nil && response.Body.Close() == nil
}
