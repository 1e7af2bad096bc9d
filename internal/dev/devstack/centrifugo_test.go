package devstack

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/centrifugal/centrifuge-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	ownChannel  = "slot:game:user:7"
	gameChannel = "slot:game"
)

// proxyCall is what Centrifugo sent to the proxy.
type proxyCall struct {
	Path    string          `json:"-"`
	Secret  string          `json:"-"`
	User    string          `json:"user"`
	Channel string          `json:"channel"`
	Data    []byte          `json:"b64data"`
	Meta    json.RawMessage `json:"meta"`
}

// proxy admits everyone as user 7, and answers every publish alike.
type proxy chan proxyCall

func (p proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call := proxyCall{Path: r.URL.Path, Secret: r.Header.Get("X-Proxy-Secret")}
	if err := json.NewDecoder(r.Body).Decode(&call); err != nil {
		call.Path = "malformed body: " + err.Error()
	}
	p <- call
	if r.URL.Path == "/internal/cf/connect" {
		fmt.Fprintf(w, `{"result":{"user":"7","meta":{"session":42},
			"subs":{%q:{"override":{"presence":{"value":false}}},%q:{}}}}`, ownChannel, gameChannel)
		return
	}
	fmt.Fprint(w, `{"result":{"data":{"reply":true}}}`)
}

func startProxied(t *testing.T) (*Centrifugo, proxy) {
	t.Helper()
	listener, err := Listen(0)
	require.NoError(t, err)
	calls := make(proxy, 100)
	server := &http.Server{Handler: calls, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { assert.NoError(t, server.Close()) })

	o := testOptions(t)
	o.ProxyURL = "http://" + listener.Addr().String()
	redis, err := StartRedis(t.Context(), o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, redis.Stop()) })
	c, err := StartCentrifugo(t.Context(), o, redis)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Stop()) })
	return c, calls
}

func receive[T any](t *testing.T, events <-chan T) (event T) {
	t.Helper()
	select {
	case event = <-events:
	case <-time.After(20 * time.Second):
		t.Fatalf("no %T arrived", event)
	}
	return event
}

// connect returns once the client is subscribed, with the proxy's connect call consumed.
func connect(t *testing.T, client *centrifuge.Client, calls proxy) proxyCall {
	t.Helper()
	t.Cleanup(client.Close)
	subscribed := make(chan string, 10)
	client.OnSubscribed(func(e centrifuge.ServerSubscribedEvent) { subscribed <- e.Channel })
	require.NoError(t, client.Connect())
	require.ElementsMatch(t, []string{ownChannel, gameChannel}, []string{receive(t, subscribed), receive(t, subscribed)})
	return receive(t, calls)
}

func TestConnectAndPublishGoThroughTheProxy(t *testing.T) {
	c, calls := startProxied(t)
	client := centrifuge.NewJsonClient(c.WSURL, centrifuge.Config{Data: []byte(`{"token":"jwt"}`)})
	published := make(chan string, 10)
	client.OnPublication(func(e centrifuge.ServerPublicationEvent) { published <- string(e.Data) })

	assert.Equal(t, proxyCall{
		Path: "/internal/cf/connect", Secret: proxySecret, Data: []byte(`{"token":"jwt"}`),
	}, connect(t, client, calls))

	_, err := client.Publish(t.Context(), ownChannel, []byte(`{"code":1001}`))
	require.NoError(t, err)
	assert.Equal(t, proxyCall{
		Path: "/internal/cf/publish", Secret: proxySecret, User: "7", Channel: ownChannel,
		Data: []byte(`{"code":1001}`), Meta: []byte(`{"session":42}`),
	}, receive(t, calls))
	assert.JSONEq(t, `{"reply":true}`, receive(t, published))

	assert.Contains(t, callAPI(t, c, "presence", gameChannel), `"user":"7"`)
	assert.Contains(t, callAPI(t, c, "history", ownChannel), "not available")
}

func callAPI(t *testing.T, c *Centrifugo, method, channel string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.APIURL+"/api/"+method,
		strings.NewReader(`{"channel":"`+channel+`"}`))
	require.NoError(t, err)
	req.Header.Set("X-API-Key", c.APIKey)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return string(body)
}

func TestPublishedBytesCannotReshapeTheProxyRequest(t *testing.T) {
	c, calls := startProxied(t)
	// Unlike the JSON protocol, Protobuf carries any bytes as data.
	client := centrifuge.NewProtobufClient(c.WSURL, centrifuge.Config{})
	connect(t, client, calls)

	for _, data := range []string{"\xff\x00", `{"code":`, `{},"user":"8"`, `{},"meta":{"session":1}`, `{}}{"user":"8"`} {
		_, err := client.Publish(t.Context(), ownChannel, []byte(data))
		require.NoError(t, err, data)
		assert.Equal(t, proxyCall{
			Path: "/internal/cf/publish", Secret: proxySecret, User: "7", Channel: ownChannel,
			Data: []byte(data), Meta: []byte(`{"session":42}`),
		}, receive(t, calls))
	}

	_, err := client.Publish(t.Context(), ownChannel, []byte(`{"user":"8"}`))
	require.NoError(t, err)
	assert.Equal(t, "7", receive(t, calls).User)
}
