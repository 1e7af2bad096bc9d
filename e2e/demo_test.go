package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bench"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/sandbox"
)

// startDemo returns once the demo is ready, with its settings as a shell reads them.
func startDemo(t *testing.T, dir string) (demo *devstack.Process, settings map[string]string) {
	t.Helper()
	demo, err := devstack.StartProcess(devstack.Command{
		Name: "demo", Path: binary, Args: []string{"demo", "--dir", dir},
		Env: cluster.Environment(), Dir: t.TempDir(), LogFile: filepath.Join(t.TempDir(), "out"),
	})
	require.NoError(t, err)
	t.Cleanup(demo.Kill)
	var sourced []byte
	require.NoError(t, demo.WaitReady(t.Context(), func(context.Context) (err error) {
		sourced, err = exec.Command("env", "-i", "sh", "-ec", `set -a; . "$0"; env`, filepath.Join(dir, "env")).Output()
		return err
	}))
	settings = map[string]string{}
	for line := range strings.Lines(string(sourced)) {
		if name, value, _ := strings.Cut(strings.TrimSpace(line), "="); strings.HasPrefix(name, "SLOTD_") {
			settings[name] = value
		}
	}
	return demo, settings
}

func childrenOf(t *testing.T, parent int) (children []int) {
	out, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		var pid, ppid int
		if _, err := fmt.Sscan(line, &pid, &ppid); err == nil && ppid == parent {
			children = append(children, pid)
		}
	}
	return children
}

func TestDemoRunsABenchmarkCleanlyKeepsItsDataAndRestartsItsServers(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my demo")
	demo, settings := startDemo(t, dir)
	var ui []string
	eventually(t, "it says where things are", func() bool {
		ui = regexp.MustCompile(`Temporal UI +(\S+)`).FindStringSubmatch(demo.LogTail())
		return ui != nil
	})
	assert.Contains(t, demo.LogTail(), settings["SLOTD_SANDBOX_URL"])
	assert.True(t, answers(ui[1]))
	requirePagesComeFromTheBinary(t, settings)

	exit, stdout, stderr := slotd(t, cluster.Environment(settings), "bench", "--players", "5", "--for", "2s", "--leave-over", "1s", "--json")
	require.Zero(t, exit, stderr)
	var report bench.Report
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Positive(t, report.RoundsPerSecond)
	assert.Equal(t, []int{0, 5, 5}, []int{report.Errors, report.CashedOut, report.Balanced})
	assert.GreaterOrEqual(t, report.CashoutMinMs, 3000.0)

	exit, stdout, stderr = slotd(t, cluster.Environment(settings), "audit", "--json")
	assert.Zero(t, exit, stderr)
	assert.Contains(t, stdout, `"violations": []`)
	_, err := sandbox.Client{URL: settings["SLOTD_SANDBOX_URL"]}.TopUp(t.Context(), "ann", 1234)
	require.NoError(t, err)

	demo.Signal(syscall.SIGINT)
	require.NoError(t, demo.Wait(t.Context()))
	assert.NotContains(t, demo.LogTail(), "died")
	assert.NoFileExists(t, filepath.Join(dir, "env"))
	log, err := os.ReadFile(filepath.Join(dir, "slotd.log"))
	require.NoError(t, err)
	assert.NotContains(t, string(log), `"level":"error"`)

	// Starting again would fail if any server were still holding its folder.
	demo, again := startDemo(t, dir)
	account, err := sandbox.Client{URL: again["SLOTD_SANDBOX_URL"]}.Account(t.Context(), "ann")
	require.NoError(t, err)
	assert.EqualValues(t, 1234, account.Balance)
	assert.NotEqual(t, settings["SLOTD_PROXY_SECRET"], again["SLOTD_PROXY_SECRET"])

	for _, pid := range childrenOf(t, demo.PID()) {
		require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	}
	for _, server := range []string{"MySQL", "Redis", "Temporal", "Centrifugo"} {
		eventually(t, server+" is back", func() bool { return strings.Contains(demo.LogTail(), server+" is running again.") })
		assert.Contains(t, demo.LogTail(), server+" died (signal: killed)")
	}
	eventually(t, "a player gets in with the money from before", func() bool {
		launch, err := sandbox.Client{URL: again["SLOTD_SANDBOX_URL"]}.Launch(t.Context(), "ann", "fortune_ox")
		if err != nil {
			return false
		}
		conn, err := bot.Dial(t.Context(), again["SLOTD_WS_URL"], launch.Token)
		if err != nil {
			return false
		}
		defer conn.Close()
		reply, err := conn.Recover(t.Context())
		return err == nil && reply.Balance == 1234
	})
	require.NoError(t, demo.Stop())
}
