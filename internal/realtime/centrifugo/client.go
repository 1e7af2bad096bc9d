// Package centrifugo is a small client for Centrifugo's server API. No other
// package knows that API, so another client could replace it here alone.
package centrifugo

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/httpclient"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

const timeout = 2 * time.Second

// Client calls any node of a Centrifugo cluster.
type Client struct {
	// Channels must be set before anything is sent to those that players share.
	Channels protocol.Channels

	url, key string
	http     httpclient.Client
}

// New returns a client for the server at url, which does not include "/api".
func New(url, apiKey string) *Client { return NewTLS(url, apiKey, nil) }

// NewTLS is New with the TLS settings for an https URL. nil trusts the system's authorities.
func NewTLS(url, apiKey string, secure *tls.Config) *Client {
	transport := &http.Transport{IdleConnTimeout: time.Minute, TLSClientConfig: secure, ForceAttemptHTTP2: true}
	return &Client{url: strings.TrimRight(url, "/"), key: apiKey, http: httpclient.New(transport, timeout)}
}

// Publish sends a message to a channel.
func (c *Client) Publish(ctx context.Context, channel string, payload protocol.Payload) error {
	return c.PublishEach(ctx, map[string]protocol.Payload{channel: payload})
}

// PublishEach sends each channel its message, in one call.
func (c *Client) PublishEach(ctx context.Context, byChannel map[string]protocol.Payload) error {
	var commands []command
	for channel, payload := range byChannel {
		commands = append(commands, command{Publish: &publish{channel, protocol.Wrap(payload)}})
	}
	_, err := c.batch(ctx, commands...)
	return err
}

// Eviction is one connection to close.
type Eviction struct {
	Player ids.Player
	Client ids.Client
	Why    protocol.Disconnect
}

// Disconnect asks for connections to be closed, which happens some time after it returns.
func (c *Client) Disconnect(ctx context.Context, evictions ...Eviction) error {
	var commands []command
	for _, e := range evictions {
		if e.Client != "" { // Centrifugo takes no client to mean all of the player's.
			commands = append(commands, command{Disconnect: &disconnect{e.Player.String(), e.Client, e.Why}})
		}
	}
	_, err := c.batch(ctx, commands...)
	return err
}

// Presence is the connections in a game, each with its player.
type Presence map[ids.Client]ids.Player

// Presence returns who is in each of the games, and not muted.
func (c *Client) Presence(ctx context.Context, games ...ids.Game) (map[ids.Game]Presence, error) {
	return c.presence(ctx, games, protocol.GameChannel, protocol.ApartChannel)
}

// presence returns who is on any of each game's channels. It has no partial
// answer: "could not ask" must never be read as "nobody is there".
func (c *Client) presence(ctx context.Context, games []ids.Game, channels ...func(ids.Game) string) (map[ids.Game]Presence, error) {
	var commands []command
	all := make(map[ids.Game]Presence, len(games))
	for _, game := range games {
		all[game] = Presence{}
		for _, channel := range channels {
			commands = append(commands, command{Presence: &presence{channel(game)}})
		}
	}
	replies, err := c.batch(ctx, commands...)
	if err != nil {
		return nil, err
	}
	for i := range commands {
		game := games[i/len(channels)]
		if replies[i].Presence == nil {
			return nil, fmt.Errorf("centrifugo sent no presence for %s", game)
		}
		for client, info := range replies[i].Presence.Clients {
			all[game][client], _ = ids.Parse[ids.Player](info.User)
		}
	}
	return all, nil
}

// Ping checks the address and the key.
func (c *Client) Ping(ctx context.Context) error {
	_, err := c.batch(ctx, command{Presence: &presence{protocol.GameChannel("-")}})
	return err
}

func (c *Client) batch(ctx context.Context, commands ...command) ([]reply, error) {
	if len(commands) == 0 {
		return nil, nil
	}
	replies, err := c.post(ctx, commands)
	if err != nil {
		return nil, fmt.Errorf("call Centrifugo: %w", err)
	}
	if len(replies) != len(commands) {
		return nil, fmt.Errorf("centrifugo answered %d of %d commands", len(replies), len(commands))
	}
	for _, r := range replies {
		if r.Error != nil { // These come with HTTP status 200.
			return nil, fmt.Errorf("centrifugo error %d: %s", r.Error.Code, r.Error.Message)
		}
	}
	return replies, nil
}

func (c *Client) post(ctx context.Context, commands []command) ([]reply, error) {
	body, err := json.Marshal(batchRequest{commands})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+"/api/batch", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-API-Key", c.key)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	var answer batchResponse
	err = json.UnmarshalRead(response.Body, &answer)
	return answer.Replies, err
}
