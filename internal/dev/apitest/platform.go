package apitest

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Platform is every route of slotd, wired as in production, in the test's own process. It has
// the package's shared database and no other server, so it suits what is decided before those are called.
type Platform struct {
	*app.Platform
	// PublicURL, ProxyURL and AdminURL are the three listeners.
	PublicURL, ProxyURL, AdminURL string
	// Logs has what it has logged.
	Logs *observer.ObservedLogs
}

// Serve runs a Platform until the test ends. Settings are given as pairs of a name and a value.
func Serve(t *testing.T, settings ...string) Platform {
	t.Helper()
	const nowhere = "127.0.0.1:0"
	environment := map[string]string{
		"SLOTD_MYSQL_DSN": testbed.SharedDSN(t), "SLOTD_SECRETS_KEY": testbed.SecretsKey,
		"SLOTD_REDIS_URL": "redis://" + nowhere, "SLOTD_TEMPORAL_ADDRESS": nowhere, "SLOTD_CENTRIFUGO_URL": "http://" + nowhere,
	}
	for _, name := range []string{"SLOTD_TOKEN_SECRET", "SLOTD_PROXY_SECRET", "SLOTD_CENTRIFUGO_API_KEY"} {
		environment[name] = rand.Text() + rand.Text()
	}
	for pair := range slices.Chunk(settings, 2) {
		environment[pair[0]] = pair[1]
	}
	parsed, err := app.ParseSettings(environment)
	require.NoError(t, err)
	log, logs := observer.New(zap.DebugLevel)
	platform, err := app.Open(t.Context(), parsed, zap.New(log))
	require.NoError(t, err)
	t.Cleanup(platform.Close)

	listen := func(handler http.Handler) string {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		return server.URL
	}
	handlers := platform.Handlers([]string{"lobby", "game", "admin"})
	return Platform{platform, listen(handlers.Public), listen(handlers.Proxy), listen(handlers.Admin), logs}
}

// AddMerchant registers one whose wallet is never called.
func (p Platform) AddMerchant(t *testing.T) catalog.Merchant {
	t.Helper()
	added, err := p.Catalog.AddMerchant(t.Context(), testbed.Author, catalog.NewMerchant{Name: testbed.Name(), WalletURL: "http://127.0.0.1:0"})
	require.NoError(t, err)
	return added
}
