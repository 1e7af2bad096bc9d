package metrics

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/slotd/slotd/internal/base/buildinfo"
)

// BuildInfo returns a gauge whose labels describe the binary.
func BuildInfo(info buildinfo.Info) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "slotd_build_info", Help: "Always 1. The labels say which slotd this process is.",
		ConstLabels: prometheus.Labels{
			"release": info.Release, "commit": info.Commit, "dirty": strconv.FormatBool(info.Dirty), "go": info.Go,
			"schema": strconv.FormatInt(info.Schema, 10), "game_format": strconv.Itoa(info.Formats.Game), "fair_format": strconv.Itoa(info.Formats.ProvablyFair),
		},
	}, func() float64 { return 1 })
}
