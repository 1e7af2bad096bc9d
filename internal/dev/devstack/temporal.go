package devstack

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

// Temporal is Temporal's development server, with its Web UI and the namespace
// "default".
type Temporal struct {
	server
	Addr  string // host:port of the gRPC frontend
	UIURL string
	CLI   string // path of the temporal binary
}

// StartTemporal starts Temporal on the data in o.Dir, or on new data if there is none.
func StartTemporal(ctx context.Context, o Options) (*Temporal, error) {
	t := &Temporal{}
	err := t.start(ctx, o, recipe{
		program:    temporalProgram,
		usualPorts: []int{7233, 8233},
		prepare:    t.configure,
		probe:      t.describeNamespace,
	})
	if err != nil {
		return nil, err
	}
	t.Addr, t.UIURL, t.CLI = t.frontend().addr(), "http://"+t.ui().addr(), t.binary
	return t, nil
}

// CreateNamespace adds a namespace.
func (t *Temporal) CreateNamespace(ctx context.Context, name string) error {
	create := exec.CommandContext(ctx, t.CLI, "operator", "namespace", "create", "--namespace", name, "--address", t.Addr, "--disable-config-file")
	create.Env = systemEnv()
	if out, err := create.CombinedOutput(); err != nil {
		return fmt.Errorf("create namespace %s: %w: %s", name, err, out)
	}
	return nil
}

// Wipe deletes every workflow and its history. Stop or Kill the server first.
func (t *Temporal) Wipe() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.process.running() {
		return errors.New("wipe Temporal: it is still running")
	}
	if err := os.RemoveAll(t.dataDir()); err != nil {
		return fmt.Errorf("wipe Temporal: %w", err)
	}
	return nil
}

func (t *Temporal) frontend() *port { return t.ports[0] }
func (t *Temporal) ui() *port       { return t.ports[1] }
func (t *Temporal) dataDir() string { return filepath.Join(t.dir, "data") }

func (t *Temporal) configure(context.Context) (args, env []string, err error) {
	if err := os.MkdirAll(t.dataDir(), 0o700); err != nil {
		return nil, nil, err
	}
	return []string{
		"server", "start-dev",
		"--disable-config-file", "--disable-config-env",
		"--ip", loopback,
		"--port", t.frontend().String(),
		"--ui-port", t.ui().String(),
		// Relative, because it becomes part of a URL, where ? and # would cut it short.
		"--db-filename", "data/temporal.db",
		// These three make a short workflow about four times faster.
		"--sqlite-pragma", "journal_mode=WAL",
		"--sqlite-pragma", "synchronous=NORMAL",
		"--dynamic-config-value", "history.transferProcessorMaxPollRPS=1000",
		"--dynamic-config-value", "matching.enableFairness=true",
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false",
	}, []string{"TEMPORAL_VERSION_CHECK_DISABLED=1"}, nil
}

// describeNamespace asks through the Web UI, so one answer vouches for both.
func (t *Temporal) describeNamespace(ctx context.Context) error {
	// Asked before the frontend listens, the UI would back off for a second.
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", t.frontend().addr())
	if err != nil {
		return err
	}
	defer conn.Close()

	url := "http://" + t.ui().addr() + "/api/v1/namespaces/default"
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return err
	}
	return probeHTTP(req)
}
