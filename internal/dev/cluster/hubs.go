package cluster

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/slotd/slotd/internal/dev/devstack"
)

func (r *Cluster) startSecondHub(ctx context.Context) (err error) {
	r.SecondHub, err = r.Centrifugo.StartPeer(ctx, devstack.Options{Dir: filepath.Join(r.options.Dir, "second"), Progress: r.options.Progress})
	if err != nil {
		return err
	}
	r.onStop(r.SecondHub.Stop)
	r.Settings["SLOTD_CENTRIFUGO_URL"], err = r.serve(hubBalancer(r.Centrifugo, r.SecondHub))
	return err
}

// hubBalancer sends each API call to the next Centrifugo node that takes a connection.
func hubBalancer(hubs ...*devstack.Centrifugo) http.Handler {
	var turn atomic.Int64
	dial := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		first := int(turn.Add(1))
		for i := range hubs {
			addr := strings.TrimPrefix(hubs[(first+i)%len(hubs)].APIURL, "http://")
			if conn, err = new(net.Dialer).DialContext(ctx, network, addr); err == nil {
				break
			}
		}
		return conn, err
	}
	return &httputil.ReverseProxy{
		Transport:    &http.Transport{DialContext: dial, DisableKeepAlives: true},
		Rewrite:      func(p *httputil.ProxyRequest) { p.Out.URL.Scheme, p.Out.URL.Host = "http", p.In.Host },
		ErrorHandler: badGateway,
	}
}
