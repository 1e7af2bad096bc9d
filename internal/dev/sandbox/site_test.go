package sandbox_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/sandbox"
)

func TestTopUpAddsWithinTheLimits(t *testing.T) {
	s, ctx := newSite(t), t.Context()
	_, err := s.client.Account(ctx, "alice")
	require.ErrorContains(t, err, "unknown_player")

	race(func(int) reply { return s.post("/api/topup", `{"player":"alice","amount":5}`, nil) })
	balance, err := s.client.TopUp(ctx, "alice", 1)
	require.NoError(t, err)
	assert.EqualValues(t, 101, balance)

	_, err = s.client.TopUp(ctx, "alice", -1)
	assert.ErrorContains(t, err, "amount must be")
	_, err = s.client.TopUp(ctx, "alice", maxAmount)
	assert.ErrorContains(t, err, "balance_limit")
	_, err = s.client.TopUp(ctx, "", 1)
	assert.ErrorContains(t, err, "player must be")
	assert.Equal(t, sandbox.Account{Player: "alice", Currency: "USD", Balance: 101, Transfers: []sandbox.Transfer{}}, s.account("alice"))
}

func TestAccountListsTheLatestTransfersFirst(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 0)
	for i := range 100 {
		s.credit(fmt.Sprint("c", i), "alice", 1)
	}
	before := time.Now().Truncate(time.Microsecond)
	s.debit("d1", "alice")

	transfers := s.account("alice").Transfers

	require.Len(t, transfers, 100)
	at := transfers[0].At
	assert.Equal(t, sandbox.Transfer{ReqID: "d1", Action: "debit", Status: "done", Amount: 100, Change: -100, At: at}, transfers[0])
	assert.WithinRange(t, at, before, time.Now())
	assert.Equal(t, "c1", transfers[99].ReqID)
}

func TestOtherWebSitesCannotUseTheAPI(t *testing.T) {
	s := newSite(t)
	s.topUp("alice", 0)

	for _, path := range []string{"/api/topup", "/api/launch"} {
		got := s.post(path, `{"player":"alice","amount":5}`, http.Header{"Sec-Fetch-Site": {"cross-site"}})
		assert.Equal(t, http.StatusForbidden, got.status, path)
	}
	assert.Zero(t, s.account("alice").Balance)
}

// siteWithPlatform is a site whose platform checks the signature and gives one answer.
func siteWithPlatform(t *testing.T, answer reply) (s site, bodies <-chan string) {
	t.Helper()
	config, received := newConfig(t), make(chan string, 10)
	verifier, err := webhooks.NewWebhook(config.RequestSecret)
	require.NoError(t, err)
	platform := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		assert.NoError(t, verifier.Verify(body, r.Header))
		assert.Equal(t, "/launch", r.URL.Path)
		assert.Equal(t, config.MerchantID, r.Header.Get("X-Merchant-Id"))
		received <- string(body)
		w.WriteHeader(answer.status)
		fmt.Fprint(w, answer.body)
	}))
	t.Cleanup(platform.Close)
	config.PlatformURL = platform.URL
	return openSite(t, config), received
}

func TestLaunchIsSignedAndReturnsTheGame(t *testing.T) {
	s, bodies := siteWithPlatform(t, reply{http.StatusOK, `{"gameUrl":"g","token":"t","wsUrl":"w"}`})

	launch, err := s.client.Launch(t.Context(), "alice", "ox")

	require.NoError(t, err)
	assert.Equal(t, sandbox.Launch{GameURL: "g", Token: "t", WSURL: "w"}, launch)
	assert.Regexp(t, `^{"action":"launch","req_id":"\w+","merchant_uid":"alice","currency":"USD","gameId":"ox"}$`, <-bodies)
}

func TestRefusedLaunchIsPassedOn(t *testing.T) {
	refusal := reply{http.StatusForbidden, `{"error":{"code":"denied"}}`}
	s, bodies := siteWithPlatform(t, refusal)

	got := s.post("/api/launch", `{"player":"alice","gameId":"ox","nickname":"🎰","lang":"uk"}`, nil)

	require.Equal(t, refusal, got)
	assert.Contains(t, <-bodies, `"nickname":"🎰","lang":"uk"`)
}

func TestLaunchPassesOnTheReturnURL(t *testing.T) {
	s, bodies := siteWithPlatform(t, reply{http.StatusOK, `{}`})

	s.post("/api/launch", `{"player":"alice","gameId":"ox","return_url":"https://casino.example/"}`, nil)

	assert.Contains(t, <-bodies, `"return_url":"https://casino.example/"`)
}

func TestPlayersMoneyStaysInTheCurrencyOfTheirFirstTopUp(t *testing.T) {
	s := newSite(t)
	topUp := func(currency string) int {
		return s.post("/api/topup", `{"player": "yoko", "amount": 500, "currency": "`+currency+`"}`, http.Header{}).status
	}
	assert.Equal(t, []int{http.StatusOK, http.StatusOK, http.StatusConflict}, []int{topUp("JPY"), topUp(""), topUp("USD")})
	assert.Equal(t, rejected("d1", "wrong_currency"), s.debit("d1", "yoko"))
	inYen := s.wallet("debit", strings.Replace(debitBody("d2", "yoko"), "USD", "JPY", 1))
	assert.Contains(t, inYen.body, `"amount":1000,"currency":"JPY"`)
	assert.Equal(t, inYen, s.query("d2", "yoko"))
}
