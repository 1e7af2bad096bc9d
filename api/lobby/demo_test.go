package lobby_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func (c casino) withToken(method, path, token, body string) apitest.Reply {
	return apitest.Send(c.t, method, c.PublicURL+path, http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}, body)
}

func (c casino) startDemo(token string) apitest.Reply {
	return c.withToken(http.MethodPost, "/demo", token, `{"lang":"zh"}`)
}

func (c casino) demoLinkToken() string {
	base, token, _ := strings.Cut(c.listed("").DemoURL, "#demo=")
	require.Equal(c.t, c.Settings.PublicURL+"/play/"+string(c.game), base)
	return token
}

func tokenOf(reply apitest.Reply) string { return apitest.BodyAs[map[string]string](reply)["token"] }

func TestEverySpellingOfADemoStartsOneWithoutAPlayer(t *testing.T) {
	c := newCasino(t)
	spellings := []string{`"mode":"demo"`, `"Mode":"FUN"`, `"playMode":"practice"`, `"real_money":false`, `"demo":"1"`, `"isDemo":true,"merchant_uid":"ann"`}
	for _, fields := range spellings {
		got := apitest.BodyAs[map[string]string](c.launch(c.launchBody(fields)))
		assert.Equal(t, "demo", got["mode"], fields)
		assert.Equal(t, true, apitest.BodyAs[object](c.withToken(http.MethodGet, "/rules", got["token"], ""))["demo"], fields)
	}
	assert.Equal(t, len(spellings), c.count("demo"))
	assert.Equal(t, len(spellings), c.count("player"))
}

func TestFrozenPlayerIsLaunchedNoDemo(t *testing.T) {
	c := newCasino(t)
	c.token()
	earlier := tokenOf(c.startDemo(tokenOf(c.launch(c.launchBody(`"mode":"demo","merchant_uid":"ann"`)))))
	testbed.Exec(t, c.DB, `UPDATE player SET frozen = TRUE WHERE merchant_id = ? AND merchant_uid = 'ann'`, c.ID)
	c.launch(c.launchBody(`"mode":"demo","merchant_uid":"ann"`)).Refused(http.StatusForbidden, "player frozen")
	c.startDemo(earlier).Refused(http.StatusForbidden, "player frozen")
	assert.Equal(t, protocol.Denied("player frozen"), c.connect(earlier))
	assert.Equal(t, []string{"ann", "ann"}, testbed.Column[string](t, c.DB, `SELECT visitor FROM demo WHERE merchant_id = ?`, c.ID))
}

func TestStartingAgainDoesNotLengthenTheLifeOfALaunch(t *testing.T) {
	c := newCasino(t)
	expiry := func(reply apitest.Reply) string { return apitest.BodyAs[map[string]string](reply)["expiresAt"] }
	launched, linked := c.launch(c.launchBody(`"mode":"demo"`)), c.startDemo(c.demoLinkToken())
	require.NoError(t, c.Catalog.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error { terms.TokenSeconds = 600; return nil }))
	assert.Equal(t, expiry(launched), expiry(c.startDemo(tokenOf(launched))))
	assert.NotEqual(t, expiry(linked), expiry(c.startDemo(tokenOf(linked))))
}

func TestDemoLinkStartsADemoThatConnectsWithoutASession(t *testing.T) {
	c := newCasino(t)
	link := c.demoLinkToken()
	assert.Equal(t, link, c.demoLinkToken())
	token := tokenOf(c.startDemo(link))
	assert.Equal(t, "zh", apitest.BodyAs[object](c.withToken(http.MethodGet, "/rules", token, ""))["lang"])
	assert.Contains(t, c.withToken(http.MethodGet, "/statement", token, "").OK(), `"subject":"deposit"`)

	reply := apitest.Send(t, http.MethodPost, c.ProxyURL+"/internal/cf/connect", http.Header{"X-Proxy-Secret": {c.Settings.ProxySecret}}, connectBody(token))
	assert.Contains(t, reply.OK(), `"demo":true`)
	assert.Equal(t, 1, strings.Count(reply.OK(), `"override"`), "it has its own channel, and no shared one")
	assert.Zero(t, c.sessions())

	for _, path := range []string{"/tournaments", "/boards", "/campaigns", "/prizes", "/sports/rules"} {
		c.withToken(http.MethodGet, path, token, "").Refused(http.StatusForbidden, "not part of demo play")
	}
	c.withToken(http.MethodPost, "/check_in", token, `{"campaignId":1}`).Refused(http.StatusForbidden, "not part of demo play")
}

func TestEndedDemoCanStartAnother(t *testing.T) {
	c := newCasino(t)
	token := tokenOf(c.launch(c.launchBody(`"mode":"demo"`)))
	testbed.Exec(t, c.DB, `UPDATE demo SET active_at = active_at - INTERVAL 1 DAY WHERE merchant_id = ?`, c.ID)
	require.NoError(t, c.Demos().Tidy(t.Context()))
	c.withToken(http.MethodGet, "/rules", token, "").Refused(http.StatusUnauthorized, "this demo has ended")
	assert.Equal(t, demoplay.Ended, c.connect(token))
	c.withToken(http.MethodGet, "/rules", tokenOf(c.startDemo(token)), "").OK()
}

func TestOnlyADemoTokenOfAnEnabledMerchantStartsADemo(t *testing.T) {
	c := newCasino(t)
	link := c.demoLinkToken()
	for _, token := range []string{"", link + "x", c.token()} {
		c.startDemo(token).Refused(http.StatusUnauthorized, "token invalid")
	}
	c.withToken(http.MethodGet, "/rules", link, "").Refused(http.StatusUnauthorized, "token invalid")
	c.withToken(http.MethodPost, "/demo", link, `{"lang":"`+strings.Repeat("x", 36)+`"}`).Refused(http.StatusBadRequest, "lang")
	require.NoError(t, c.Catalog.EditMerchant(t.Context(), testbed.Author, c.ID, func(terms *catalog.Terms) error { terms.Enabled = false; return nil }))
	c.startDemo(link).Refused(http.StatusForbidden, "merchant disabled")
	assert.Zero(t, c.count("demo"))
}

func TestRushOfDemosIsRefusedAndLeavesRealLaunchesTheirAllowance(t *testing.T) {
	c := newCasino(t)
	c.Platform = apitest.Serve(t, "SLOTD_LAUNCHES_PER_SECOND", "1", "SLOTD_DEMO_CALLS_PER_SECOND", "1")
	body := c.launchBody(`"mode":"demo"`)
	header := c.signWith(c.RequestSecret, time.Now(), body)
	replies := make([]apitest.Reply, 30)
	testbed.Race(len(replies), func(i int) { replies[i] = apitest.SendAction(t, c.PublicURL, "launch", header, body) })
	c.token()
	started := 0
	for _, reply := range replies {
		if reply.Status == http.StatusOK {
			started++
		} else {
			reply.Refused(http.StatusTooManyRequests, "too many")
		}
	}
	assert.Less(t, started, len(replies))
	assert.Equal(t, started, c.count("demo"))
}
