// Package httpclient calls one server over connections that may die without a
// word, as when a firewall forgets them. Go's client would go on choosing those.
package httpclient

import (
	"net/http"
	"os"
	"time"
)

const (
	// idleConnections is enough for a seamless wallet, which has a call under way for each player who is spinning.
	idleConnections = 1024
	// An HTTP/2 connection carries every call, so it is dropped once it has been silent for both of these.
	pingAfter   = 5 * time.Second
	pingTimeout = 3 * time.Second
)

// Client follows no redirect.
type Client struct{ http *http.Client }

// New returns a client whose calls last at most the timeout. It has a copy of the transport, and so connections of its own.
func New(transport *http.Transport, timeout time.Duration) Client {
	transport = transport.Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = idleConnections, idleConnections
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingTimeout}
	return Client{&http.Client{
		Transport: transport, Timeout: timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Do sends a request.
func (c Client) Do(request *http.Request) (*http.Response, error) {
	response, err := c.http.Do(request)
	if os.IsTimeout(err) {
		// What killed this connection will have killed the idle ones, and each would cost another timeout.
		c.http.CloseIdleConnections()
	}
	return response, err
}
