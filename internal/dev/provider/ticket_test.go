package provider

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// caller reaches a provider through slotd's own client.
type caller struct {
	*Provider
	t      *testing.T
	client *merchant.Client
	to     merchant.Wallet
}

func newCaller(t *testing.T, c Config) caller {
	p := newPlatform(t).open(c)
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	return caller{p, t, merchant.NewClient(false), merchant.Wallet{URL: server.URL, Secret: ticketSecret}}
}

func request(action merchant.Action, id string) ticket.Request {
	return ticket.Request{
		Action: action, ID: id, Stake: 100, Currency: "USD",
		Legs: []ticket.Leg{{Event: "by-hand", Market: 18, Specifiers: "total=2.5", Outcome: "12", Odds: 19000}},
	}
}

func (c caller) send(r ticket.Request) (ticket.Answer, error) {
	return ticket.Send(c.t.Context(), c.client, c.to, r)
}

func (c caller) expect(action merchant.Action, id string, want ticket.Status) {
	c.t.Helper()
	answer, err := c.send(request(action, id))
	require.NoError(c.t, err)
	require.Equal(c.t, want, answer.Status)
	require.EqualValues(c.t, want, c.Books().Tickets[id].Status)
}

func TestATicketKeepsItsAnswerEvenAcrossARestart(t *testing.T) {
	config := Config{DSN: testbed.EmptyDSN(t)}
	c := newCaller(t, config)
	c.expect(ticket.Place, "withdrawn", ticket.Accepted)
	c.expect(ticket.Cancel, "withdrawn", ticket.Cancelled)
	c.expect(ticket.Cancel, "overtaken", ticket.Cancelled)
	c.SetFaults(Faults{RefuseCancels: true})
	c.expect(ticket.Place, "stands", ticket.Accepted)
	c.expect(ticket.Cancel, "stands", ticket.Accepted)
	c.SetFaults(Faults{})

	for _, again := range []caller{c, newCaller(t, config)} {
		for _, action := range []merchant.Action{ticket.Place, ticket.Cancel} {
			again.expect(action, "withdrawn", ticket.Cancelled)
			again.expect(action, "overtaken", ticket.Cancelled)
			again.expect(action, "stands", ticket.Accepted)
		}
		assert.Equal(t, c.Books().Tickets, again.Books().Tickets)
	}
	assert.Equal(t, Bet{"stands", 100, "USD", []Leg{{Selection{"by-hand", 18, "total=2.5", "12"}, 19000}}}, c.Books().Tickets["stands"].Bet)
}

func TestBothSidesOfATicketMatchTheOpenAPIFile(t *testing.T) {
	c := newCaller(t, Config{})
	witness := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		documented, reply := apitest.ProviderAPI().Webhook(r.URL.Path[1:]), httptest.NewRecorder()
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		assert.NoError(t, documented.CheckRequest(r.Header, string(body)))
		r.Body = io.NopCloser(bytes.NewReader(body))
		c.ServeHTTP(reply, r)
		assert.NoError(t, documented.CheckResponse(reply.Code, reply.Body.String()))
		_, _ = reply.Body.WriteTo(w)
	}))
	defer witness.Close()
	c.to.URL = witness.URL

	id := uuid.NewString()
	c.expect(ticket.Place, id, ticket.Accepted)
	c.expect(ticket.Cancel, id, ticket.Cancelled)
}

func TestARejectionOutlastsACancel(t *testing.T) {
	c := newCaller(t, Config{})
	for _, action := range []merchant.Action{ticket.Place, ticket.Cancel} {
		r := request(action, "big")
		r.Stake = MaxStake + 1
		answer, err := c.send(r)
		require.NoError(t, err)
		assert.Equal(t, ticket.Rejected, answer.Status)
		assert.Equal(t, "stake_too_high", answer.Reason)
	}
}

func TestAnUndecidedTicketCanStillGoEitherWay(t *testing.T) {
	c := newCaller(t, Config{})
	c.SetFaults(Faults{Undecided: true, RefuseCancels: true})
	c.expect(ticket.Place, "a", ticket.Pending)
	c.expect(ticket.Place, "b", ticket.Pending)
	c.expect(ticket.Cancel, "b", ticket.Cancelled)
	c.SetFaults(Faults{})
	c.expect(ticket.Place, "a", ticket.Accepted)
}

func TestALostReplyOrALieHidesAnAcceptance(t *testing.T) {
	c := newCaller(t, Config{})
	for cause, faults := range map[string]Faults{
		"EOF": {LoseReplies: true}, "odd answer": {Lie: HTML}, "it accepts 101": {Lie: WrongStake}, "another ticket_id": {Lie: WrongTicketID},
	} {
		c.SetFaults(faults)
		_, err := c.send(request(ticket.Place, cause))
		require.ErrorContains(t, err, cause)
		assert.Equal(t, Accepted, c.Books().Tickets[cause].Status)
		c.SetFaults(Faults{LoseReplies: true})
		c.expect(ticket.Place, cause, ticket.Accepted)
	}
}

const oneTicket = `{"action": "ticket", "ticket_id": "a", "stake": 1, "currency": "USD", "legs": [{"event_id": "by-hand"}]}`

func post(ctx context.Context, p *Provider, path, body string, secret merchant.Secret) int {
	r, reply := httptest.NewRequestWithContext(ctx, http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
	if secret.Sign(r.Header, []byte(body), time.Now()) != nil {
		return 0
	}
	p.ServeHTTP(reply, r)
	return reply.Code
}

func TestABadCallBooksNothing(t *testing.T) {
	p := newPlatform(t).open(Config{})
	assert.Equal(t, http.StatusUnauthorized, post(t.Context(), p, "/ticket", oneTicket, feedSecret))
	assert.Equal(t, http.StatusBadRequest, post(t.Context(), p, "/cancel", oneTicket, ticketSecret))
	assert.Equal(t, http.StatusBadRequest, post(t.Context(), p, "/ticket", `{"action": "ticket"}`, ticketSecret))
	require.Empty(t, p.Books().Tickets)

	assert.Equal(t, http.StatusOK, post(t.Context(), p, "/ticket", oneTicket, ticketSecret))
	assert.Equal(t, http.StatusConflict, post(t.Context(), p, "/ticket", strings.Replace(oneTicket, "1", "2", 1), ticketSecret))
	assert.EqualValues(t, 1, p.Books().Tickets["a"].Stake)
}

func TestASilentProviderBooksNothingAndASlowOneBooksLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPlatform(t).open(Config{})
		p.SetFaults(Faults{Silent: true})
		require.PanicsWithError(t, http.ErrAbortHandler.Error(), func() { post(t.Context(), p, "/ticket", oneTicket, ticketSecret) })

		p.SetFaults(Faults{Delay: time.Minute})
		ctx, giveUp := context.WithCancel(t.Context())
		go post(ctx, p, "/ticket", oneTicket, ticketSecret)
		time.Sleep(time.Minute - time.Second)
		giveUp()
		require.Empty(t, p.Books().Tickets)
		time.Sleep(2 * time.Second)
		require.Len(t, p.Books().Tickets, 1)
	})
}

func TestItsOwnMatchesAreAcceptedOnlyAsOffered(t *testing.T) {
	onFakeClock(t, func(t *testing.T, s *platform, p *Provider) {
		offer := s.await(func(m uof.Message) bool { return m.State != nil && m.State.Phase == uof.Upcoming })
		offered := Leg{Selection{offer.Event, winner.id, "", "1"}, int64(offer.Markets[0].Outcomes[0].Odds)}
		reason := func(leg Leg) string {
			booked, _, err := p.book(t.Context(), placeAction, Bet{testbed.Name(), 100, "USD", []Leg{leg}})
			require.NoError(t, err)
			require.Equal(t, booked.Reason == "", booked.Status == Accepted)
			return booked.Reason
		}
		assert.Empty(t, reason(offered))
		assert.Equal(t, "odds_changed", reason(Leg{offered.Selection, offered.Odds * 6 / 5}))
		assert.Equal(t, "not_offered", reason(Leg{Selection{offer.Event, winner.id, "", "9"}, 10_100}))

		for _, closing := range []uof.Kind{uof.BetStop, uof.Settlement} {
			event := s.await(ofKind(closing)).Event
			for _, o := range winner.outcomes {
				assert.Equal(t, "not_offered", reason(Leg{Selection{event, winner.id, "", o.id}, 10_100}))
			}
		}
	})
}
