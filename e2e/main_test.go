package e2e

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/restore"
)

var (
	// binary is slotd, and raceBinary the same with the race detector, which takes five times the CPU.
	binary, raceBinary string
	// shared serves every test that breaks nothing but its own merchant. Each role is a process of its own.
	shared *world
)

func TestMain(m *testing.M) {
	// These tests mostly wait for timers, so more of them run at once than there are cores.
	err := flag.Set("test.parallel", "8")
	if err == nil {
		err = runTests(m)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) (err error) {
	dir, err := os.MkdirTemp("", "slotd-e2e")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	binary, raceBinary = filepath.Join(dir, "slotd"), filepath.Join(dir, "slotd-race")
	var building errgroup.Group
	building.Go(func() error { return build("-o", binary) })
	building.Go(func() error { return build("-race", "-o", raceBinary) })
	if err := building.Wait(); err != nil {
		return err
	}
	// Otherwise every short command sleeps for a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		return err
	}
	shared, err = startWorld(cluster.Options{
		Dir: filepath.Join(dir, "shared"), NodeBinary: raceBinary, Nodes: [][]string{{"lobby", "admin"}, {"game"}, {"worker"}},
		SlowPings: true, // A page answers none while axe-core holds its thread.
		Prepare:   func(r *cluster.Cluster) error { return r.MySQL.StopFlushing(context.Background()) },
	})
	if err != nil {
		return err
	}
	if err := shared.useLongIDs(); err != nil {
		return errors.Join(err, shared.stop())
	}
	if m.Run() != 0 { // The binary exits with this result.
		fmt.Fprint(os.Stderr, shared.logTails())
	}
	return errors.Join(shared.stop(), apitest.CheckEveryOperationWasServed())
}

func build(flags ...string) error {
	args := slices.Concat([]string{"build", "-ldflags=-w"}, flags, []string{"../cmd/slotd"})
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("build slotd: %w\n%s", err, out)
	}
	return nil
}

// world is a cluster that is checked when it stops.
type world struct {
	*cluster.Cluster
	// sdk is for the many looks at a workflow, each of which would cost the command line tool a tenth of a second.
	sdk      client.Client
	provider *testbed.Provider
}

func startWorld(o cluster.Options) (*world, error) {
	o.Binary, o.Progress = binary, os.Stderr
	if o.Settings == nil {
		o.Settings = map[string]string{"SLOTD_COMMANDS_PER_SECOND": "5000", "SLOTD_UPLOAD_ROUNDS": "20000"}
	}
	// No test here has a round that takes long to commit at the end of a tournament.
	o.Settings = maps.Clone(o.Settings)
	o.Settings["SLOTD_COMMIT_MARGIN"] = "3s"
	provider := testbed.NewProvider()
	withSports(o.Settings, provider)
	o.Prepare = underGrants(o.Prepare)
	r, err := cluster.Start(context.Background(), o)
	if err != nil {
		return nil, err
	}
	sdk, err := client.NewLazyClient(client.Options{HostPort: r.Temporal.Addr, Namespace: r.Namespace, Logger: slog.New(slog.DiscardHandler)})
	return &world{r, sdk, provider}, err
}

// useLongIDs gives it those of a platform that was restored in its tenth year, so that they are seen to fit every screen and message.
func (w *world) useLongIDs() error {
	const floor = 30_000_000_000_000
	_, err := w.DB.ExecContext(context.Background(), `UPDATE deployment SET next_round_id = ?`, floor)
	return errors.Join(err, restore.MoveCounters(context.Background(), w.DB, floor))
}

// newWorld makes the test parallel, and gives it its own slotd, Redis and Centrifugo to break.
func newWorld(t *testing.T, o cluster.Options) *world {
	o.Host = shared.Stack
	return newWorldApart(t, o)
}

// newWorldApart also gives it its own MySQL and Temporal.
func newWorldApart(t *testing.T, o cluster.Options) *world {
	t.Parallel()
	return ownWorld(t, o)
}

func ownWorld(t *testing.T, o cluster.Options) *world {
	o.Dir = t.TempDir()
	if o.Nodes == nil {
		o.Nodes = [][]string{{"lobby", "game", "worker", "admin"}}
	}
	w, err := startWorld(o)
	require.NoError(t, err)
	t.Cleanup(func() {
		if !assert.NoError(t, w.stop()) || t.Failed() {
			t.Log(w.logTails())
		}
	})
	return w
}

// stop fails if the books are not whole, or a log shows a race or a secret.
func (w *world) stop() error {
	report, err := w.Run(context.Background(), "audit")
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, report)
	}
	w.sdk.Close()
	err = errors.Join(err, w.Stop())
	w.provider.Close()
	for _, file := range w.logFiles() {
		log, readErr := os.ReadFile(file)
		err = errors.Join(err, readErr, w.checkForSecrets(file, log))
		if at := bytes.Index(log, []byte("DATA RACE")); at >= 0 {
			err = errors.Join(err, fmt.Errorf("%s: %.6000s", file, log[at:]))
		}
	}
	return err
}

// logFiles lists the log of every process: slotd's, and the servers'.
func (w *world) logFiles() []string {
	files := []string{w.MySQL.LogFile(), w.Redis.LogFile(), w.Temporal.LogFile(), w.Centrifugo.LogFile()}
	if w.SecondHub != nil {
		files = append(files, w.SecondHub.LogFile())
	}
	for _, node := range w.Nodes {
		files = append(files, node.LogFile())
	}
	return files
}

func (w *world) checkForSecrets(place string, text []byte) error {
	mysqlLogin, _, _ := strings.Cut(w.Settings["SLOTD_MYSQL_DSN"], "@")
	_, mysqlPassword, _ := strings.Cut(mysqlLogin, ":")
	redisLogin, _, _ := strings.Cut(strings.TrimPrefix(w.Redis.URL, "redis://:"), "@")
	for name, secret := range map[string]string{
		"the token secret":     w.Settings["SLOTD_TOKEN_SECRET"],
		"the secrets key":      w.Settings["SLOTD_SECRETS_KEY"],
		"the proxy secret":     w.Settings["SLOTD_PROXY_SECRET"],
		"Centrifugo's API key": w.Centrifugo.APIKey,
		"MySQL's password":     mysqlPassword,
		"Redis's password":     redisLogin,
		"a merchant's secret":  "whsec_",
		"a token":              "eyJhbGciOi",
	} {
		if bytes.Contains(text, []byte(secret)) {
			return fmt.Errorf("%s holds %s", place, name)
		}
	}
	return nil
}

func (w *world) logTails() string {
	var tails strings.Builder
	for _, node := range w.Nodes {
		log, _ := os.ReadFile(node.LogFile())
		fmt.Fprintf(&tails, "--- %s\n%s", node.Name, log[max(0, len(log)-4000):])
	}
	return tails.String()
}
