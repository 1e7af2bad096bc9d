package e2e

import (
	"net/http"
	"net/http/httptest"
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

func TestOpenAPICheckRefusesWhatIsNotDocumented(t *testing.T) {
	kick := openAPI().route("kick")
	require.NoError(t, kick.checkResponse(http.StatusOK, `{"kicked":true}`))
	assert.ErrorContains(t, kick.checkResponse(http.StatusOK, `{"kicked":true,"balance":5}`), "balance")
	assert.ErrorContains(t, kick.checkResponse(http.StatusOK, `{}`), "kicked")
	assert.ErrorContains(t, kick.checkResponse(http.StatusConflict, `{}`), "not documented")
	assert.ErrorContains(t, kick.checkResponse(http.StatusNotFound, `{"error":{"code":"gone","message":"","retryable":false}}`), "not_found")
}

func TestOpenAPICheckOfPagesRefusesWhatIsNotDocumented(t *testing.T) {
	const refusal = `{"error":{"code":"not_found","message":"","retryable":false}}`
	for _, test := range []struct {
		method, target, sent string
		status               int
		answer, fault        string
	}{
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true}`, ""},
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true,"balance":5}`, "balance"},
		{http.MethodPost, "/api/players/7/kick", `{"reason":"r"}`, http.StatusOK, `{}`, "kicked"},
		{http.MethodPost, "/api/players/7/kick", `{}`, http.StatusOK, `{"kicked":true}`, "reason"},
		{http.MethodPost, "/api/players/ann/kick", `{"reason":"r"}`, http.StatusOK, `{"kicked":true}`, "parameter id"},
		{http.MethodPost, "/api/players/ann/kick", `{}`, http.StatusNotFound, refusal, ""},
		{http.MethodPost, "/api/players/ann/kick", `{}`, http.StatusNotFound, `{}`, "error"},
		{http.MethodGet, "/history?before=3", "", http.StatusOK, `{"items":[]}`, ""},
		{http.MethodGet, "/history?after=3", "", http.StatusOK, `{"items":[]}`, "parameter after"},
		{http.MethodGet, "/history", "", http.StatusAccepted, refusal, "not documented"},
		{http.MethodGet, "/replay", "", http.StatusOK, `{}`, "parameter roundId"},
		{http.MethodPost, "/draw", `{"campaignId":1,"reqId":"a"}`, http.StatusOK, `{"extra":1}`, "extra"},
	} {
		response := &http.Response{StatusCode: test.status, Header: http.Header{"Content-Type": {"application/json"}}}
		x := exchange{httptest.NewRequest(test.method, test.target, nil), test.sent, response, test.answer}
		o, inPath, found := x.operation()
		require.True(t, found, test.target)
		if err := o.checkExchange(x, inPath); test.fault == "" {
			assert.NoError(t, err, test.target)
		} else {
			assert.ErrorContains(t, err, test.fault, test.target)
		}
	}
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
