package e2e

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/api/lobby"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/web"
)

// bareLobby has the real routes, but allows no merchant's call.
func bareLobby(games *catalog.Catalog) *gin.Engine {
	public := api.NewRouter(zap.NewNop())
	none := throttle.New[ids.Merchant](0)
	l := lobby.Lobby{Catalog: games, KitThrottle: none, LaunchThrottle: none, Site: web.Embedded(), Log: zap.NewNop()}
	l.Mount(public, gin.New())
	return public
}

func TestOpenAPIListsTheRoutesThatTheLobbyMounts(t *testing.T) {
	var mounted []string
	for _, route := range bareLobby(nil).Routes() {
		if route.Method != http.MethodGet && !slices.Contains(playerActions, route.Path) {
			mounted = append(mounted, route.Path)
		}
	}
	assert.ElementsMatch(t, mounted, openAPI().keys("/paths"))
}

func TestOpenAPICheckRefusesWhatIsNotDocumented(t *testing.T) {
	kick := openAPI().route("kick")
	require.NoError(t, kick.checkResponse(http.StatusOK, `{"kicked":true}`))
	assert.ErrorContains(t, kick.checkResponse(http.StatusOK, `{"kicked":true,"balance":5}`), "balance")
	assert.ErrorContains(t, kick.checkResponse(http.StatusOK, `{}`), "kicked")
	assert.ErrorContains(t, kick.checkResponse(http.StatusConflict, `{}`), "not documented")
	assert.ErrorContains(t, kick.checkResponse(http.StatusNotFound, `{"error":{"code":"gone","message":"","retryable":false}}`), "not_found")
}

// The real servers cannot be made to give these answers on cue.
func TestOpenAPIDescribesTheRetryableErrors(t *testing.T) {
	c := newCasino(t)
	for status, games := range map[int]*catalog.Catalog{
		http.StatusTooManyRequests:     catalog.New(c.world.DB, c.world.Settings["SLOTD_SECRETS_KEY"]),
		http.StatusServiceUnavailable:  catalog.New(c.world.DB, "not the key that sealed the secrets"),
		http.StatusInternalServerError: nil,
	} {
		server := httptest.NewServer(bareLobby(games))
		t.Cleanup(server.Close)
		for _, action := range openAPI().actions() {
			body := jsonText(t, object{"action": action})
			assert.Equal(t, status, postSigned(t, server.URL, action, c.signWith(c.RequestSecret, time.Now(), body), body).status, action)
		}
	}
}

// watchWallet holds the wallet calls, and the merchant's answers, against the webhooks.
// intercept, if there is one, reports whether it has answered in the merchant's place.
func (c *casino) watchWallet(intercept func(cluster.Call) bool) (seen func() []cluster.Call) {
	var mu sync.Mutex
	var calls []cluster.Call
	c.SetFault(func(call cluster.Call) {
		mu.Lock()
		calls = append(calls, call)
		mu.Unlock()
		hook := openAPI().webhook(string(call.Action))
		assert.Equal(c.t, "POST /wallet/"+string(call.Action), call.Sent.Method+" "+call.Sent.URL.Path)
		assert.Equal(c.t, "application/json", call.Sent.Header.Get("Content-Type"))
		assert.NoError(c.t, hook.checkRequest(call.Sent.Header, string(call.Body)))
		if intercept == nil || !intercept(call) {
			answer := call.Apply()
			assert.NoError(c.t, hook.checkResponse(http.StatusOK, string(answer)))
			call.Answer(answer)
		}
	})
	c.t.Cleanup(func() { c.SetFault(nil) })
	return func() []cluster.Call {
		mu.Lock()
		defer mu.Unlock()
		return calls
	}
}

func TestOpenAPIWebhooksAreTheRealWalletCalls(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	var first sync.Once
	c.watchWallet(func(call cluster.Call) (dropped bool) {
		if call.Action == merchant.Credit {
			first.Do(func() { dropped = true; cluster.Down(call) })
		}
		return dropped
	})
	p.join("fortune_ox")
	p.kitOn("kick").ok()
	p.awaitCashedOut(1000)
	p.post(p.token("fortune_ox"), "/draw", object{"campaignId": c.addCampaign(always("goods")), "reqId": "a"}).ok()
	eventually(t, "the goods are delivered", func() bool { return p.column("draw_award", "due_at IS NULL") == "1" })

	made := map[string]bool{}
	for _, action := range p.actions() {
		made[string(action)] = true
	}
	assert.Len(t, made, len(openAPI().keys("/webhooks")), "every webhook was called: %v", made)
}
