package app

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/metrics"
)

// Handlers are what the three listeners serve.
type Handlers struct {
	Public, Proxy, Admin http.Handler

	health *api.Health
}

// Handlers mounts the routes of the given roles.
func (p *Platform) Handlers(roles []string) Handlers {
	public, proxy, admin := api.NewRouter(p.Log), api.NewRouter(p.Log), api.NewRouter(p.Log)
	centrifugoOnly := api.ProxyRoutes(proxy, p.Settings.ProxySecret)
	health := p.health()
	collectors := []prometheus.Collector{health, metrics.BuildInfo(Version())}
	if slices.Contains(roles, roleLobby) {
		lobby := p.lobby()
		lobby.Mount(public, centrifugoOnly)
		collectors = append(collectors, lobby)
	}
	if slices.Contains(roles, roleGame) {
		p.game().Mount(centrifugoOnly)
	}
	if slices.Contains(roles, roleAdmin) {
		backOffice := p.admin()
		backOffice.Mount(admin)
		collectors = append(collectors, backOffice)
	}
	api.MountMetrics(admin, collectors...)
	if p.Settings.Pprof {
		api.MountProfiles(admin)
	}
	for _, router := range []*gin.Engine{public, proxy, admin} {
		health.Mount(router)
	}
	return Handlers{public, proxy, admin, health}
}
