package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func (c *casino) launch(body string) (status int, answer string) {
	return c.world.post(c.t, "/launch", c.signWith(c.RequestSecret, time.Now(), body), body)
}

func launchBody(fields string) string {
	return `{"action":"launch","req_id":"r1","gameId":"fortune_ox",` + fields + `}`
}

func TestPlayerIDsAreExactText(t *testing.T) {
	c := newCasino(t)
	names := []string{"Alice", "alice", "Alice ", "Alicé", `'; DROP TABLE wallet; -- \?`, strings.Repeat("🐂", 64)}
	var players []*player
	for i, name := range names {
		p := c.player(name, money.Amount(100+i))
		d := p.join("fortune_ox")
		assert.EqualValues(t, 100+i, d.recover().Balance, name)
		d.Close()
		players = append(players, p)
	}
	for i, p := range players {
		p.awaitCashedOut(money.Amount(100 + i))
	}
}

func TestDelistedGameAndDisabledMerchantAreDenied(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	token, other := p.token(game), p.token("fortune_ox")
	denied := func(cause string) func() bool {
		return func() bool {
			status, answer := c.launch(strings.Replace(launchBody(`"merchant_uid":"ann"`), "fortune_ox", string(game), 1))
			return status == http.StatusForbidden && strings.Contains(answer, `"code":"denied","message":"`+cause)
		}
	}

	c.exec(`UPDATE game SET listed = FALSE WHERE id = ?`, game)
	eventually(t, "the game is delisted", denied("game delisted"))
	_, err := c.dial(token)
	assert.Equal(t, protocol.Denied("game delisted"), closeOf(t, err))

	c.exec(`UPDATE merchant SET enabled = FALSE WHERE id = ?`, c.ID)
	assert.True(t, denied("merchant disabled")())
	_, err = c.dial(other)
	assert.Equal(t, protocol.Denied("merchant disabled"), closeOf(t, err))
	assert.Empty(t, p.actions())
}

func TestLaunchesHaveALimitWhichTheSandboxWaitsOut(t *testing.T) {
	c := newWorld(t, cluster.Options{Nodes: [][]string{{"lobby"}}, Settings: map[string]string{"SLOTD_LAUNCHES_PER_SECOND": "1"}}).casino(t)
	ann, body := c.player("ann", 0), launchBody(`"merchant_uid":"ann"`)
	eventually(t, "a launch is refused as busy", func() bool {
		return apitest.SendAction(t, c.world.URL, "launch", c.signWith(c.RequestSecret, time.Now(), body), body).Status == http.StatusTooManyRequests
	})
	ann.merchantAction("revoke").OK()
	assert.NotEmpty(t, ann.token("fortune_ox"))
}

func fetch(t *testing.T, method, url string, header http.Header, body string) (status int, answer string) {
	reply := apitest.Send(t, method, url, header, body)
	return reply.Status, reply.Body
}

func (w *world) post(t *testing.T, path string, header http.Header, body string) (status int, answer string) {
	return fetch(t, http.MethodPost, w.URL+path, header, body)
}

func (c *casino) signWith(secret merchant.Secret, at time.Time, body string) http.Header {
	return apitest.Signed(c.t, c.ID, secret, at, body)
}
