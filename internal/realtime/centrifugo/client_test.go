package centrifugo_test

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/relay"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
)

// The server stands for a load balancer that speaks HTTP/2.
func TestClientLeavesAConnectionThatDiedSilently(t *testing.T) {
	var protocol atomic.Int64
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		protocol.Store(int64(in.ProtoMajor))
		_, _ = io.WriteString(out, `{"replies": [{}]}`)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	between, err := relay.Start(t.Context(), server.Listener.Addr().String())
	require.NoError(t, err)
	defer between.Close()
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AddCert(server.Certificate())
	client := centrifugo.NewTLS("https://"+between.Addr(), "key", trust)
	require.NoError(t, client.Ping(t.Context()))
	require.EqualValues(t, 2, protocol.Load())

	require.Equal(t, 1, between.Silence())
	require.Error(t, client.Ping(t.Context()))
	for failures := 1; client.Ping(t.Context()) != nil; failures++ {
		require.Less(t, failures, 5)
	}
	assert.Equal(t, 1, between.Silence(), "one new connection")
}
