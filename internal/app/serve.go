package app

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"
)

const (
	roleLobby  = "lobby"
	roleGame   = "game"
	roleAdmin  = "admin"
	roleWorker = "worker"
)

// gcPercent trades some memory for CPU. The live heap is small, so Go's default would collect many times a second.
const gcPercent = 200

// AllRoles is what a process can serve.
var AllRoles = []string{roleLobby, roleGame, roleAdmin, roleWorker}

// Run serves the roles, or with none all of them, by the settings in the environment, until ctx ends.
func Run(ctx context.Context, roles []string, logs io.Writer) error {
	if len(roles) == 0 {
		roles = AllRoles
	}
	s, err := ReadSettings()
	if err != nil {
		return err
	}
	p, err := Open(ctx, s, NewLogger(logs, s.LogLevel))
	if err != nil {
		return err
	}
	defer p.Close()
	l, err := listenFor(ctx, s, roles)
	if err != nil {
		return err
	}
	return p.Serve(ctx, roles, l)
}

// Listeners holds those that the roles need. Every process has the admin one, for its health and metrics.
type Listeners struct {
	Public, Proxy, Admin net.Listener
}

func listenFor(ctx context.Context, s Settings, roles []string) (l Listeners, err error) {
	if slices.Contains(roles, roleLobby) {
		if l.Public, err = Listen(ctx, "SLOTD_PUBLIC_ADDR", s.PublicAddr); err != nil {
			return l, err
		}
	}
	if slices.Contains(roles, roleLobby) || slices.Contains(roles, roleGame) {
		if l.Proxy, err = Listen(ctx, "SLOTD_PROXY_ADDR", s.ProxyAddr); err != nil {
			return l, err
		}
	}
	l.Admin, err = Listen(ctx, "SLOTD_ADMIN_ADDR", s.AdminAddr)
	return l, err
}

// Serve runs the roles until ctx ends. The worker stops last, since a connect under way may be waiting for it.
func (p *Platform) Serve(ctx context.Context, roles []string, l Listeners) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if slices.Contains(roles, roleWorker) {
		defer inBackground(ctx, p.workers().Run)()
	}
	h := p.Handlers(roles)

	servers, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, h.health.Drain)
	start := func(name string, listener net.Listener, router http.Handler) {
		if listener != nil {
			p.Log.Info("listening", zap.String("listener", name), zap.Stringer("address", listener.Addr()))
			servers.Go(func() error { return ServeListener(ctx, listener, router, p.Log) })
		}
	}
	start("public", l.Public, h.Public)
	start("proxy", l.Proxy, h.Proxy)
	start("admin", l.Admin, h.Admin)
	v := Version()
	p.Log.Info("serving", zap.String("roles", strings.Join(roles, " ")),
		zap.String("release", v.Release), zap.String("commit", v.Commit), zap.Bool("dirty", v.Dirty), zap.Int64("schema", v.Schema))
	defer p.Log.Info("stopping")
	return servers.Wait()
}

// inBackground starts run, which goes on past ctx until stop is called. stop waits for it.
func inBackground(ctx context.Context, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		run(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}
