package devstack

import (
	"net/http"
	"testing"

	"github.com/centrifugal/centrifuge-go"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoTokenGetsAClientPastTheProxy(t *testing.T) {
	c, calls := startProxied(t)
	claims := jwt.RegisteredClaims{Subject: "7"}
	unsigned, err := jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType)
	require.NoError(t, err)
	emptyKey, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte{})
	require.NoError(t, err)

	for _, token := range []string{unsigned, emptyKey, "nonsense"} {
		client := centrifuge.NewJsonClient(c.WSURL, centrifuge.Config{Token: token})
		t.Cleanup(client.Close)
		reasons := make(chan string, 10)
		client.OnDisconnected(func(e centrifuge.DisconnectedEvent) { reasons <- e.Reason })
		require.NoError(t, client.Connect())
		assert.Equal(t, "invalid token", receive(t, reasons))
	}
	assert.Empty(t, calls)
}

func TestClientHasNoRightsOfItsOwn(t *testing.T) {
	c, calls := startProxied(t)
	client := centrifuge.NewJsonClient(c.WSURL, centrifuge.Config{})
	connect(t, client, calls)

	_, err := client.Presence(t.Context(), gameChannel)
	assert.ErrorContains(t, err, "permission denied")
	_, err = client.PresenceStats(t.Context(), gameChannel)
	assert.ErrorContains(t, err, "permission denied")
	_, err = client.History(t.Context(), ownChannel)
	assert.ErrorContains(t, err, "not available")
	_, err = client.Publish(t.Context(), "outside", []byte(`{}`))
	assert.ErrorContains(t, err, "permission denied")

	for _, channel := range []string{"slot:game:user:8", "slot:game#7", "outside"} {
		subscription, err := client.NewSubscription(channel)
		require.NoError(t, err)
		reasons := make(chan string, 10)
		subscription.OnUnsubscribed(func(e centrifuge.UnsubscribedEvent) { reasons <- e.Reason })
		require.NoError(t, subscription.Subscribe())
		assert.Equal(t, "permission denied", receive(t, reasons), channel)
	}
}

func TestOnlyLoopbackPagesMayConnect(t *testing.T) {
	c, calls := startProxied(t)
	from := func(origin string) *centrifuge.Client {
		return centrifuge.NewJsonClient(c.WSURL, centrifuge.Config{Header: http.Header{"Origin": {origin}}})
	}

	connect(t, from("http://127.0.0.1:8080"), calls)
	connect(t, from("http://localhost:8080"), calls)

	stranger := from("http://localhost.example:8080")
	defer stranger.Close()
	assert.ErrorContains(t, stranger.Connect(), "bad handshake")
}

func TestAPINeedsItsKeyAndHealthDoesNot(t *testing.T) {
	c, _ := startProxied(t)
	ask := func(method, path string) error {
		req, err := http.NewRequestWithContext(t.Context(), method, c.APIURL+path, http.NoBody)
		require.NoError(t, err)
		return probeHTTP(req)
	}

	assert.ErrorContains(t, ask(http.MethodPost, "/api/info"), "401")
	assert.NoError(t, ask(http.MethodGet, "/health"))
}
