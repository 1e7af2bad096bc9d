package testbed

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Provider decides tickets as a test tells it to, player by player. It accepts those of anybody else, and cancels when asked.
type Provider struct {
	merchant.Wallet
	Close func()

	mu      sync.Mutex
	scripts map[ids.Player]TicketScript
	booked  map[string]ticket.Status
	calls   []ticket.Request
}

// A TicketScript answers a call. book stores a status, unless the ticket has a final one, and returns what
// the ticket then has. A script returns the status to send, or "" for a reply that is lost.
type TicketScript func(r ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status

// Scripts that many tests need.
var (
	Sound TicketScript = func(r ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		if r.Action == ticket.Cancel {
			return book(ticket.Cancelled)
		}
		return book(ticket.Accepted)
	}
	Rejecting TicketScript = func(_ ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		return book(ticket.Rejected)
	}
	// Standing accepts, and refuses to cancel.
	Standing TicketScript = func(_ ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		return book(ticket.Accepted)
	}
	// Mute accepts, and never says so.
	Mute TicketScript = func(_ ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		book(ticket.Accepted)
		return ""
	}
)

// NewProvider serves one until it is closed.
func NewProvider() *Provider {
	p := &Provider{scripts: map[ids.Player]TicketScript{}, booked: map[string]ticket.Status{}}
	server := httptest.NewServer(p)
	p.Wallet, p.Close = merchant.Wallet{URL: server.URL, Secret: merchant.NewSecret()}, server.Close
	return p
}

// Treat sets the script for a player's tickets.
func (p *Provider) Treat(player ids.Player, script TicketScript) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scripts[player] = script
}

// Calls returns those about a player's tickets.
func (p *Provider) Calls(player ids.Player) []ticket.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.calls), func(r ticket.Request) bool { return r.Player != player })
}

func (p *Provider) ServeHTTP(w http.ResponseWriter, call *http.Request) {
	body, _ := io.ReadAll(call.Body)
	r, err := wire.DecodeExact[ticket.Request](body)
	if err := cmp.Or(err, p.Secret.Verify(call.Header, body)); err != nil || call.URL.Path != "/"+string(r.Action) {
		http.Error(w, "a bad call", http.StatusBadRequest)
		return
	}
	p.mu.Lock()
	script := p.scripts[r.Player]
	p.calls = append(p.calls, r)
	p.mu.Unlock()
	if script == nil {
		script = Sound
	}
	status := script(r, func(status ticket.Status) ticket.Status {
		p.mu.Lock()
		defer p.mu.Unlock()
		if before := p.booked[r.ID]; before != ticket.Rejected && before != ticket.Cancelled {
			p.booked[r.ID] = status
		}
		return p.booked[r.ID]
	})
	if status == "" {
		panic(http.ErrAbortHandler) // This is how a handler drops its connection.
	}
	_ = json.MarshalWrite(w, ticket.Answer{ID: r.ID, Status: status, Stake: r.Stake, Currency: r.Currency, Reference: wire.ID("P-" + r.ID[24:])})
}
