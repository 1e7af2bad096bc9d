package cluster

import (
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/dev/devstack"
)

// serve runs a handler on loopback until the cluster stops.
func (r *Cluster) serve(handler http.Handler) (url string, err error) {
	listener, err := devstack.Listen(0)
	if err != nil {
		return "", err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // It ends only when closed.
	r.onStop(server.Close)
	return "http://" + listener.Addr().String(), nil
}

// balancer sends each request to the next live node that has the route. It never sends one twice.
func (r *Cluster) balancer() http.Handler {
	var turn atomic.Int64
	return &httputil.ReverseProxy{
		Transport: &http.Transport{MaxIdleConnsPerHost: 256},
		Rewrite: func(p *httputil.ProxyRequest) {
			if live := r.addressesFor(p.In.URL.Path); len(live) > 0 {
				p.Out.URL.Scheme, p.Out.URL.Host = "http", live[int(turn.Add(1))%len(live)]
			}
		},
		ErrorHandler: badGateway,
	}
}

func (r *Cluster) addressesFor(path string) (live []string) {
	role, listener := "lobby", "public"
	if strings.HasPrefix(path, "/internal/") {
		listener = "proxy"
	}
	if strings.HasSuffix(path, "/publish") {
		role = "game"
	}
	for _, node := range r.Nodes {
		if address := node.Address(listener); address != "" && slices.Contains(node.Roles, role) {
			live = append(live, address)
		}
	}
	return live
}

func badGateway(w http.ResponseWriter, _ *http.Request, _ error) {
	w.WriteHeader(http.StatusBadGateway)
}
