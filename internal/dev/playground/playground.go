// Package playground puts a page in front of the sandbox merchant, on which
// anyone can play, follow the money, and make the merchant's wallet or the odds provider misbehave.
//
// It sees what no merchant can, the platform's own tables, which is why it is
// not part of package sandbox. It reads only the sandbox's players, and changes only its kind of wallet and of rounds.
// Like the sandbox it has no login, so serve it on loopback only.
package playground

import (
	"fmt"
	"net/http"
	"net/url"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/web"
)

// Config is the merchant to wrap, and the platform that it plays on.
type Config struct {
	Sandbox  http.Handler
	Merchant ids.Merchant
	Currency string
	DB       *db.DB
	Catalog  *catalog.Catalog
	Pages    *web.Site
	// Products are listed after the games, if the merchant is offered them.
	Products []feature.Product
	// Provider may be nil.
	Provider *provider.Provider
	// PublicURL is the start of every gameUrl. The page may frame, and take pictures from, nothing else.
	PublicURL string
	Workflows Workflows
	Log       *zap.Logger
}

type playground struct {
	Config
	wallet *faultyWallet
}

// New returns the sandbox's handler with the page and its routes added. The merchant starts healthy.
func New(c Config) (http.Handler, error) {
	games, err := url.Parse(c.PublicURL)
	if err != nil || games.Host == "" {
		return nil, fmt.Errorf("the public URL %q has no host", c.PublicURL)
	}
	p := &playground{Config: c, wallet: newFaultyWallet(c.Sandbox)}
	policy := fmt.Sprintf("connect-src 'self'; frame-ancestors 'none'; img-src 'self' %s://%s; frame-src %[1]s://%[2]s", games.Scheme, games.Host)

	mux := http.NewServeMux()
	mux.Handle("GET /{$}", c.Pages.Page(web.Sandbox, policy))
	mux.HandleFunc("GET /assets/", c.Pages.Assets)
	mux.HandleFunc("GET /playground/setup", p.serveSetup)
	mux.HandleFunc("GET /playground/state", p.serveState)
	mux.HandleFunc("POST /playground/health", p.serveHealth)
	mux.HandleFunc("POST /playground/wallet", p.serveWalletKind)
	mux.HandleFunc("POST /playground/fair", p.serveFairness)
	mux.Handle("/wallet/", p.wallet)
	mux.Handle("/api/", c.Sandbox)
	if c.Provider != nil {
		mux.HandleFunc("POST /playground/provider", p.serveConduct)
		mux.Handle(ProviderPath+"/", http.StripPrefix(ProviderPath, c.Provider))
	}

	// Loopback does not keep out the other sites open in the user's browser.
	return http.NewCrossOriginProtection().Handler(mux), nil
}
