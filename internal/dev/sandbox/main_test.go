package sandbox_test

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/devstack"
	"github.com/slotd/slotd/internal/dev/sandbox"
)

const maxAmount int64 = 1<<53 - 1

var mysql *devstack.MySQL

func TestMain(m *testing.M) {
	if err := runWithMySQL(m); err != nil {
		log.Fatal(err)
	}
}

func runWithMySQL(m *testing.M) (err error) {
	dir, err := os.MkdirTemp("", "sandbox")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	mysql, err = devstack.StartMySQL(context.Background(), devstack.Options{Dir: dir, Progress: os.Stderr})
	if err != nil {
		return err
	}
	m.Run() // the test binary exits with its result
	return mysql.Stop()
}

// site is a merchant on a database of its own.
type site struct {
	t        *testing.T
	config   sandbox.Config
	merchant *sandbox.Merchant
	client   sandbox.Client
}

func newSecret() string {
	return "whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text()))
}

func newConfig(t *testing.T) sandbox.Config {
	t.Helper()
	dsn, err := mysql.CreateDatabase(t.Context(), rand.Text())
	require.NoError(t, err)
	return sandbox.Config{
		DSN: dsn, MerchantID: "12", RequestSecret: newSecret(), WalletSecret: newSecret(), Currency: "USD",
		Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
}

func newSite(t *testing.T) site {
	t.Helper()
	return openSite(t, newConfig(t))
}

func openSite(t *testing.T, config sandbox.Config) site {
	t.Helper()
	merchant, err := sandbox.Open(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, merchant.Close()) })
	server := httptest.NewServer(merchant)
	t.Cleanup(server.Close)
	return site{t: t, config: config, merchant: merchant, client: sandbox.Client{URL: server.URL}}
}

type reply struct {
	status int
	body   string
}

func (s site) post(path, body string, header http.Header) reply {
	req := httptest.NewRequestWithContext(s.t.Context(), http.MethodPost, path, strings.NewReader(body))
	req.Header = header
	recorder := httptest.NewRecorder()
	s.merchant.ServeHTTP(recorder, req)
	return reply{recorder.Code, strings.TrimSpace(recorder.Body.String())}
}

func (s site) sign(secret string, at time.Time, body string) http.Header {
	signer, err := webhooks.NewWebhook(secret)
	require.NoError(s.t, err)
	id := rand.Text()
	signature, err := signer.Sign(id, at, []byte(body))
	require.NoError(s.t, err)
	return http.Header{
		"Webhook-Id":        {id},
		"Webhook-Timestamp": {strconv.FormatInt(at.Unix(), 10)},
		"Webhook-Signature": {signature},
	}
}

// wallet calls a wallet route as the platform would.
func (s site) wallet(route, body string) reply {
	return s.post("/wallet/"+route, body, s.sign(s.config.WalletSecret, time.Now(), body))
}

func debitBody(reqID, player string) string {
	return fmt.Sprintf(`{"action":"debit","req_id":%q,"merchant_uid":%q,"gameId":"ox","currency":"USD",
		"launch_req_id":"l1"}`, reqID, player)
}

func creditBody(reqID, player, amount string) string {
	return fmt.Sprintf(`{"action":"credit","req_id":%q,"merchant_uid":%q,"gameId":"ox","currency":"USD",
		"amount":%s,"kind":"cashout"}`, reqID, player, amount)
}

func (s site) debit(reqID, player string) reply {
	return s.wallet("debit", debitBody(reqID, player))
}

func (s site) credit(reqID, player string, amount int64) reply {
	return s.wallet("credit", creditBody(reqID, player, strconv.FormatInt(amount, 10)))
}

func (s site) query(reqID, player string) reply {
	return s.wallet("query", fmt.Sprintf(`{"action":"query","req_id":%q,"merchant_uid":%q}`, reqID, player))
}

func (s site) topUp(player string, amount int64) {
	s.t.Helper()
	_, err := s.client.TopUp(s.t.Context(), player, amount)
	require.NoError(s.t, err)
}

func (s site) account(player string) sandbox.Account {
	s.t.Helper()
	account, err := s.client.Account(s.t.Context(), player)
	require.NoError(s.t, err)
	return account
}

func assertDone(t *testing.T, got reply, reqID string, amount int64) {
	t.Helper()
	assert.Equal(t, http.StatusOK, got.status)
	assert.Regexp(t, fmt.Sprintf(
		`^{"req_id":%q,"status":"done","amount":%d,"currency":"USD","merchant_tx_id":"\d+"}$`, reqID, amount), got.body)
}

func rejected(reqID, reason string) reply {
	return reply{http.StatusOK, fmt.Sprintf(`{"req_id":%q,"status":"rejected","reason":%q}`, reqID, reason)}
}
