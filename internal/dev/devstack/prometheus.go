package devstack

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

var prometheusProgram = program{
	name: "Prometheus", binary: "prometheus", setting: "SLOTD_PROMETHEUS_BIN",
	conda: "prometheus=2.34",
}

// Prometheus is for the tests of the alerts and the dashboards. It is no part of a Stack.
type Prometheus struct {
	server
	URL string

	config string
}

// StartPrometheus starts one with the given text as its prometheus.yml.
func StartPrometheus(ctx context.Context, o Options, config string) (*Prometheus, error) {
	p := &Prometheus{config: config}
	if err := p.start(ctx, o, recipe{program: prometheusProgram, usualPorts: []int{9090}, prepare: p.configure, probe: p.ready}); err != nil {
		return nil, err
	}
	p.URL = "http://" + p.ports[0].addr()
	return p, nil
}

func (p *Prometheus) configure(context.Context) (args, env []string, err error) {
	file := filepath.Join(p.dir, "prometheus.yml")
	if err := os.WriteFile(file, []byte(p.config), 0o600); err != nil {
		return nil, nil, fmt.Errorf("write settings: %w", err)
	}
	return []string{"--config.file", file, "--storage.tsdb.path", filepath.Join(p.dir, "data"), "--web.listen-address", p.ports[0].addr()}, nil, nil
}

func (p *Prometheus) ready(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.ports[0].addr()+"/-/ready", nil)
	if err != nil {
		return err
	}
	return probeHTTP(req)
}
