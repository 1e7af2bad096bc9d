package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func fetch(t *testing.T, method, url string, header http.Header, body string) (status int, answer string) {
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	require.NoError(t, err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assertDocumented(t, exchange{request, body, response, string(text)})
	return response.StatusCode, string(text)
}

func (w *world) post(t *testing.T, path string, header http.Header, body string) (status int, answer string) {
	return fetch(t, http.MethodPost, w.URL+path, header, body)
}

func (c *casino) signWith(secret merchant.Secret, at time.Time, body string) http.Header {
	header := http.Header{"X-Merchant-Id": {fmt.Sprint(c.ID)}}
	require.NoError(c.t, secret.Sign(header, []byte(body), at))
	return header
}

func (c *casino) launch(body string) (status int, answer string) {
	return c.world.post(c.t, "/launch", c.signWith(c.RequestSecret, time.Now(), body), body)
}

func launchBody(fields string) string {
	return `{"action":"launch","req_id":"r1","gameId":"fortune_ox",` + fields + `}`
}

func TestLaunchAnswersWithTheGameURL(t *testing.T) {
	c := newCasino(t)
	status, answer := c.launch(launchBody(`"merchant_uid":"ann","something_new":[1]`))
	require.Equal(t, http.StatusOK, status, answer)

	var got map[string]string
	require.NoError(t, json.Unmarshal([]byte(answer), &got))
	assert.Equal(t, c.world.URL+"/play/fortune_ox#token="+got["token"], got["gameUrl"])
	assert.Equal(t, c.world.Centrifugo.WSURL, got["wsUrl"])
	assert.Equal(t, "any", got["orientation"])
	expires, err := time.Parse(time.RFC3339, got["expiresAt"])
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(24*time.Hour), expires, waitLimit)
}

func TestPlayerIDsAreExactText(t *testing.T) {
	c := newCasino(t)
	names := []string{"Alice", "alice", "Alice ", "Alicé", `'; DROP TABLE wallet; -- \?`, strings.Repeat("🐂", 64)}
	var players []*player
	for i, name := range names {
		p := c.player(name, money.Amount(100+i))
		d := p.join("fortune_ox")
		assert.EqualValues(t, 100+i, d.recover().Balance, name)
		d.Close()
		players = append(players, p)
	}
	for i, p := range players {
		p.awaitCashedOut(money.Amount(100 + i))
	}
}

func TestProfileSurvivesAndAnIntegerIDMeansItsDigits(t *testing.T) {
	c := newCasino(t)
	for _, fields := range []string{
		`"merchant_uid":12345678901234567890123,"nickname":"👩‍👩‍👧 牛 <b>","vip_level":3,"lang":"zh-CN"`,
		`"merchant_uid":"12345678901234567890123","lang":"en"`,
	} {
		status, answer := c.launch(launchBody(fields))
		require.Equal(t, http.StatusOK, status, answer)
	}
	assert.Equal(t, "12345678901234567890123|👩‍👩‍👧 牛 <b>|3|en", testbed.Get[string](t, c.world.DB,
		`SELECT GROUP_CONCAT(CONCAT_WS('|', merchant_uid, nickname, vip_level, lang)) FROM player WHERE merchant_id = ?`, c.ID))
}

func TestBadLaunchNamesTheCauseAndChangesNothing(t *testing.T) {
	c := newCasino(t)
	good, now := launchBody(`"merchant_uid":"ann"`), time.Now()
	expect := func(status int, answer string, wantStatus int, code, cause string) {
		t.Helper()
		var got struct {
			Error api.Error `json:"error"`
		}
		require.NoError(t, json.Unmarshal([]byte(answer), &got), answer)
		assert.Equal(t, wantStatus, status, answer)
		assert.Equal(t, code, got.Error.Code, answer)
		assert.Contains(t, got.Error.Message, cause)
		assert.False(t, got.Error.Retryable)
	}

	anonymous := c.signWith(c.RequestSecret, now, good)
	anonymous.Del("X-Merchant-Id")
	for _, test := range []struct {
		header http.Header
		cause  string
	}{
		{c.signWith(merchant.NewSecret(), now, good), "does not match"},
		{c.signWith(c.WalletSecret, now, good), "does not match"},
		{c.signWith(c.RequestSecret, now, good+" "), "does not match"},
		{c.signWith(c.RequestSecret, now.Add(-10*time.Minute), good), "webhook-timestamp"},
		{c.signWith(c.RequestSecret, now.Add(10*time.Minute), good), "webhook-timestamp"},
		{http.Header{"X-Merchant-Id": {fmt.Sprint(c.ID)}}, "required"},
		{anonymous, "X-Merchant-Id"},
	} {
		status, answer := c.world.post(t, "/launch", test.header, good)
		expect(status, answer, http.StatusUnauthorized, "bad_signature", test.cause)
	}

	for body, cause := range map[string]string{
		``:                    "malformed JSON",
		`{"action":"launch",`: "malformed JSON",
		`[]`:                  "must be an object",
		strings.Replace(good, `"launch"`, `"debit"`, 1):                "action",
		strings.Replace(good, `"r1"`, `""`, 1):                         "req_id",
		launchBody(`"nickname":"x"`):                                   "merchant_uid",
		launchBody(`"merchant_uid":1.5`):                               "merchant_uid",
		launchBody(`"merchant_uid":"` + strings.Repeat("x", 65) + `"`): "merchant_uid",
		launchBody(`"merchant_uid":"\ud800"`):                          "malformed JSON",
		launchBody("\"merchant_uid\":\"\xff\""):                        "malformed JSON",
		launchBody(`"merchant_uid":"a","merchant_uid":"b"`):            "duplicate",
		launchBody(`"merchant_uid":"a","vip_level":-1`):                "vip_level",
		launchBody(`"merchant_uid":"a","nickname":7`):                  "nickname",
	} {
		status, answer := c.launch(body)
		expect(status, answer, http.StatusBadRequest, "bad_request", cause)
	}

	status, answer := c.launch(launchBody(`"merchant_uid":"a","pad":"` + strings.Repeat("x", 16<<10) + `"`))
	expect(status, answer, http.StatusRequestEntityTooLarge, "too_large", "16384 bytes")
	status, answer = c.launch(strings.Replace(good, "fortune_ox", "Fortune_ox", 1))
	expect(status, answer, http.StatusNotFound, "unknown_game", "Fortune_ox")
	assert.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM player WHERE merchant_id = ?`, c.ID))
}

func TestDelistedGameAndDisabledMerchantAreDenied(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	token, other := p.token(game), p.token("fortune_ox")
	denied := func(cause string) func() bool {
		return func() bool {
			status, answer := c.launch(strings.Replace(launchBody(`"merchant_uid":"ann"`), "fortune_ox", string(game), 1))
			return status == http.StatusForbidden && strings.Contains(answer, `"code":"denied","message":"`+cause)
		}
	}

	c.exec(`UPDATE game SET listed = FALSE WHERE id = ?`, game)
	eventually(t, "the game is delisted", denied("game delisted"))
	_, err := c.dial(token)
	assert.Equal(t, protocol.Denied("game delisted"), closeOf(t, err))

	c.exec(`UPDATE merchant SET enabled = FALSE WHERE id = ?`, c.ID)
	assert.True(t, denied("merchant disabled")())
	_, err = c.dial(other)
	assert.Equal(t, protocol.Denied("merchant disabled"), closeOf(t, err))
	assert.Empty(t, p.actions())
}

func TestLaunchForPlayMoneyOrAnotherCurrencyIsRefused(t *testing.T) {
	c := newCasino(t)
	for fields, cause := range map[string]string{
		`"mode":"demo"`:                      `mode must be \"real\" or left out, not \"demo\"`,
		`"mode":"FUN"`:                       "real money",
		`"mode":0`:                           "real money",
		`"Mode":"demo"`:                      "Mode must",
		`"playMode":"practice"`:              "playMode must",
		`"mode":"real","is_demo":true`:       "is_demo must be false",
		`"real_money":false`:                 "real_money must be true",
		`"demo":"1"`:                         "demo must be false",
		`"currency":"EUR"`:                   `currency must be \"USD\" or left out, not \"EUR\"`,
		`"currency":"USDT"`:                  "currency must",
		`"currency":978`:                     "currency must",
		`"mode":"real","currencyCode":"FUN"`: "currencyCode must",
	} {
		status, answer := c.launch(launchBody(`"merchant_uid":"ann",` + fields))
		assert.Equal(t, http.StatusBadRequest, status, fields)
		assert.Contains(t, answer, cause)
	}
	assert.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM player WHERE merchant_id = ?`, c.ID))

	for _, fields := range []string{
		`"mode":"real","currency":"USD"`, `"mode":"REAL_MONEY","currency":"usd"`, `"mode":null,"currency":""`, `"demo":false,"isDemo":0,"model":"demo"`,
	} {
		status, answer := c.launch(launchBody(`"merchant_uid":"ann",` + fields))
		assert.Equal(t, http.StatusOK, status, answer)
	}
}

func TestLaunchesHaveALimitWhichTheSandboxWaitsOut(t *testing.T) {
	c := newWorld(t, cluster.Options{Nodes: [][]string{{"lobby"}}, Settings: map[string]string{"SLOTD_LAUNCHES_PER_SECOND": "1"}}).casino(t)
	ann, body := c.player("ann", 0), launchBody(`"merchant_uid":"ann"`)
	eventually(t, "a launch is refused as busy", func() bool {
		return postSigned(t, c.world.URL, "launch", c.signWith(c.RequestSecret, time.Now(), body), body).status == http.StatusTooManyRequests
	})
	ann.kitOn("revoke").ok()
	assert.NotEmpty(t, ann.token("fortune_ox"))
}
