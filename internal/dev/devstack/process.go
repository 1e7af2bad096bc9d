package devstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	probeInterval = 25 * time.Millisecond
	probeTimeout  = 2 * time.Second
	stopGrace     = 30 * time.Second
	logTailBytes  = 4 << 10
)

// Command describes a child process.
type Command struct {
	Name    string   // what errors call it
	Path    string   // the program
	Args    []string // without the program's own name
	Env     []string // the whole environment; nil inherits ours
	Dir     string   // the working folder; empty inherits ours
	LogFile string   // standard output and error are appended here
}

// Process is a running child. It has a process group of its own, so that
// Ctrl-C reaches only the parent, which then stops its children in order.
// On Linux it is killed if the parent dies.
type Process struct {
	command  Command
	pid      int
	logStart int64       // where this run's output begins
	killed   atomic.Bool // its end is no failure, since we caused it
	done     chan struct{}
	exit     error // set before done is closed
}

// StartProcess starts c and returns at once.
func StartProcess(c Command) (*Process, error) {
	log, err := os.OpenFile(c.LogFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the log of %s: %w", c.Name, err)
	}
	defer log.Close()
	logStart, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, fmt.Errorf("open the log of %s: %w", c.Name, err)
	}

	cmd := exec.Command(c.Path, c.Args...)
	cmd.Env, cmd.Dir = c.Env, c.Dir
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = childAttributes()

	p := &Process{command: c, logStart: logStart, done: make(chan struct{})}
	started := make(chan error)
	go p.run(cmd, started)
	if err := <-started; err != nil {
		return nil, fmt.Errorf("run %s: %w", c.Name, err)
	}
	return p, nil
}

func (p *Process) run(cmd *exec.Cmd, started chan<- error) {
	// Linux kills the child when the thread that forked it ends, not the
	// process, so that thread is kept for as long as the child lives.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	if err := cmd.Start(); err != nil {
		started <- err
		return
	}
	p.pid = cmd.Process.Pid
	started <- nil
	p.exit = cmd.Wait()
	close(p.done)
}

// PID returns the process's id, which is also that of its group.
func (p *Process) PID() int { return p.pid }

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// WaitReady calls probe until it succeeds. It fails, quoting the end of the
// log, if the process or ctx ends first.
func (p *Process) WaitReady(ctx context.Context, probe func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, probeTimeout)
		err := probe(attempt)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case <-p.done:
			return p.failure(errors.Join(errors.New("exited before it was ready"), p.exit))
		case <-ctx.Done():
			return p.failure(fmt.Errorf("not ready: %w; last answer: %w", ctx.Err(), err))
		case <-time.After(probeInterval):
		}
	}
}

// Wait waits for the process to end by itself, and fails unless it exits with
// status 0. If ctx ends first, the process is killed.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-p.done:
		if p.exit != nil {
			return p.failure(p.exit)
		}
		return nil
	case <-ctx.Done():
		p.Kill()
		return fmt.Errorf("wait for %s: %w", p.command.Name, ctx.Err())
	}
}

// Stop sends SIGTERM and waits, killing a process that takes over 30 seconds.
// It reports that, and also a process that had crashed. After Kill it returns nil.
func (p *Process) Stop() error {
	p.Signal(syscall.SIGTERM)
	select {
	case <-p.done:
	case <-time.After(stopGrace):
		p.Kill()
		return p.failure(fmt.Errorf("killed, having ignored SIGTERM for %s", stopGrace))
	}
	if p.exit == nil || p.killed.Load() || endedBy(p.exit, syscall.SIGTERM) {
		return nil
	}
	return p.failure(p.exit)
}

// Kill sends SIGKILL and waits for the process to end.
func (p *Process) Kill() {
	p.killed.Store(true)
	p.Signal(syscall.SIGKILL)
	<-p.done
}

// Signal signals the process and its children, unless it has ended.
func (p *Process) Signal(sig syscall.Signal) {
	if p.running() {
		// This fails only if the process ended a moment ago.
		_ = syscall.Kill(-p.pid, sig)
	}
}

// LogTail returns the last few kilobytes that this run of the process wrote.
func (p *Process) LogTail() string {
	log, err := os.Open(p.command.LogFile)
	if err != nil {
		return err.Error()
	}
	defer log.Close()
	end, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return err.Error()
	}
	tail := make([]byte, logTailBytes)
	n, _ := log.ReadAt(tail, max(p.logStart, end-logTailBytes)) // a short read is expected
	return strings.TrimSpace(string(tail[:n]))
}

func (p *Process) running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

func (p *Process) failure(cause error) error {
	return fmt.Errorf("%s: %w\nthe end of %s:\n%s", p.command.Name, cause, p.command.LogFile, p.LogTail())
}

func endedBy(exit error, sig syscall.Signal) bool {
	failed, ok := errors.AsType[*exec.ExitError](exit)
	if !ok {
		return false
	}
	status, ok := failed.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() == sig
}
