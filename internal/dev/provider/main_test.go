package provider

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var feedSecret, ticketSecret = merchant.NewSecret(), merchant.NewSecret()

// platform stands in for slotd's feed route, with slotd's own reader and signatures. It needs no network, so it works on a fake clock.
type platform struct {
	t *testing.T

	mu      sync.Mutex
	taken   []uof.Message
	bodies  map[string]bool
	repeats int
	status  int // If it is set, every message gets it.
	down    map[uof.Producer]bool
	changed chan struct{}
}

func newPlatform(t *testing.T) *platform {
	return &platform{t: t, bodies: map[string]bool{}, down: map[uof.Producer]bool{}, changed: make(chan struct{}, 1)}
}

func (s *platform) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	assert.NoError(s.t, err)
	assert.NoError(s.t, feedSecret.Verify(r.Header, body))
	m, err := uof.Parse(body)
	assert.NoError(s.t, err, string(body))

	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.status != 0:
		return &http.Response{StatusCode: s.status, Body: http.NoBody}, nil
	case s.bodies[string(body)]:
		s.repeats++
	default:
		s.bodies[string(body)], s.taken = true, append(s.taken, m)
		s.down[m.Producer] = s.down[m.Producer] && m.Kind != uof.SnapshotComplete
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
	reply := httptest.NewRecorder()
	fmt.Fprintf(reply, `{"messageId": %d, "repeat": false, "recover": %t}`, len(s.taken), s.down[m.Producer])
	return reply.Result(), nil
}

func (s *platform) with(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *platform) messages() (all []uof.Message) {
	s.with(func() { all = slices.Clone(s.taken) })
	return all
}

// await returns the first message from now on that is wanted.
func (s *platform) await(wanted func(uof.Message) bool) uof.Message {
	for from := len(s.messages()); ; <-s.changed {
		since := s.messages()[from:]
		if i := slices.IndexFunc(since, wanted); i >= 0 {
			return since[i]
		}
	}
}

// results are the confirmed ones that no rollback has undone.
func (s *platform) results() map[Selection]Result {
	results := map[Selection]Result{}
	halves := map[odds.Share]int{odds.None: 0, "0.5": 1, odds.All: 2}
	for _, m := range s.messages() {
		for _, market := range m.Markets {
			for selection := range results {
				if m.Kind == uof.SettlementRollback && selection == (Selection{m.Event, market.Type, market.Specifiers, selection.Outcome}) {
					delete(results, selection)
				}
			}
			for _, o := range market.Outcomes {
				selection := Selection{m.Event, market.Type, market.Specifiers, o.ID}
				if _, stands := results[selection]; m.Confirmed && !stands {
					results[selection] = Result{o.Result.Won, halves[o.Result.Void]}
				}
			}
		}
	}
	return results
}

func (s *platform) open(c Config) *Provider {
	c.FeedURL, c.FeedSecret, c.TicketSecret, c.Transport = "http://127.0.0.1/sports/feed", string(feedSecret), string(ticketSecret), s
	p, err := Open(s.t.Context(), c)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { assert.NoError(s.t, p.Close()) })
	return p
}

func (s *platform) run(p *Provider) (stop func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() { p.Run(ctx) })
	stop = func() { cancel(); running.Wait() }
	s.t.Cleanup(stop)
	return stop
}

func isConfirmed(m uof.Message) bool { return m.Confirmed }

func ofKind(kind uof.Kind) func(uof.Message) bool {
	return func(m uof.Message) bool { return m.Kind == kind }
}

// story has a letter for each of an event's messages.
func (s *platform) story(event string) string {
	var story strings.Builder
	for _, m := range s.messages() {
		if m.Event != event {
			continue
		}
		letter := map[uof.Kind]string{uof.FixtureKind: "F", uof.BetStop: "S", uof.SettlementRollback: "R", uof.Settlement: "u"}[m.Kind]
		switch {
		case m.Confirmed:
			letter = "C"
		case m.Kind != uof.OddsChange:
		case m.State == nil:
			letter = "H"
		default:
			letter = map[uof.Phase]string{uof.Upcoming: "p", uof.Live: "l", uof.Ended: "E"}[m.State.Phase]
		}
		story.WriteString(letter)
	}
	return story.String()
}
