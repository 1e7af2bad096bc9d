package e2e

import (
	"fmt"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

var feedSecret = merchant.NewSecret()

// A world's provider goes by uid, so each world has its own.
func withSports(settings map[string]string, provider *testbed.Provider) {
	settings["SLOTD_SPORTS_FEED_SECRET"] = string(feedSecret)
	settings["SLOTD_SPORTS_TICKET_URL"], settings["SLOTD_SPORTS_TICKET_SECRET"] = provider.URL, string(provider.Secret)
}

// sendFeed signs anything as the provider, and sends it once.
func (c *casino) sendFeed(message string) apitest.Reply {
	c.t.Helper()
	header := http.Header{"Content-Type": {"application/xml"}}
	require.NoError(c.t, feedSecret.Sign(header, []byte(message), time.Now()))
	return apitest.Send(c.t, http.MethodPost, c.world.URL+"/sports/feed", header, message)
}

// feed sends each message until it is taken, as a provider does.
func (c *casino) feed(messages ...string) (receipt offer.Receipt) {
	c.t.Helper()
	for _, message := range messages {
		var reply apitest.Reply
		eventually(c.t, "the feed is answered", func() bool { reply = c.sendFeed(message); return reply.Status < http.StatusInternalServerError })
		receipt = apitest.BodyAs[offer.Receipt](reply)
	}
	return receipt
}

// match is a testbed.Match that is on offer. Every casino of its world sees it.
type match struct {
	testbed.Match
	testbed.Numbers
	casino *casino
}

// openMatch offers one whose producer never falls silent, and turns the casino's book on.
func (c *casino) openMatch() *match {
	c.t.Helper()
	c.merchantAPI("sports_terms", object{"enabled": true}).OK()
	m := &match{Match: testbed.NewMatch(), casino: c}
	c.feed(m.Opening()...)
	m.KeepAlive(c.t, c.world.DB)
	m.Numbers = m.Match.Numbers(c.t, c.world.DB)
	return m
}

// on returns a side at its present odds.
func (m *match) on(side testbed.Side) bet.SlipLeg {
	id := m.Outcomes[side]
	return bet.SlipLeg{Outcome: id, Odds: testbed.Get[odds.Odds](m.casino.t, m.casino.world.DB, `SELECT odds FROM sport_outcome WHERE id = ?`, id)}
}

// useProvider has the world's provider decide the casino's bets, once its book is on.
func (c *casino) useProvider() {
	c.exec(`UPDATE sport_merchant SET acceptance = 'provider' WHERE merchant_id = ?`, c.ID)
}

// bettor is a player who is connected to the book.
type bettor struct {
	*player
	jwt  string
	conn *device
}

func (p *player) joinBook() *bettor {
	p.t.Helper()
	jwt := p.token(bet.Game)
	return &bettor{p, jwt, p.enter(jwt)}
}

// send posts a slip once.
func (b *bettor) send(reqID string, stake money.Amount, legs ...bet.SlipLeg) apitest.Reply {
	b.t.Helper()
	return b.post(b.jwt, "/sports/bets", object{"reqId": reqID, "stake": stake, "legs": legs, "oddsChange": bet.NoChange, "client": b.conn.Client})
}

// bet sends a slip until it is answered, as the page does. It must make a bet.
func (b *bettor) bet(reqID string, stake money.Amount, legs ...bet.SlipLeg) bet.View {
	b.t.Helper()
	var reply apitest.Reply
	eventually(b.t, "the slip is answered", func() bool { reply = b.send(reqID, stake, legs...); return reply.Status < http.StatusTooManyRequests })
	answer := apitest.BodyAs[bet.Answer](reply)
	require.Nil(b.t, answer.Refusal)
	return *answer.Bet
}

func (b *bettor) account() bet.Account {
	b.t.Helper()
	return apitest.BodyAs[bet.Account](b.fetch(b.jwt, "/sports/account"))
}

// operations returns those of the player's bets, as "kind:amount …".
func (p *player) operations() string {
	p.t.Helper()
	return testbed.Get[string](p.t, p.world.DB, `
		SELECT COALESCE(GROUP_CONCAT(o.kind, ':', o.amount ORDER BY o.bet_id, o.number SEPARATOR ' '), '')
		FROM bet b JOIN bet_operation o ON o.bet_id = b.id WHERE b.uid = ?`, p.uid())
}

func (p *player) awaitOperations(want string) {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("%s has the operations %s", p.name, want), func() bool { return len(p.operations()) >= len(want) })
	require.Equal(p.t, want, p.operations())
}
