package cluster

import (
	"bytes"
	"context"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/relay"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Address is a further URL of a merchant's wallet, with the same books. It speaks HTTPS, through a relay.
type Address struct {
	*relay.Relay
	URL string
	// Shut has it answer every call with status 503.
	Shut atomic.Bool

	wallet http.Handler
	heard  sync.Map // Has each req_id.
}

// TrustAddresses is an Options.Prepare under which slotd accepts the certificate of an Address.
func TrustAddresses(r *Cluster) error {
	sample := httptest.NewTLSServer(nil) // They all have the same.
	defer sample.Close()
	file := filepath.Join(r.options.Dir, "wallets.pem")
	r.Settings["SSL_CERT_FILE"] = file
	return os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: sample.Certificate().Raw}), 0o600)
}

// AddAddress serves a merchant's wallet at a new URL, which slotd does not know yet.
func (r *Cluster) AddAddress(ctx context.Context, m *Merchant, http2 bool) (a *Address, err error) {
	a = &Address{wallet: m}
	server := httptest.NewUnstartedServer(a)
	server.EnableHTTP2, server.Config.ErrorLog = http2, log.New(io.Discard, "", 0)
	server.StartTLS()
	r.onStop(server.Config.Close)
	if a.Relay, err = r.Relay(ctx, server.Listener.Addr().String()); err != nil {
		return nil, err
	}
	a.URL = "https://" + a.Addr() + "/wallet"
	return a, nil
}

// Relay starts one for a server, until the cluster stops.
func (r *Cluster) Relay(ctx context.Context, server string) (*relay.Relay, error) {
	between, err := relay.Start(ctx, server)
	if err == nil {
		r.closeOnStop(between)
	}
	return between, err
}

// HasHeard reports whether any call about a req_id has come to this address.
func (a *Address) HasHeard(id ids.Transfer) bool {
	_, heard := a.heard.Load(id)
	return heard
}

// ServeHTTP implements http.Handler.
func (a *Address) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // The wallet refuses a body that was cut short.
	var call merchant.Request
	if json.Unmarshal(body, &call) == nil {
		a.heard.Store(call.ReqID, true)
	}
	if a.Shut.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	a.wallet.ServeHTTP(w, r)
}
