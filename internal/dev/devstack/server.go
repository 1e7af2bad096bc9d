package devstack

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	// Generous, for crash recovery on a machine busy with parallel tests.
	startTimeout = 3 * time.Minute
	bindAttempts = 3
)

// recipe is what differs between the servers.
type recipe struct {
	program    program
	usualPorts []int
	// prepare writes the files that the server needs, and returns its arguments
	// and its own environment variables. It runs before every launch.
	prepare func(context.Context) (args, env []string, err error)
	// probe succeeds once the server answers.
	probe func(context.Context) error
}

// server is the life cycle that the servers share.
type server struct {
	recipe
	binary string
	dir    string
	ports  []*port // one for each of usualPorts

	mu      sync.Mutex
	lock    *flock.Flock // on dir; nil while stopped
	process *Process
}

func (s *server) start(ctx context.Context, o Options, r recipe) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("start %s: %w", r.program.name, errors.Join(err, s.release()))
		}
	}()
	s.recipe = r
	if o.Dir == "" {
		return errNoDir
	}
	if s.dir, err = filepath.Abs(filepath.Join(o.Dir, strings.ToLower(r.program.name))); err != nil {
		return err
	}
	if s.lock, err = lockDir(s.dir); err != nil {
		return err
	}
	if s.binary, err = r.program.find(ctx, o.Progress); err != nil {
		return err
	}
	return retryLostPort(func() error {
		if err := s.choosePorts(o.UsualPorts); err != nil {
			return err
		}
		return s.launch(ctx)
	})
}

// Stop stops the server gracefully, keeping its data. It may be called again.
func (s *server) Stop() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.process.Stop(), s.release())
}

// LogFile holds the output of all of the server's runs.
func (s *server) LogFile() string { return filepath.Join(s.dir, "server.log") }

// PID returns the id of the server's latest process.
func (s *server) PID() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.process.PID()
}

// Kill ends the server as a crash would, with SIGKILL, and waits for that.
// Its ports and folder stay reserved until Stop.
func (s *server) Kill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.process.Kill()
}

// Restart starts the server again with the same ports, passwords and data, and
// returns when it answers. If it is running, it is stopped gracefully first.
func (s *server) Restart(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process.running() {
		if err := s.process.Stop(); err != nil {
			return fmt.Errorf("restart %s: %w", s.program.name, err)
		}
	}
	if err := s.reserve(); err != nil {
		return fmt.Errorf("restart %s: %w", s.program.name, err)
	}
	if err := retryLostPort(func() error { return s.launch(ctx) }); err != nil {
		return fmt.Errorf("restart %s: %w", s.program.name, err)
	}
	return nil
}

func (s *server) launch(ctx context.Context) error {
	args, env, err := s.prepare(ctx)
	if err != nil {
		return err
	}
	process, err := StartProcess(Command{
		Name:    filepath.Base(s.binary),
		Path:    s.binary,
		Args:    args,
		Env:     append(systemEnv(), env...),
		Dir:     s.dir, // not ours, where Centrifugo would load a .env file
		LogFile: s.LogFile(),
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := process.WaitReady(ctx, s.probe); err != nil {
		process.Kill()
		return err
	}
	s.process = process
	return nil
}

func (s *server) choosePorts(tryUsual bool) error {
	s.releasePorts()
	s.ports = nil
	for _, usual := range s.usualPorts {
		if !tryUsual {
			usual = 0
		}
		p, err := claimPort(usual)
		if err != nil {
			return err
		}
		s.ports = append(s.ports, p)
	}
	return nil
}

// reserve takes back what Stop released.
func (s *server) reserve() (err error) {
	for _, p := range s.ports {
		_ = p.hold() // if the port is really gone, the server says so
	}
	if s.lock == nil {
		s.lock, err = lockDir(s.dir)
	}
	return err
}

func (s *server) release() error {
	s.releasePorts()
	if s.lock == nil {
		return nil
	}
	lock := s.lock
	s.lock = nil
	return lock.Unlock()
}

func (s *server) releasePorts() {
	for _, p := range s.ports {
		p.release()
	}
}

// retryLostPort launches again when some other program took a port first.
// Claims bind only this package, and Temporal picks its inner ports by itself.
func retryLostPort(launch func() error) error {
	for attempt := 1; ; attempt++ {
		err := launch()
		if err == nil || attempt == bindAttempts ||
			!strings.Contains(strings.ToLower(err.Error()), "address already in use") {
			return err
		}
	}
}

// systemEnv is all of our environment that a server sees. The rest could
// reconfigure it (CENTRIFUGO_*, TEMPORAL_*, HTTP_PROXY) or hold secrets.
func systemEnv() []string {
	env := []string{} // nil would inherit everything
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// probeHTTP succeeds if req is answered with 200.
func probeHTTP(req *http.Request) error {
	req.Close = true // an idle connection would hold up the server's shutdown
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", req.URL, resp.Status)
	}
	return nil
}
