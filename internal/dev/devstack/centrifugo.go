package devstack

import (
	"context"
	"crypto/rand"
	_ "embed" // for centrifugo.json
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// centrifugoSettings is also mounted by docker-compose.yml. Addresses and
// secrets are left to the environment.
//
// It has no token key on purpose: with one, a client that sends a token would
// be admitted without the connect proxy being asked. And it logs from
// "warn" up, because at "info" each connect that fails is logged with its launch token.
//
//go:embed centrifugo.json
var centrifugoSettings []byte

// Centrifugo is a Centrifugo node on the Redis engine, which asks slotd about
// every connect and publish.
type Centrifugo struct {
	server
	APIURL string // http://host:port, without /api
	APIKey string
	WSURL  string // ws://host:port/connection/websocket

	redisURL    string
	proxyURL    string
	proxySecret string
	slowPings   bool
}

// StartCentrifugo starts Centrifugo with a new API key. It needs o.ProxyURL and
// o.ProxySecret.
func StartCentrifugo(ctx context.Context, o Options, redis *Redis) (*Centrifugo, error) {
	if o.ProxyURL == "" || o.ProxySecret == "" {
		return nil, errors.New("start Centrifugo: it needs the proxy's URL and secret")
	}
	c := &Centrifugo{
		APIKey:      rand.Text() + rand.Text(),
		redisURL:    redis.URL,
		proxyURL:    strings.TrimSuffix(o.ProxyURL, "/"),
		proxySecret: o.ProxySecret,
		slowPings:   o.SlowPings,
	}
	return c.run(ctx, o)
}

// StartPeer starts another node of the same cluster. o.Dir must be a folder of its own.
func (c *Centrifugo) StartPeer(ctx context.Context, o Options) (*Centrifugo, error) {
	peer := &Centrifugo{APIKey: c.APIKey, redisURL: c.redisURL, proxyURL: c.proxyURL, proxySecret: c.proxySecret}
	return peer.run(ctx, o)
}

func (c *Centrifugo) run(ctx context.Context, o Options) (*Centrifugo, error) {
	err := c.start(ctx, o, recipe{
		program:    centrifugoProgram,
		usualPorts: []int{8000},
		prepare:    c.configure,
		probe:      c.callAPI,
	})
	if err != nil {
		return nil, err
	}
	addr := c.ports[0].addr()
	c.APIURL, c.WSURL = "http://"+addr, "ws://"+addr+"/connection/websocket"
	return c, nil
}

func (c *Centrifugo) configure(context.Context) (args, env []string, err error) {
	file := filepath.Join(c.dir, "centrifugo.json")
	if err := os.WriteFile(file, centrifugoSettings, 0o600); err != nil {
		return nil, nil, fmt.Errorf("write settings: %w", err)
	}
	if c.slowPings {
		env = []string{"CENTRIFUGO_CLIENT_PING_INTERVAL=25s", "CENTRIFUGO_CLIENT_PONG_TIMEOUT=20s"}
	}
	return []string{"--config", file}, append(env,
		"GOGC=300", // Its heap is small and turns over fast.
		"CENTRIFUGO_HTTP_SERVER_ADDRESS="+loopback,
		"CENTRIFUGO_HTTP_SERVER_PORT="+c.ports[0].String(),
		"CENTRIFUGO_HTTP_API_KEY="+c.APIKey,
		"CENTRIFUGO_ENGINE_REDIS_ADDRESS="+c.redisURL,
		"CENTRIFUGO_CLIENT_PROXY_CONNECT_ENDPOINT="+c.proxyURL+"/internal/cf/connect",
		"CENTRIFUGO_CHANNEL_PROXY_PUBLISH_ENDPOINT="+c.proxyURL+"/internal/cf/publish",
		"CENTRIFUGO_VAR_PROXY_SECRET="+c.proxySecret,
	), nil
}

// callAPI uses the key, so another Centrifugo on the port cannot pass for ours.
func (c *Centrifugo) callAPI(ctx context.Context) error {
	url := "http://" + c.ports[0].addr() + "/api/presence_stats"
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(`{"channel":"slot:ready"}`))
	if err != nil {
		return err
	}
	req.Header.Set("X-API-Key", c.APIKey)
	return probeHTTP(req)
}
