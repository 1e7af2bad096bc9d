package api

import (
	"context"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// MountMetrics adds /metrics, with the process's own metrics and those of the collectors.
func MountMetrics(router gin.IRoutes, collectors ...prometheus.Collector) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors...)
	router.GET("/metrics", gin.WrapH(promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, registry}, promhttp.HandlerOpts{})))
}

// Gauge is a metric whose values are read when it is scraped.
type Gauge struct{ desc *prometheus.Desc }

// NewGauge describes a Gauge.
func NewGauge(name, help string, labels ...string) Gauge {
	return Gauge{prometheus.NewDesc(name, help, labels, nil)}
}

// At returns one value of the gauge.
func (g Gauge) At(value float64, labels ...string) prometheus.Metric {
	return prometheus.MustNewConstMetric(g.desc, prometheus.GaugeValue, value, labels...)
}

// Is returns a value of 1 or 0.
func (g Gauge) Is(set bool, labels ...string) prometheus.Metric {
	if set {
		return g.At(1, labels...)
	}
	return g.At(0, labels...)
}

var serverUp = NewGauge("slotd_server_up", "Whether this process can reach a server.", "server")

// Describe implements prometheus.Collector.
func (*Health) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (h *Health) Collect(out chan<- prometheus.Metric) {
	for name, up := range h.report(context.Background()).Up {
		out <- serverUp.Is(up, name)
	}
}
