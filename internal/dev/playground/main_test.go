package playground

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap/zaptest"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/web"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// site is a playground around the real sandbox, which the fixture's cashier calls.
type site struct {
	*fixture.Fixture
	t       *testing.T
	handler http.Handler
	client  sandbox.Client
}

func newSite(t *testing.T, changes ...func(*Config)) site {
	t.Helper()
	f := fixture.New(t, testbed.SharedDB(t))
	config := Config{
		Sandbox: openSandbox(t, f), Merchant: f.Merchant, Currency: testbed.Currency, DB: f.DB, Catalog: f.Catalog,
		Pages:     web.New(fstest.MapFS{"sandbox.html": {Data: []byte("the page")}}),
		PublicURL: "https://games.example:8443/slots/", Log: zaptest.NewLogger(t),
		Workflows: Workflows{
			UIURL: "http://temporal.example/", URL: func(id string) string { return "http://temporal.example/namespaces/casino/workflows/" + id },
			CreditID:        func(id ids.Transfer) string { return "in-" + string(id) },
			CashoutID:       func(id ids.Session) string { return fmt.Sprint("out-", id) },
			TransferRetryID: func(id ids.Transfer) string { return "again-" + string(id) },
		},
	}
	for _, change := range changes {
		change(&config)
	}
	handler, err := New(config)
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	f.EditTerms(func(terms *catalog.Terms) { terms.WalletURL = server.URL + "/wallet" })
	return site{Fixture: f, t: t, handler: handler, client: sandbox.Client{URL: server.URL}}
}

func openSandbox(t *testing.T, f *fixture.Fixture) http.Handler {
	t.Helper()
	owner, err := f.Catalog.Merchant(t.Context(), f.Merchant)
	require.NoError(t, err)
	merchant, err := sandbox.Open(t.Context(), sandbox.Config{
		DSN: testbed.EmptyDSN(t), Currency: testbed.Currency,
		RequestSecret: string(owner.RequestSecret), WalletSecret: string(owner.Wallet.Secret),
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, merchant.Close()) })
	return merchant
}

// launch adds a player who has 500 at the sandbox.
func (s site) launch() (player *fixture.Player, name string) {
	s.t.Helper()
	player = s.Launch(s.Game(testbed.Blank), 0)
	saved, err := s.Catalog.Player(s.t.Context(), player.ID)
	require.NoError(s.t, err)
	_, err = s.client.TopUp(s.t.Context(), saved.MerchantUID, 500)
	require.NoError(s.t, err)
	return player, saved.MerchantUID
}

func (s site) atMerchant(name string) int64 {
	s.t.Helper()
	account, err := s.client.Account(s.t.Context(), name)
	require.NoError(s.t, err)
	return account.Balance
}

func (s site) send(method, path, body string, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(s.t.Context(), method, path, strings.NewReader(body))
	request.Header = header
	answer := httptest.NewRecorder()
	s.handler.ServeHTTP(answer, request)
	return answer
}

func get[T any](s site, path string) (value T) {
	s.t.Helper()
	answer := s.send(http.MethodGet, path, "", nil)
	require.Equal(s.t, http.StatusOK, answer.Code, answer.Body)
	require.NoError(s.t, json.Unmarshal(answer.Body.Bytes(), &value))
	return value
}

func (s site) state(name string) state {
	s.t.Helper()
	return get[state](s, "/playground/state?player="+url.QueryEscape(name))
}

func (s site) switchTo(h health) {
	s.t.Helper()
	answer := s.send(http.MethodPost, "/playground/health", fmt.Sprintf(`{"health":%q}`, h), nil)
	require.Equal(s.t, http.StatusOK, answer.Code, answer.Body)
}
