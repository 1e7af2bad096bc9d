package lobby_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestLaunchAnswersWithTheGameURL(t *testing.T) {
	c := newCasino(t)
	got := apitest.BodyAs[map[string]string](c.launch(c.launchBody(`"merchant_uid":"ann","something_new":[1]`)))
	assert.Equal(t, c.Settings.PublicURL+"/play/"+string(c.game)+"#token="+got["token"], got["gameUrl"])
	assert.Equal(t, c.Settings.WSURL, got["wsUrl"])
	assert.Equal(t, "any", got["orientation"])
	expires, err := time.Parse(time.RFC3339, got["expiresAt"])
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(24*time.Hour), expires, time.Minute)
}

func TestProfileSurvivesAndAnIntegerIDMeansItsDigits(t *testing.T) {
	c := newCasino(t)
	for _, fields := range []string{
		`"merchant_uid":12345678901234567890123,"nickname":"👩‍👩‍👧 牛 <b>","vip_level":3,"lang":"zh-CN"`,
		`"merchant_uid":"12345678901234567890123","lang":"en"`,
	} {
		c.launch(c.launchBody(fields)).OK()
	}
	assert.Equal(t, "12345678901234567890123|👩‍👩‍👧 牛 <b>|3|en", testbed.Get[string](t, c.DB,
		`SELECT GROUP_CONCAT(CONCAT_WS('|', merchant_uid, nickname, vip_level, lang)) FROM player WHERE merchant_id = ?`, c.ID))
}

func TestBadLaunchNamesTheCauseAndChangesNothing(t *testing.T) {
	c := newCasino(t)
	good, now := c.launchBody(`"merchant_uid":"ann"`), time.Now()
	expect := func(reply apitest.Reply, status int, code, cause string) {
		t.Helper()
		reply.Refused(status, cause)
		assert.Equal(t, code, reply.Refusal().Code)
		assert.False(t, reply.Refusal().Retryable)
	}

	anonymous := c.signWith(c.RequestSecret, now, good)
	anonymous.Del("X-Merchant-Id")
	for _, test := range []struct {
		header http.Header
		cause  string
	}{
		{c.signWith(merchant.NewSecret(), now, good), "does not match"},
		{c.signWith(c.Wallet.Secret, now, good), "does not match"},
		{c.signWith(c.RequestSecret, now, good+" "), "does not match"},
		{c.signWith(c.RequestSecret, now.Add(-10*time.Minute), good), "webhook-timestamp"},
		{c.signWith(c.RequestSecret, now.Add(10*time.Minute), good), "webhook-timestamp"},
		{http.Header{"X-Merchant-Id": {fmt.Sprint(c.ID)}}, "required"},
		{anonymous, "X-Merchant-Id"},
	} {
		expect(apitest.SendAction(t, c.PublicURL, "launch", test.header, good), http.StatusUnauthorized, "bad_signature", test.cause)
	}

	for body, cause := range map[string]string{
		``:                    "malformed JSON",
		`{"action":"launch",`: "malformed JSON",
		`[]`:                  "must be an object",
		strings.Replace(good, `"launch"`, `"debit"`, 1):                       "action",
		strings.Replace(good, `"r1"`, `""`, 1):                                "req_id",
		c.launchBody(`"nickname":"x"`):                                        "merchant_uid",
		c.launchBody(`"merchant_uid":1.5`):                                    "merchant_uid",
		c.launchBody(`"merchant_uid":"` + strings.Repeat("x", 65) + `"`):      "merchant_uid",
		c.launchBody(`"merchant_uid":"\ud800"`):                               "malformed JSON",
		c.launchBody("\"merchant_uid\":\"\xff\""):                             "malformed JSON",
		c.launchBody(`"merchant_uid":"a","merchant_uid":"b"`):                 "duplicate",
		c.launchBody(`"merchant_uid":"a","vip_level":-1`):                     "vip_level",
		c.launchBody(`"merchant_uid":"a","return_url":"javascript:alert(1)"`): "return_url",
		c.launchBody(`"merchant_uid":"a","nickname":7`):                       "nickname",
	} {
		expect(c.launch(body), http.StatusBadRequest, "bad_request", cause)
	}

	expect(c.launch(c.launchBody(`"merchant_uid":"a","pad":"`+strings.Repeat("x", 16<<10)+`"`)), http.StatusRequestEntityTooLarge, "too_large", "16384 bytes")
	expect(c.launch(strings.Replace(good, string(c.game), strings.ToUpper(string(c.game)), 1)), http.StatusNotFound, "unknown_game", strings.ToUpper(string(c.game)))
	assert.Zero(t, c.count("player"))
}

func TestLaunchOfAnUnclearModeOrAnotherCurrencyIsRefused(t *testing.T) {
	c := newCasino(t)
	for fields, cause := range map[string]string{
		`"mode":0`:                           `mode must be "real" or "demo", not "0"`,
		`"playMode":"trial"`:                 "playMode must",
		`"demo":"maybe"`:                     "demo must be true or false",
		`"mode":"real","is_demo":true`:       "mode asks for real money, and is_demo for a demo",
		`"mode":"demo","currency":"EUR"`:     "currency must",
		`"currency":"EUR"`:                   `currency must be "USD" or left out, not "EUR"`,
		`"currency":"USDT"`:                  "currency must",
		`"currency":978`:                     "currency must",
		`"mode":"real","currencyCode":"FUN"`: "currencyCode must",
	} {
		c.launch(c.launchBody(`"merchant_uid":"ann",`+fields)).Refused(http.StatusBadRequest, cause)
	}
	assert.Zero(t, c.count("player"))

	for _, fields := range []string{
		`"mode":"real","currency":"USD"`, `"mode":"REAL_MONEY","currency":"usd"`, `"mode":null,"currency":""`, `"demo":false,"isDemo":0,"model":"demo"`,
	} {
		c.launch(c.launchBody(`"merchant_uid":"ann",` + fields)).OK()
	}
}

func TestHandlersAndOpenAPIRefuseTheSameFields(t *testing.T) {
	c := newCasino(t)
	for _, test := range []struct {
		action, field string
		fields        object
	}{
		{"launch", "gameId", object{"req_id": 1, "merchant_uid": "ann"}},
		{"launch", "return_url", object{"req_id": 1, "merchant_uid": "ann", "gameId": c.game, "return_url": "ftp://casino.example"}},
		{"freeze", "merchant_uid", nil},
		{"unfreeze", "merchant_uid", object{"merchant_uid": 1.5}},
		{"kick", "merchant_uid", object{"merchant_uid": strings.Repeat("x", 65)}},
		{"revoke", "reason", object{"merchant_uid": "ann", "reason": strings.Repeat("x", 1001)}},
		{"transfer", "req_id", nil},
		{"replay_link", "roundId", nil},
		{"replay_link", "roundId", object{"roundId": "7"}},
		{"statement", "from", nil},
		{"statement", "to", object{"from": "2026-01-01", "to": "2026-02-30"}},
		{"round_feed", "cursor", object{"cursor": -1}},
		{"round_feed", "limit", object{"limit": 0}},
		{"transfer_feed", "limit", object{"limit": 501}},
	} {
		body := apitest.JSON(t, object{"action": test.action}, test.fields)
		header := c.signWith(c.RequestSecret, time.Now(), body)
		apitest.SendAction(t, c.PublicURL, test.action, header, body).Refused(http.StatusBadRequest, test.field)
		assert.ErrorContains(t, apitest.MerchantAPI().Route(test.action).CheckRequest(header, body), test.field)
	}
}
