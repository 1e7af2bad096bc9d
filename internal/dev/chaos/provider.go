package chaos

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/provider"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// matchLength has a match end every 4 s, and a wrong result stand for nearly 3 s, which is time enough to pay it.
const matchLength = 12 * time.Second

// faultyProvider is the odds provider, with a tap on both directions that shows whether a fault has spoiled anything.
type faultyProvider struct {
	*provider.Provider
	server *httptest.Server
	log    *os.File

	callsHeld atomic.Int64
	watcher   atomic.Pointer[callWatcher]
	// repeats counts the copies that slotd has answered of messages that it had already answered.
	repeats  atomic.Int64
	answered sync.Map // Has the hash of each message.
	// holdRollbacks keeps those from slotd, and so the rest of the feed too.
	holdRollbacks atomic.Bool

	switching sync.Mutex
}

// callWatcher hears of each call that comes while it is set: before the provider does, and when it has ended.
type callWatcher struct {
	came  func()
	ended func(ticketCall)
}

// ticketCall is a call from slotd, and what came of it.
type ticketCall struct {
	asked, answer ticketFields
	took          time.Duration
	dropped       bool
	answerIsJSON  bool
}

type ticketFields struct {
	Action string          `json:"action"`
	ID     string          `json:"ticket_id"`
	Stake  int64           `json:"stake"`
	Status provider.Status `json:"status"`
}

// open has it take tickets, and gives slotd its settings. It sends no feed until Run is called.
func (p *faultyProvider) open(ctx context.Context, stack *cluster.Cluster, o Options) (err error) {
	if p.log, err = os.Create(filepath.Join(o.Dir, "provider.log")); err != nil {
		return err
	}
	feedSecret, ticketSecret := string(merchant.NewSecret()), string(merchant.NewSecret())
	p.Provider, err = provider.Open(ctx, provider.Config{
		FeedURL: stack.URL + "/sports/feed", FeedSecret: feedSecret, TicketSecret: ticketSecret,
		MatchLength: matchLength, Seed: o.Seed, Transport: p, Log: slog.New(slog.NewTextHandler(p.log, nil)),
	})
	if err != nil {
		return errors.Join(err, p.log.Close())
	}
	p.server = httptest.NewServer(p)
	stack.Settings["SLOTD_SPORTS_FEED_SECRET"] = feedSecret
	stack.Settings["SLOTD_SPORTS_TICKET_SECRET"] = ticketSecret
	stack.Settings["SLOTD_SPORTS_TICKET_URL"] = p.server.URL
	return nil
}

// play runs its matches until stop is called.
func (p *faultyProvider) play(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { p.Run(ctx) })
	return func() { cancel(); running.Wait() }
}

func (p *faultyProvider) close() error {
	if p.server == nil {
		return nil
	}
	p.server.Close()
	return errors.Join(p.Close(), p.log.Close())
}

// switchFaults changes some, and leaves the others: those of its feed and of its tickets overlap.
func (p *faultyProvider) switchFaults(change func(*provider.Faults)) {
	p.switching.Lock()
	defer p.switching.Unlock()
	faults := p.Faults()
	change(&faults)
	p.SetFaults(faults)
}

// ServeHTTP passes a call on to the provider.
func (p *faultyProvider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.callsHeld.Add(1)
	defer p.callsHeld.Add(-1)
	body, _ := io.ReadAll(r.Body) // The provider refuses a body that was cut short, or is not a ticket.
	r.Body = io.NopCloser(bytes.NewReader(body))
	call, began := ticketCall{dropped: true}, time.Now()
	if watch := p.watcher.Load(); watch != nil && json.Unmarshal(body, &call.asked) == nil {
		watch.came()
		defer func() { call.took = time.Since(began); watch.ended(call) }() // The provider hangs up with a panic.
	}
	answer := &copyingWriter{ResponseWriter: w}
	p.Provider.ServeHTTP(answer, r)
	call.dropped, call.answerIsJSON = false, json.Unmarshal(answer.written, &call.answer) == nil
}

type copyingWriter struct {
	http.ResponseWriter
	written []byte
}

func (w *copyingWriter) Write(b []byte) (int, error) {
	w.written = append(w.written, b...)
	return w.ResponseWriter.Write(b)
}

// RoundTrip passes a message of the feed on to slotd.
func (p *faultyProvider) RoundTrip(r *http.Request) (*http.Response, error) {
	message, err := io.ReadAll(r.Body)
	if err = errors.Join(err, r.Body.Close()); err != nil {
		return nil, err
	}
	if p.holdRollbacks.Load() && bytes.Contains(message, []byte("<rollback_bet_settlement")) {
		return nil, errors.New("the run holds this rollback until its wrong result has been paid")
	}
	tapped := r.Clone(r.Context())
	tapped.Body = io.NopCloser(bytes.NewReader(message))
	response, err := http.DefaultTransport.RoundTrip(tapped)
	if err == nil && response.StatusCode == http.StatusOK {
		if _, again := p.answered.LoadOrStore(sha256.Sum256(message), true); again {
			p.repeats.Add(1)
		}
	}
	return response, err
}
