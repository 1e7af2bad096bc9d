package merchant

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/httpclient"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/base/wire"
)

const (
	// Timeout bounds one call to a wallet.
	Timeout = 3 * time.Second
	// MaxAnswerBytes bounds its answer.
	MaxAnswerBytes = 16 << 10

	maxURLLength = 512
)

// Wallet is where a merchant keeps its players' money.
type Wallet struct {
	URL    string
	Secret Secret
	// Retiring are the earlier secrets, which sign too until their overlap ends.
	Retiring Secrets
}

// At returns the wallet at the address that a call was sent to, or as it is for a call that has none.
func (w Wallet) At(sentTo string) Wallet {
	w.URL = cmp.Or(sentTo, w.URL)
	return w
}

// Client calls wallets.
type Client struct {
	transport *http.Transport
	timeout   time.Duration
	allowHTTP bool

	mu sync.Mutex
	// Each wallet has its own connections, so that one which times out costs the others nothing.
	byURL map[string]httpclient.Client
}

// NewClient returns a client that insists on HTTPS, except on loopback or with allowHTTP.
func NewClient(allowHTTP bool) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone() //nolint:errcheck // That is its type.
	return &Client{transport: transport, timeout: Timeout, allowHTTP: allowHTTP, byURL: map[string]httpclient.Client{}}
}

func (c *Client) clientFor(wallet Wallet) httpclient.Client {
	c.mu.Lock()
	defer c.mu.Unlock()
	client, known := c.byURL[wallet.URL]
	if !known {
		client = httpclient.New(c.transport, c.timeout)
		c.byURL[wallet.URL] = client
	}
	return client
}

// Call sends one request. An error means that the outcome is unknown: the
// merchant may or may not have applied it, and may still.
func (c *Client) Call(ctx context.Context, wallet Wallet, request Request) (answer Answer, err error) {
	ctx, span := startCall(ctx, wallet, request.Action, string(request.ReqID))
	defer func() { endCall(span, answer.Status, err) }()
	body, err := post(ctx, c, wallet, request.Action, request.Body())
	if err != nil {
		return Answer{}, fmt.Errorf("%s: %w", request.Action, err)
	}
	if answer, err = ReadAnswer(request, body); err != nil {
		return Answer{}, fmt.Errorf("%s: odd answer: %w", request.Action, err)
	}
	return answer, nil
}

// Post signs and sends a request, and returns the body of an answer with status 200.
func Post[Request any](ctx context.Context, c *Client, wallet Wallet, action Action, request Request) ([]byte, error) {
	ctx, span := startCall(ctx, wallet, action, "")
	body, err := post(ctx, c, wallet, action, request)
	endCall(span, "answered", err)
	return body, err
}

// post is Post within a span that startCall began.
func post[Request any](ctx context.Context, c *Client, wallet Wallet, action Action, request Request) ([]byte, error) {
	if err := CheckURL(wallet.URL, c.allowHTTP); err != nil {
		return nil, err
	}
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	route := strings.TrimRight(wallet.URL, "/") + "/" + string(action)
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, route, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	call.Header.Set("Content-Type", "application/json")
	tracing.Inject(ctx, call.Header)
	if err := append(Secrets{wallet.Secret}, wallet.Retiring...).Sign(call.Header, body, time.Now()); err != nil {
		return nil, err
	}
	response, err := c.clientFor(wallet).Do(call)
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = response.Body.Close() }()
	if noteStatus(ctx, response.StatusCode); response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	answer, err := wire.ReadBody(response.Body, MaxAnswerBytes)
	switch {
	case err != nil && !errors.Is(err, wire.ErrTooLarge):
		return nil, explain(errors.Unwrap(err))
	case err == nil && len(answer) == 0:
		return nil, errors.New("odd answer: its body is empty")
	}
	return answer, err
}

// CheckURL refuses a wallet URL that money must not be sent to.
func CheckURL(walletURL string, allowHTTP bool) error {
	u, err := url.Parse(walletURL)
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https"):
		return errors.New("the wallet URL must look like https://host/path")
	case u.User != nil || strings.ContainsAny(walletURL, "?#"):
		return errors.New("the wallet URL must have no user, query or fragment")
	case u.Scheme == "http" && !allowHTTP && !isLoopback(u.Hostname()):
		return errors.New("the wallet URL must use HTTPS, unless it is on loopback or SLOTD_ALLOW_HTTP_WALLETS is set")
	}
	return wire.CheckLength("the wallet URL", walletURL, 1, maxURLLength)
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && ip.IsLoopback())
}
