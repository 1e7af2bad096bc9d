package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
)

const cashierURL = "https://casino.example/cashier"

func (p *player) tokenWithCashier(game ids.Game) string {
	p.t.Helper()
	return apitest.BodyAs[map[string]string](p.launchWith(game, object{"cashier_url": cashierURL}))["token"]
}

// topUps returns the player's as "status:amount …".
func (p *player) topUps() string {
	return p.column("transfer", "IF(top_up > 0, CONCAT(status, ':', amount), NULL)")
}

func (p *player) topUpID(number int) string {
	session := uuid.MustParse(testbed.Get[string](p.t, p.world.DB, `SELECT uuid FROM session WHERE open_uid = ?`, p.uid()))
	return uuid.NewSHA1(session, fmt.Appendf(nil, "top-up %d", number)).String()
}

func TestPlayerWithNothingComesInAndIsToppedUpOnEitherSidesWord(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 0)
	pass := p.tokenWithCashier(game)
	d := c.enter(pass)
	assert.Equal(t, protocol.ReasonInsufficientBalance, d.spin("a", 100).Reason)

	c.player("ann", 300)
	assert.JSONEq(t, `{"started": true}`, p.merchantAction("top_up").OK())
	assert.Contains(t, string(d.push(protocol.CodeToppedUp).Raw), `"data":{"amount":300}`)
	assert.EqualValues(t, 200, d.finish(d.spin("b", 100).Step))

	// A connection outlasts its token.
	issuer := token.Issuer{Secret: c.world.Settings["SLOTD_TOKEN_SECRET"], Lifetime: -time.Minute}
	claims, err := issuer.Check(pass)
	require.NoError(t, err)
	expired, _, err := issuer.Issue(claims, time.Now())
	require.NoError(t, err)
	c.player("ann", 50)
	c.post(expired, "/fetch_top_up", object{"client": "another"}).Refused(http.StatusConflict, "on this connection")
	assert.Contains(t, []string{`{"status":"done","amount":50}`, `{"status":"pending","amount":0}`},
		strings.TrimSpace(c.post(expired, "/fetch_top_up", object{"client": d.Client}).OK()))
	assert.Contains(t, string(d.push(protocol.CodeToppedUp).Raw), `"data":{"amount":50}`)

	d.Close()
	p.awaitCashedOut(250)
	assert.Equal(t, "101:300 -201:-100 101:50 -101:-250", p.entries())
	assert.JSONEq(t, `{"started": false}`, p.merchantAction("top_up").OK())
	first := c.Calls(p.name)[0]
	for _, call := range c.Calls(p.name) {
		if call.Action == merchant.Debit {
			call.ReqID = first.ReqID
			assert.Equal(t, first, call, "a top-up differs from the first debit only in its id")
		}
	}
}

func TestHistoriesOfATopUpThatAnotherFollows(t *testing.T) {
	c := newCasino(t)
	game := c.game(testbed.Blank)
	for _, way := range []struct {
		history, workflow string
		answered          bool
	}{{"credit_followed", "credit-", true}, {"retry_followed", "transfer-", false}} {
		p := c.player(way.history, 1000)
		d := p.join(game)
		first := p.topUpID(1)
		applied, depositedAgain := make(chan struct{}), make(chan struct{})
		c.SetFault(cluster.Once(merchant.Debit, func(call cluster.Call) {
			answer := call.Apply()
			close(applied)
			select {
			case <-depositedAgain:
			case <-call.GivenUp:
			}
			if way.answered {
				call.Answer(answer)
			} else {
				call.WriteHeader(http.StatusBadGateway)
			}
		}))
		c.player(p.name, 500)
		p.merchantAction("top_up").OK()
		receive(t, "the first top-up's debit", applied)
		c.player(p.name, 70)
		p.merchantAction("top_up").OK()
		close(depositedAgain)

		eventually(t, "both deposits are in", func() bool { return p.topUps() == "done:500 done:70" })
		c.world.awaitWorkflowEnd(t, way.workflow+first)
		keepHistory(t, workflow{c, way.workflow + first}, way.history)
		d.Close()
		p.awaitCashedOut(1570)
	}
}

// topUpFlow asks again only if its request left no trace. Otherwise the platform must finish by itself.
func topUpFlow(p *player, game ids.Game) (begin, finish func()) {
	pass := p.tokenWithCashier(game)
	d := p.enter(pass)
	p.player(p.name, 500)
	ask := func() {
		p.postAndForget("/fetch_top_up", pass, d.Client)
		eventually(p.t, "no top-up is unfinished", func() bool { return slices.Contains([]string{"", "done:500"}, p.topUps()) })
	}
	return ask, func() {
		if p.topUps() == "" {
			ask()
		}
		d.Close()
	}
}

// overtakenTopUpFlow begins as the merchant is asked again about a top-up whose player has left meanwhile.
func overtakenTopUpFlow(p *player, game ids.Game) (begin, finish func()) {
	pass := p.token(game)
	d := p.enter(pass)
	p.player(p.name, 500)
	id := p.topUpID(1)
	p.exec(`
		INSERT INTO transfer (id, session_id, kind, top_up, status, uid, merchant_id, merchant_uid, game_id, currency, amount, wallet_url, next_try_at, created_at)
		SELECT ?, session_id, kind, 1, 'sent', uid, merchant_id, merchant_uid, game_id, currency, 0, wallet_url, NOW(6) + INTERVAL 1 HOUR, NOW(6)
		FROM transfer WHERE uid = ?`, id, p.uid())
	p.exec(`UPDATE session SET top_ups = 1, topping_up = TRUE WHERE open_uid = ?`, p.uid())
	p.post(pass, "/leave", object{"client": d.Client}).OK()
	d.Close()
	return func() { p.exec(`UPDATE transfer SET next_try_at = NOW(6) - INTERVAL 1 MINUTE WHERE id = ?`, id) }, func() {}
}
