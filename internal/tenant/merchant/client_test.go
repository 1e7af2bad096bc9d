package merchant

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	debit  = Request{Action: Debit, ReqID: "t", MerchantUID: "Alice ", Game: "g", Currency: "USD", LaunchReqID: "l"}
	credit = Request{Action: Credit, ReqID: "t", MerchantUID: "Alice ", Game: "g", Currency: "USD", Amount: 1250, Kind: "cashout"}
)

func done(amount string) string {
	return `{"req_id": "t", "status": "done", "currency": "USD", "amount": ` + amount + `}`
}

func serve(t *testing.T, handler http.HandlerFunc) Wallet {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Wallet{URL: server.URL + "/private-path/", Secret: NewSecret()}
}

func answered(t *testing.T, request Request, status int, body string) (Answer, error) {
	return NewClient(false).Call(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}), request)
}

func TestCallsAreSignedAndSayWhatTheContractSays(t *testing.T) {
	const who = `"req_id": "t", "merchant_uid": "Alice "`
	for request, want := range map[Request]string{
		debit:          `{"action": "debit", ` + who + `, "gameId": "g", "currency": "USD", "launch_req_id": "l"}`,
		credit:         `{"action": "credit", ` + who + `, "gameId": "g", "currency": "USD", "amount": 1250, "kind": "cashout"}`,
		credit.Query(): `{"action": "query", ` + who + `}`,
	} {
		secret := NewSecret()
		wallet := serve(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			assert.Equal(t, "POST /private-path/"+string(request.Action), r.Method+" "+r.URL.Path)
			assert.JSONEq(t, want, string(body))
			assert.NoError(t, secret.Verify(r.Header, body))
			_, _ = io.WriteString(w, done("1250"))
		})
		_, err := NewClient(false).Call(t.Context(), Wallet{URL: wallet.URL, Secret: secret}, request)
		assert.NoError(t, err)
	}
}

func TestPlainAnswersAreRead(t *testing.T) {
	for _, c := range []struct {
		request Request
		body    string
		want    Answer
	}{
		{debit, done("0"), Answer{Status: Done}},
		{debit.Query(), done("9007199254740991"), Answer{Status: Done, Amount: 1<<53 - 1}},
		{credit, done(`1250, "merchant_tx_id": 88, "more": {}`), Answer{Status: Done, Amount: 1250, TxID: "88"}},
		{credit, `{"req_id": "t", "status": "rejected", "reason": "closed"}`, Answer{Status: Rejected, Reason: "closed"}},
		{credit.Query(), `{"req_id": "t", "status": "not_found"}`, Answer{Status: NotFound}},
	} {
		got, err := answered(t, c.request, http.StatusOK, c.body)
		require.NoError(t, err, c.body)
		assert.Equal(t, c.want, got)
	}
}

func TestEveryOddAnswerIsUnknown(t *testing.T) {
	unknown := func(request Request, status int, body string) {
		t.Helper()
		got, err := answered(t, request, status, body)
		assert.Error(t, err, "%s answered %d %.100s", request.Action, status, body)
		assert.Zero(t, got)
	}
	good := done("1250")
	for _, body := range []string{
		"", "null", "{}", "[]", "OK", good[:len(good)-1], good + good, good + strings.Repeat(" ", MaxAnswerBytes),
		done("null"), done("-1"), done("12.5"), done(`"1250"`), done("9007199254740992"), done(`1250, "amount": 1250`),
		strings.Replace(good, "amount", "Amount", 1),
		strings.Replace(good, `"t"`, `"T"`, 1),
		strings.Replace(good, "USD", "EUR", 1),
		strings.Replace(good, "currency", "unit", 1),
		strings.Replace(good, "done", "pending", 1),
		`{"status": "rejected"}`, `{"req_id": "other", "status": "rejected"}`, `{"req_id": "t", "status": "not_found"}`,
	} {
		unknown(debit, http.StatusOK, body)
		unknown(credit, http.StatusOK, body)
	}
	for _, amount := range []string{"0", "1249", "1251"} {
		unknown(credit, http.StatusOK, done(amount))
		unknown(credit.Query(), http.StatusOK, done(amount))
	}
	for _, status := range []int{201, 202, 400, 404, 409, 500} {
		unknown(debit, status, good)
		unknown(debit, status, `{"req_id": "t", "status": "rejected"}`)
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	for _, status := range []int{http.StatusFound, http.StatusTemporaryRedirect} {
		wallet := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere.URL, status) })
		_, err := NewClient(false).Call(t.Context(), wallet, credit)
		assert.ErrorContains(t, err, "HTTP status 30")
	}
}

func TestSilenceIsUnknownAndItsErrorHidesTheURL(t *testing.T) {
	client := NewClient(false)
	require.Equal(t, 3*time.Second, client.timeout)
	client.timeout = 100 * time.Millisecond
	for _, handler := range []http.HandlerFunc{
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		func(http.ResponseWriter, *http.Request) { <-t.Context().Done() },
		func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, done("1250"))
			_ = http.NewResponseController(w).Flush()
			<-t.Context().Done()
		},
	} {
		_, err := client.Call(t.Context(), serve(t, handler), credit)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "private-path")
	}
}

func TestFailedCallIsExplainedInWords(t *testing.T) {
	for words, handler := range map[string]http.HandlerFunc{
		"credit: the server hung up without answering": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"credit: the server hung up in the middle of its answer": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = io.WriteString(w, "{")
		},
		"credit: odd answer: its body is empty": func(http.ResponseWriter, *http.Request) {},
	} {
		_, err := NewClient(false).Call(t.Context(), serve(t, handler), credit)
		assert.ErrorContains(t, err, words)
	}
	for words, cause := range map[string]error{
		"nothing is listening":      &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED},
		"hung up without answering": &net.OpError{Op: "read", Err: syscall.ECONNRESET},
		"could not be looked up":    &net.OpError{Op: "dial", Err: &net.DNSError{IsNotFound: true}},
		"cannot be trusted":         &tls.CertificateVerificationError{Err: io.ErrNoProgress},
		"the connection failed (":   io.ErrNoProgress,
	} {
		assert.ErrorContains(t, explain(&url.Error{Err: cause}), words)
	}
}

// CheckURL only reads the text: nothing here is called.
func TestWalletURLNeedsHTTPSExceptOnLoopback(t *testing.T) {
	for _, url := range []string{"https://wallet.example/a/", "http://127.0.0.1:8090", "http://localhost/w", "http://[::1]:1"} {
		assert.NoError(t, CheckURL(url, false), url)
	}
	for _, url := range []string{"http://wallet.example", "HTTP://wallet.example", "http://localhost.example", "http://127.0.0.1.example", "http://192.0.2.1"} {
		assert.ErrorContains(t, CheckURL(url, false), "HTTPS", url)
		assert.NoError(t, CheckURL(url, true), url)
	}
	for _, url := range []string{
		"", "wallet.example", "ftp://wallet.example", "https://", "https://:443", "https://a b.example", "https://user:pass@wallet.example",
		"https://wallet.example?", "https://wallet.example/#a", "https://wallet.example/" + strings.Repeat("a", maxURLLength),
	} {
		assert.Error(t, CheckURL(url, true), url)
	}
}

func TestStoredURLIsCheckedAgainAtEveryCall(t *testing.T) {
	wallet := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the wallet was called") })
	wallet.URL += "?a"
	_, err := NewClient(false).Call(t.Context(), wallet, credit)
	assert.ErrorContains(t, err, "the wallet URL must")
}
