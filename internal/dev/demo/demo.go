// Package demo runs everything on one machine, with a sandbox merchant and an example of each feature.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Run runs the demo until ctx ends. With no dir, it keeps its data in slotd's cache folder.
func Run(ctx context.Context, dir string, out, progress io.Writer) error {
	err := (&demo{out: out, progress: progress}).run(ctx, dir)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil // Interrupted while starting.
	}
	return err
}

type demo struct {
	out, progress io.Writer
	dir           string
	app.Listeners
	sandbox net.Listener
	stack   *devstack.Stack
}

func (d *demo) run(ctx context.Context, dir string) (err error) {
	if d.dir, err = demoDir(dir); err != nil {
		return err
	}
	if err := d.listen(); err != nil {
		return err
	}
	proxySecret := newSecret()
	d.stack, err = devstack.Start(ctx, devstack.Options{
		Dir: d.dir, UsualPorts: true, Progress: d.progress, ProxyURL: httpURL(d.Proxy), ProxySecret: proxySecret,
		Claimed: d.removeEnvFile, // One that is there was left by a crash.
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.stack.Stop()) }()
	defer d.stack.KeepRunning(ctx, d.progress)()
	defer d.removeEnvFile()

	environment, err := d.environment(ctx, proxySecret)
	if err != nil {
		return err
	}
	return d.serve(ctx, environment)
}

func demoDir(dir string) (string, error) {
	if dir == "" {
		cache, err := devstack.CacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(cache, "demo")
	}
	return filepath.Abs(dir)
}

func (d *demo) listen() (err error) {
	for usual, listener := range map[int]*net.Listener{8080: &d.Public, 8081: &d.Proxy, 8082: &d.Admin, 8090: &d.sandbox} {
		if *listener, err = devstack.Listen(usual); err != nil {
			return err
		}
	}
	return nil
}

func (d *demo) serve(ctx context.Context, environment environment) error {
	s, err := environment.settings()
	if err != nil {
		return err
	}
	if err := app.Migrate(ctx, s, d.progress); err != nil {
		return err
	}
	logFile, err := os.OpenFile(filepath.Join(d.dir, "slotd.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = logFile.Close() }()
	p, err := app.Open(ctx, s, app.NewLogger(logFile, s.LogLevel))
	if err != nil {
		return err
	}
	defer p.Close()
	password, err := d.addStaff(ctx, staff.Roster{DB: p.DB})
	if err != nil {
		return err
	}

	examples, err := newExamples(ctx, p)
	if err != nil {
		return fmt.Errorf("set up the example promotions: %w", err)
	}

	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error { examples.keepRunning(ctx); return nil })
	parts.Go(func() error { return p.Serve(ctx, app.AllRoles, d.Listeners) })
	parts.Go(func() error { return serveSandbox(ctx, s, p.Store, catalog.Live, d.sandbox, p.Log) })
	parts.Go(func() error {
		// Not the sandbox's page, which a binary built without the pages never serves.
		if err := awaitOK(ctx, s.PublicURL+"/readyz", s.SandboxURL+"/playground/setup"); err != nil {
			return err
		}
		if err := environment.write(d.envFile()); err != nil {
			return err
		}
		d.announce(s, password)
		return nil
	})
	return parts.Wait()
}

func (d *demo) envFile() string { return filepath.Join(d.dir, "env") }

func (d *demo) removeEnvFile() { _ = os.Remove(d.envFile()) }

func (d *demo) announce(s app.Settings, password string) {
	fmt.Fprintf(d.out, `
slotd is ready. Open the sandbox merchant and press Play.

  Sandbox merchant  %s
  Back office       %s  (log in as %s, with the password %s)
  Temporal UI       %s
  Merchant API      %s
  Data and logs     %s

In another terminal, have bots play and then check the books:

  set -a; . %s; set +a
  %[9]s bench --players 50 --for 20s
  %[9]s audit

Ctrl-C stops everything.
`, s.SandboxURL, s.AdminURL, strings.Join(demoStaff, " or "), password,
		d.stack.Temporal.UIURL, s.PublicURL, d.dir, shellQuote(d.envFile()), shellQuote(os.Args[0]))
}

func httpURL(listener net.Listener) string { return "http://" + listener.Addr().String() }

// awaitOK returns when each URL has answered with status 200.
func awaitOK(ctx context.Context, urls ...string) error {
	for len(urls) > 0 {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, urls[0], http.NoBody)
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err // Our own listener is open, so this is no passing fault.
		}
		_ = response.Body.Close()
		if response.StatusCode == http.StatusOK {
			urls = urls[1:]
		} else {
			time.Sleep(50 * time.Millisecond)
		}
	}
	return nil
}
