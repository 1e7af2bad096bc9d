package cluster

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Merchant is a sandbox merchant whose wallet calls are recorded, and can be tampered with.
type Merchant struct {
	sandbox.Client
	ID                          ids.Merchant
	Name                        string
	RequestSecret, WalletSecret merchant.Secret

	mu    sync.Mutex
	site  *sandbox.Merchant
	fault Fault
	calls []merchant.Request
}

// Call is a wallet call in flight.
type Call struct {
	merchant.Request
	http.ResponseWriter
	// Sent is the call as it arrived, and Body what that carried.
	Sent *http.Request
	Body []byte
	// Apply lets the merchant's books see the call, and returns their answer without sending it.
	Apply func() []byte
	// GivenUp is closed when the platform stops waiting.
	GivenUp <-chan struct{}
}

// Answer sends a body with status 200.
func (c Call) Answer(body []byte) { _, _ = c.Write(body) } // The platform may have gone.

// Fault handles a call in the merchant's place.
type Fault func(Call)

// AddMerchant registers a new merchant, whose books are a database of the same name. The flags are those of "slotd merchant add".
func (r *Cluster) AddMerchant(ctx context.Context, name string, flags ...string) (*Merchant, error) {
	m := &Merchant{Name: name}
	url, err := r.serve(m)
	if err != nil {
		return nil, err
	}
	out, err := r.Run(ctx, append([]string{"merchant", "add", "--name", name, "--wallet-url", url + "/wallet", "--json"}, flags...)...)
	if err != nil {
		return nil, err
	}
	var added struct {
		ID            ids.Merchant    `json:"id"`
		RequestSecret merchant.Secret `json:"requestSecret"`
		WalletSecret  merchant.Secret `json:"walletSecret"`
	}
	if err := json.Unmarshal(out, &added); err != nil {
		return nil, fmt.Errorf("read the output of merchant add: %w", err)
	}
	dsn, err := r.MySQL.CreateDatabase(ctx, name)
	if err != nil {
		return nil, err
	}
	site, err := sandbox.Open(ctx, sandbox.Config{
		DSN: dsn, PlatformURL: r.URL, Currency: "USD", MerchantID: fmt.Sprint(added.ID),
		RequestSecret: string(added.RequestSecret), WalletSecret: string(added.WalletSecret),
	})
	if err != nil {
		return nil, err
	}
	r.closeOnStop(site)

	m.mu.Lock()
	defer m.mu.Unlock()
	m.URL, m.site, m.ID, m.RequestSecret, m.WalletSecret = url, site, added.ID, added.RequestSecret, added.WalletSecret
	return m, nil
}

// SetMarket replaces a merchant's market profile. A server that has read the old one keeps it for catalog.SettingsLag.
func (r *Cluster) SetMarket(ctx context.Context, m *Merchant, market catalog.Market) error {
	merchants := catalog.New(r.DB, strings.Split(r.Settings["SLOTD_SECRETS_KEY"], ",")...)
	return merchants.EditMerchant(ctx, auditlog.CommandLine("cluster"), m.ID, func(t *catalog.Terms) error { t.Market = market; return nil })
}

// SetFault has every wallet call from now on handled by f. Nil mends the merchant.
func (m *Merchant) SetFault(f Fault) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fault = f
}

// Calls returns every wallet call so far for a player, in order of arrival.
func (m *Merchant) Calls(player string) []merchant.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.calls), func(r merchant.Request) bool { return r.MerchantUID != player })
}

// ServeHTTP implements http.Handler.
func (m *Merchant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // The site refuses a body that was cut short.
	var request merchant.Request
	isCall := strings.HasPrefix(r.URL.Path, "/wallet/") && json.Unmarshal(body, &request) == nil

	m.mu.Lock()
	site, fault := m.site, m.fault
	if isCall {
		m.calls = append(m.calls, request)
	}
	m.mu.Unlock()

	// The copy outlives the platform's patience, as a real merchant's work does.
	pass := func(to http.ResponseWriter) {
		replay := r.Clone(context.WithoutCancel(r.Context()))
		replay.Body = io.NopCloser(bytes.NewReader(body))
		site.ServeHTTP(to, replay)
	}
	if !isCall || fault == nil {
		pass(w)
		return
	}
	fault(Call{Request: request, ResponseWriter: w, Sent: r, Body: body, GivenUp: r.Context().Done(), Apply: func() []byte {
		answer := httptest.NewRecorder()
		pass(answer)
		return answer.Body.Bytes()
	}})
}
