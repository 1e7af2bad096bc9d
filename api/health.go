package api

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
)

const (
	probeTimeout = time.Second
	// reportLife keeps a flood on the public route from reaching the servers behind it.
	reportLife = 250 * time.Millisecond
)

// Dependency is a server that slotd needs.
type Dependency struct {
	Name  string
	Probe func(context.Context) error
	// Vital says that slotd serves nobody without it.
	Vital bool
}

// Health answers load balancers.
type Health struct {
	Dependencies []Dependency

	draining atomic.Bool

	mu       sync.Mutex
	last     Readiness
	lastTime time.Time
}

// Readiness is the body of /readyz. It says which servers answer, and not why the others do not.
type Readiness struct {
	Ready bool            `json:"ready"`
	Up    map[string]bool `json:"up"`
}

// Mount adds /healthz, which says that the process lives, and /readyz, which says that it can serve.
func (h *Health) Mount(router gin.IRoutes) {
	router.GET("/healthz", func(c *gin.Context) { Reply(c, http.StatusOK, map[string]bool{"alive": true}) })
	router.GET("/readyz", func(c *gin.Context) {
		report := h.report(context.WithoutCancel(c.Request.Context()))
		if report.Ready = report.Ready && !h.draining.Load(); !report.Ready {
			Reply(c, http.StatusServiceUnavailable, report)
			return
		}
		Reply(c, http.StatusOK, report)
	})
}

// Drain makes /readyz fail from now on.
func (h *Health) Drain() { h.draining.Store(true) }

func (h *Health) report(ctx context.Context) Readiness {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.lastTime) > reportLife {
		h.last = h.probe(ctx)
		h.lastTime = time.Now()
	}
	return h.last
}

func (h *Health) probe(ctx context.Context) Readiness {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	up := make([]bool, len(h.Dependencies))
	var probes sync.WaitGroup
	for i, d := range h.Dependencies {
		probes.Go(func() { up[i] = d.Probe(ctx) == nil })
	}
	probes.Wait()

	report := Readiness{Ready: true, Up: map[string]bool{}}
	for i, d := range h.Dependencies {
		report.Up[d.Name] = up[i]
		report.Ready = report.Ready && (up[i] || !d.Vital)
	}
	return report
}
