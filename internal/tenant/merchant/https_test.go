package merchant_test

import (
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/relay"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

var query = merchant.Request{Action: merchant.Query, ReqID: "t1", MerchantUID: "ann"}

// httpsWallet is behind a relay, and has never heard of any transfer.
type httpsWallet struct {
	merchant.Wallet
	*relay.Relay
	authority *x509.CertPool
	protocol  atomic.Int64
}

// startHTTPSWallet answers nothing until it has had so many calls, each of which needs a connection of its own on HTTP/1.1.
func startHTTPSWallet(t *testing.T, http2 bool, together int64) *httpsWallet {
	w, gathered := &httpsWallet{authority: x509.NewCertPool()}, make(chan struct{})
	var calls atomic.Int64
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		if w.protocol.Store(int64(in.ProtoMajor)); calls.Add(1) == together {
			close(gathered)
		}
		<-gathered
		_, _ = io.WriteString(out, `{"req_id": "t1", "status": "not_found"}`)
	}))
	server.EnableHTTP2, server.Config.ErrorLog = http2, log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	w.authority.AddCert(server.Certificate())
	var err error
	w.Relay, err = relay.Start(t.Context(), server.Listener.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	w.Wallet = merchant.Wallet{URL: "https://" + w.Addr(), Secret: merchant.NewSecret()}
	return w
}

func (w *httpsWallet) client() *merchant.Client {
	client := merchant.NewClient(false)
	client.Trust(w.authority)
	return client
}

func TestWalletWithAnUnknownCertificateIsNotCalled(t *testing.T) {
	t.Parallel()
	w := startHTTPSWallet(t, true, 1)
	_, err := merchant.NewClient(false).Call(t.Context(), w.Wallet, query)
	require.ErrorContains(t, err, "certificate")
	assert.Zero(t, w.protocol.Load())
}

func TestOneTimeoutDropsEveryIdleConnectionThatDiedWithIt(t *testing.T) {
	t.Parallel()
	for protocol, http2 := range map[int64]bool{1: false, 2: true} {
		t.Run(map[bool]string{false: "HTTP 1.1", true: "HTTP 2"}[http2], func(t *testing.T) {
			t.Parallel()
			const together = 6
			w := startHTTPSWallet(t, http2, together)
			client := w.client()
			var calls sync.WaitGroup
			for range together {
				calls.Go(func() {
					_, err := client.Call(t.Context(), w.Wallet, query)
					assert.NoError(t, err)
				})
			}
			calls.Wait()
			require.Equal(t, protocol, w.protocol.Load())

			require.Positive(t, w.Silence())
			failures := 0
			for ; failures < together; failures++ {
				if _, err := client.Call(t.Context(), w.Wallet, query); err == nil {
					break
				}
			}
			// On HTTP/2 the stream that timed out may still hold the connection, which then fails its ping.
			assert.Contains(t, map[bool][]int{false: {1}, true: {1, 2, 3}}[http2], failures)
		})
	}
}

func TestDeadHTTP2ConnectionIsDroppedAlthoughItIsNeverIdle(t *testing.T) {
	t.Parallel()
	w := startHTTPSWallet(t, true, 1)
	client := w.client()
	_, err := client.Call(t.Context(), w.Wallet, query)
	require.NoError(t, err)

	require.Equal(t, 1, w.Silence())
	var answered atomic.Bool
	var calls sync.WaitGroup
	for range 30 { // One a second, so that they overlap.
		calls.Go(func() {
			if _, err := client.Call(t.Context(), w.Wallet, query); err == nil {
				answered.Store(true)
			}
		})
		if time.Sleep(time.Second); answered.Load() {
			break
		}
	}
	calls.Wait()
	assert.True(t, answered.Load())
}
