// Package provider is a pretend odds provider. It plays invented football matches, sends their feed to slotd, and decides tickets.
//
// It is written against docs/integrate/sports-provider.md alone, and imports nothing of slotd, so it is also a model to copy.
// Its faults are switched on from Go, never by a route of its own.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	defaultMatchLength = 3 * time.Minute
	minMatchLength     = 500 * time.Millisecond
)

// Config is what a provider is told by slotd's operator, and how it plays.
type Config struct {
	// FeedURL is the whole route, such as http://127.0.0.1:8080/sports/feed.
	FeedURL      string
	FeedSecret   string
	TicketSecret string
	// MatchLength is the time from kick-off to the whistle: 3 minutes by default, and at least 500 ms.
	// A match is offered for as long again before it starts, and three start in that time.
	MatchLength time.Duration
	// Seed chooses the teams, their strengths and the goals.
	Seed uint64
	// DSN is a MySQL database in which tickets and unfinished matches outlive the process. With none, they do not.
	DSN string
	// Transport and Log are optional.
	Transport http.RoundTripper
	Log       *slog.Logger
}

// Provider serves POST /ticket and POST /cancel, and sends its feed while Run runs.
type Provider struct {
	http.Handler
	config   Config
	feed     *feed
	verifier *webhooks.Webhook
	store    store
	finished chan struct{} // Closed once Finish has nothing left to wait for.

	mu        sync.Mutex
	faults    Faults
	finishing bool
	playing   []*match // Only Run changes it.
	played    []record
	tickets   map[string]Ticket
}

// Open returns a provider that has no fault switched on, and that takes up whatever its database has left unfinished.
func Open(ctx context.Context, c Config) (*Provider, error) {
	c.MatchLength = cmp.Or(c.MatchLength, defaultMatchLength)
	if c.MatchLength < minMatchLength {
		return nil, fmt.Errorf("a match must last at least %s", minMatchLength)
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	p := &Provider{config: c, finished: make(chan struct{}), tickets: map[string]Ticket{}}

	var err error
	if p.feed, err = newFeed(c, p.Faults); err != nil {
		return nil, err
	}
	if p.verifier, err = webhooks.NewWebhook(c.TicketSecret); err != nil {
		return nil, fmt.Errorf("read the ticket secret: %w", err)
	}
	if p.store, err = openStore(ctx, c.DSN); err != nil {
		return nil, fmt.Errorf("open the provider's database: %w", err)
	}
	if err := p.restore(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("read the provider's database: %w", err), p.Close())
	}

	mux := http.NewServeMux()
	mux.HandleFunc("POST /ticket", p.serve(placeAction))
	mux.HandleFunc("POST /cancel", p.serve(cancelAction))
	p.Handler = mux
	return p, nil
}

func (p *Provider) restore(ctx context.Context) error {
	return errors.Join(
		load(ctx, p.store, matchKind, func(r record) { p.playing = append(p.playing, newMatch(r)) }),
		load(ctx, p.store, ticketKind, func(t Ticket) { p.tickets[t.ID] = t }),
	)
}

// Close lets go of the database. Call it after Run has returned.
func (p *Provider) Close() error { return p.store.close() }

// Finish switches every fault off, starts no more matches, and plays out the rest at once, with their corrections.
// It returns when slotd has taken every result. Run must be running, and goes on sending alive.
func (p *Provider) Finish(ctx context.Context) error {
	p.mu.Lock()
	p.faults, p.finishing = Faults{}, true
	p.mu.Unlock()
	select {
	case <-p.finished:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("finish the provider's matches: %w", ctx.Err())
	}
}
