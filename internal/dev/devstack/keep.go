package devstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// A server that dies again within steadyAfter of its start waits twice as long as the last time.
	steadyAfter       = time.Minute
	firstRestartPause = time.Second
	lastRestartPause  = 30 * time.Second
)

// KeepRunning tells w of each server that dies, and starts it again with the same ports,
// passwords and data. It does so until ctx ends or stop is called, which must come before Stop.
func (s *Stack) KeepRunning(ctx context.Context, w io.Writer) (stop func()) {
	say := func(format string, args ...any) {
		progressMu.Lock()
		defer progressMu.Unlock()
		fmt.Fprintf(w, format+"\n", args...)
	}
	ctx, cancel := context.WithCancel(ctx)
	var keepers sync.WaitGroup
	for _, server := range []*server{&s.MySQL.server, &s.Redis.server, &s.Temporal.server, &s.Centrifugo.server} {
		keepers.Go(func() { server.keepRunning(ctx, say) })
	}
	return func() {
		cancel()
		keepers.Wait()
	}
}

func (s *server) keepRunning(ctx context.Context, say func(format string, args ...any)) {
	var pause time.Duration
	for {
		process, since := s.latest(), time.Now()
		select {
		case <-ctx.Done():
		case <-process.Done():
		}
		if ctx.Err() != nil {
			return
		}
		process.killed.Store(true) // Its end is reported here, so Stop need not.
		if time.Since(since) > steadyAfter {
			pause = 0
		}
		say("%s died (%v). Its log is %s.", s.program.name, cmp.Or(process.exit, errors.New("exit status 0")), process.command.LogFile)
		for running := false; !running; pause = min(max(2*pause, firstRestartPause), lastRestartPause) {
			if pause > 0 {
				say("%s starts again in %s.", s.program.name, pause)
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			err := s.Restart(ctx)
			if running = err == nil; running {
				say("%s is running again.", s.program.name)
			} else if ctx.Err() == nil {
				say("Could not %v", err)
			} else {
				return
			}
		}
	}
}

func (s *server) latest() *Process {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.process
}
