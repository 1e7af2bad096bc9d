package bet_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/ticket"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

func TestALostReplyIsNoRejectionAndEveryAttemptSaysTheSame(t *testing.T) {
	b := newBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	provider.Treat(p.ID, testbed.Mute)
	id := p.Bet(20, b.match.On(home))
	progress := b.Decide(id)
	assert.Equal(t, "pending reserved awaiting", b.state(id))
	assert.True(t, progress.Late)
	late, err := b.Bets().Late(t.Context())
	require.NoError(t, err)
	assert.Equal(t, id, late[len(late)-1].Bet)

	p.CashOut()
	assert.EqualValues(t, 80, p.AtMerchant(), "a cash-out sends only what is available")

	// Neither new odds nor a new provider changes a ticket that is under way.
	b.Receive(b.match.Odds("9", "9", "9"))
	b.TicketProvider.URL = "http://127.0.0.1:0"
	provider.Treat(p.ID, testbed.Sound)
	assert.False(t, b.Decide(id).Late)
	assert.Equal(t, "accepted captured awaiting", b.state(id))
	calls := provider.Calls(p.ID)
	require.Len(t, calls, 2)
	assert.Equal(t, calls[0], calls[1])
	assert.Equal(t, []ticket.Leg{{Event: b.match.ID, Market: 1, Outcome: "1", Odds: 30000}}, calls[0].Legs)
	b.RequireCleanAudit()
}

func TestAfterTheDeadlineOnlyTheAnswerToACancelDecides(t *testing.T) {
	b := newBook(t)
	provider := b.UseProvider()
	for want, script := range map[string]testbed.TicketScript{
		"rejected released awaiting 100": testbed.Sound,
		"accepted captured awaiting 80":  testbed.Standing,
		"pending reserved awaiting 80":   testbed.Mute,
	} {
		p := b.admit(100)
		provider.Treat(p.ID, testbed.Mute)
		id := p.Bet(20, b.match.On(home))
		b.Decide(id)
		b.PassDeadline(id)
		provider.Treat(p.ID, script)
		assert.True(t, b.Decide(id).Cancelling)
		assert.Equal(t, want, fmt.Sprint(b.state(id), " ", p.Balance()))
		assert.Equal(t, ticket.Cancel, provider.Calls(p.ID)[1].Action)
	}
	b.RequireCleanAudit()
}

func TestAnAcceptanceThatACancelOvertookIsNotBelieved(t *testing.T) {
	b := newBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	id := p.Bet(20, b.match.On(home))
	provider.Treat(p.ID, func(r ticket.Request, book func(ticket.Status) ticket.Status) ticket.Status {
		if r.Action == ticket.Cancel {
			book(ticket.Cancelled)
			return ""
		}
		accepted := book(ticket.Accepted)
		b.PassDeadline(id)
		b.Decide(id) // A second run of the workflow.
		return accepted
	})
	assert.Equal(t, bet.Pending, b.Decide(id).Placement)
	provider.Treat(p.ID, testbed.Sound)
	assert.Equal(t, bet.Rejected, b.Decide(id).Placement)
}

func TestAnOddAnswerDecidesNothing(t *testing.T) {
	b := newBook(t)
	b.UseProvider()
	var answer string
	liar := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }))
	defer liar.Close()
	b.TicketProvider.URL = liar.URL
	id := b.admit(100).Bet(20, b.match.On(home))
	ours := fmt.Sprintf(`{"ticket_id": %q, `, b.Dossier(id).TicketID)
	for text, cause := range map[string]string{
		`<html>`: "malformed JSON",
		`{}`:     "another ticket_id",
		`{"ticket_id": "x", "status": "rejected"}`:                     "another ticket_id",
		ours + `"status": "REJECTED"}`:                                 "status must be",
		ours + `"status": "accepted", "stake": 21, "currency": "USD"}`: "it accepts 21",
		ours + `"status": "accepted", "stake": 20, "currency": "EUR"}`: `"EUR"`,
		ours + `"status": "pending"}`:                                  "",
	} {
		answer = text
		testbed.Exec(t, b.DB, `UPDATE bet SET deadline = NOW(6) + INTERVAL 1 HOUR WHERE id = ?`, id)
		progress := b.Decide(id)
		assert.Equal(t, bet.Pending, progress.Placement, text)
		assert.Contains(t, progress.LastError, cause)
		assert.Equal(t, cause != "", progress.Late, text)
	}
}

func TestAResultThatCameWhileABetWasPendingIsAppliedOnAcceptance(t *testing.T) {
	b := newBook(t)
	b.UseProvider()
	p := b.admit(100)
	id := p.Bet(20, b.match.On(home))
	b.match.Settle(b.match.Result(home))
	assert.EqualValues(t, 80, p.Balance())
	b.Decide(id)
	assert.EqualValues(t, 140, p.Balance())
	b.RequireCleanAudit()
}

func TestARejectedStakeWaitsForMoneyInTransitAndThenFollowsThePlayer(t *testing.T) {
	b := newBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	provider.Treat(p.ID, testbed.Rejecting)
	id := p.Bet(20, b.match.On(home))
	cashout := b.Drain(p.Close())
	b.Decide(id)
	assert.Equal(t, "rejected reserved awaiting", b.state(id))
	assert.EqualValues(t, 20, b.account(p).Reserved)
	b.RequireCleanAudit()

	b.Attempt(*cashout)
	b.payWaiting()
	b.sendHome(p)
	assert.Equal(t, "rejected released awaiting", b.state(id))
	assert.EqualValues(t, 100, p.AtMerchant())
	b.RequireCleanAudit()
}

func TestNoTicketIsSentWhileTransfersAreHeld(t *testing.T) {
	b := ownBook(t)
	provider, p := b.UseProvider(), b.admit(100)
	id := p.Bet(20, b.match.On(home))
	_, err := walletcall.SetHold(t.Context(), b.DB, true, testbed.Author)
	require.NoError(t, err)
	assert.Contains(t, b.Decide(id).LastError, "holding")
	assert.Empty(t, provider.Calls(p.ID))
}

func TestAResolveSignalIsAnsweredAndALargeOneWaitsForASecondPerson(t *testing.T) {
	b := newBook(t)
	b.UseProvider()
	p := b.admit(1000)
	small, large := p.Bet(20, b.match.On(home)), p.Bet(400, b.match.On(home))
	signal := func(id bet.ID, text string) string {
		note, err := b.Bets().Resolve(t.Context(), bet.Signal{Bet: id, JSON: text}, b.Office().AskSignalled)
		require.NoError(t, err)
		return note
	}
	const rejected = `{"by": "ann", "reason": "their desk says so", "outcome": "rejected"}`
	assert.Contains(t, signal(small, `{"outcome": "rejected"}`), "refused: by must have")
	assert.Contains(t, signal(small, `{"by": "ann", "reason": "r", "outcome": "won"}`), "refused: outcome must be")
	assert.Contains(t, signal(small, `rejected`), "refused: malformed JSON")
	assert.Equal(t, "resolved: rejected, by ann", signal(small, rejected))
	assert.Equal(t, "resolved: rejected, by ann", signal(small, rejected), "a step may run twice")
	assert.Equal(t, "reserve:20 reject:0 release:20", b.operations(small))

	assert.Contains(t, signal(large, rejected), "waiting: this needs a second person")
	b.Decide(large)
	require.NoError(t, b.Office().CloseObsolete(t.Context()))
	assert.Contains(t, signal(large, rejected), "the bet is already accepted")
	b.RequireCleanAudit()
}
