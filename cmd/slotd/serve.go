package main

import (
	"context"
	"io"
	"net"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/slotd/slotd/api"
)

const (
	roleLobby  = "lobby"
	roleGame   = "game"
	roleAdmin  = "admin"
	roleWorker = "worker"
)

// gcPercent trades some memory for CPU. The live heap is small, so Go's default would collect many times a second.
const gcPercent = 200

var allRoles = []string{roleLobby, roleGame, roleAdmin, roleWorker}

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "serve [lobby] [game] [admin] [worker]",
		Short:     "Run the given roles, or all of them, against servers that exist",
		ValidArgs: allRoles,
		Args:      cobra.OnlyValidArgs,
		RunE: action(func(ctx context.Context, _, logs io.Writer, roles []string) error {
			if len(roles) == 0 {
				roles = allRoles
			}
			s, err := readSettings()
			if err != nil {
				return err
			}
			p, err := openPlatform(ctx, s, newLogger(logs, s.LogLevel))
			if err != nil {
				return err
			}
			defer p.close()
			l, err := listenFor(ctx, s, roles)
			if err != nil {
				return err
			}
			return p.serve(ctx, roles, l)
		}),
	}
}

// listeners holds those that the roles need. Every process has the admin one, for its health and metrics.
type listeners struct {
	public, proxy, admin net.Listener
}

func listenFor(ctx context.Context, s settings, roles []string) (l listeners, err error) {
	if slices.Contains(roles, roleLobby) {
		if l.public, err = listen(ctx, "SLOTD_PUBLIC_ADDR", s.PublicAddr); err != nil {
			return l, err
		}
	}
	if slices.Contains(roles, roleLobby) || slices.Contains(roles, roleGame) {
		if l.proxy, err = listen(ctx, "SLOTD_PROXY_ADDR", s.ProxyAddr); err != nil {
			return l, err
		}
	}
	l.admin, err = listen(ctx, "SLOTD_ADMIN_ADDR", s.AdminAddr)
	return l, err
}

// serve runs the roles until ctx ends. The worker stops last, since a connect under way may be waiting for it.
func (p *platform) serve(ctx context.Context, roles []string, l listeners) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	public, proxy, admin := api.NewRouter(p.log), api.NewRouter(p.log), api.NewRouter(p.log)
	centrifugoOnly := api.ProxyRoutes(proxy, p.settings.ProxySecret)
	health := p.health()
	collectors := []prometheus.Collector{health}
	if slices.Contains(roles, roleLobby) {
		lobby := p.lobby()
		lobby.Mount(public, centrifugoOnly)
		collectors = append(collectors, lobby)
	}
	if slices.Contains(roles, roleGame) {
		p.game().Mount(centrifugoOnly)
	}
	if slices.Contains(roles, roleWorker) {
		defer inBackground(ctx, p.workers().Run)()
	}
	if slices.Contains(roles, roleAdmin) {
		backOffice := p.admin()
		backOffice.Mount(admin)
		collectors = append(collectors, backOffice)
	}
	api.MountMetrics(admin, collectors...)
	if p.settings.Pprof {
		api.MountProfiles(admin)
	}

	servers, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, health.Drain)
	start := func(name string, listener net.Listener, router *gin.Engine) {
		if listener != nil {
			health.Mount(router)
			p.log.Info("listening", zap.String("listener", name), zap.Stringer("address", listener.Addr()))
			servers.Go(func() error { return serveHTTP(ctx, listener, router, p.log) })
		}
	}
	start("public", l.public, public)
	start("proxy", l.proxy, proxy)
	start("admin", l.admin, admin)
	p.log.Info("serving", zap.String("roles", strings.Join(roles, " ")))
	defer p.log.Info("stopping")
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
