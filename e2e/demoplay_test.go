package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/demoplay"
)

// demoLink returns a game's link as /games gives it.
func (c *casino) demoLink(game ids.Game) string {
	type listed struct {
		ID  ids.Game `json:"gameId"`
		URL string   `json:"demoUrl"`
	}
	var answer struct {
		Games []listed `json:"games"`
	}
	require.NoError(c.t, json.Unmarshal([]byte(c.merchantAPI("games", nil).OK()), &answer))
	for _, g := range answer.Games {
		if g.ID == game {
			return g.URL
		}
	}
	require.FailNow(c.t, "the game is not listed")
	return ""
}

func (c *casino) endDemos() {
	c.exec(`UPDATE demo SET active_at = active_at - INTERVAL 1 DAY WHERE merchant_id = ?`, c.ID)
}

func TestDemoCallsNoWalletStartsNoWorkflowAndIsRemoved(t *testing.T) {
	c := newWorld(t, cluster.Options{Settings: map[string]string{"SLOTD_COMMANDS_PER_SECOND": "5000", "SLOTD_DEMO_CALLS_PER_SECOND": "5000"}}).casino(t)
	game := c.game(testbed.Lucky)
	count := func(from string) int { return testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM `+from) }
	pool := func() money.SubUnits {
		return testbed.Get[money.SubUnits](t, c.world.DB, `SELECT SUM(amount) FROM jackpot_pool`)
	}
	before := pool()

	base, link, _ := strings.Cut(c.demoLink(game), "/play/"+string(game)+"#demo=")
	header := http.Header{"Authorization": {"Bearer " + link}, "Content-Type": {"application/json"}}
	token := apitest.BodyAs[map[string]string](apitest.Send(t, http.MethodPost, base+"/demo", header, `{}`))["token"]
	first := c.enter(token)
	d := c.enter(token)
	assert.Equal(t, protocol.Kicked, first.closedWith())
	for i := range 2 * demoplay.KeptRounds {
		d.finish(d.spin(fmt.Sprint(i), 100).Step)
	}
	eventually(t, "the demo is trimmed", func() bool { return count("round") == demoplay.KeptRounds })
	d.spin("left open", 100)

	c.endDemos()
	assert.Equal(t, demoplay.Ended, d.closedWith())
	for _, table := range []string{"player", "round", "demo_log", "session", "transfer", "outbox", "feed", "ledger_day"} {
		assert.Zero(t, count(table), table)
	}
	assert.Equal(t, before, pool())
	started, err := c.world.temporal(t, "workflow", "list")
	require.NoError(t, err)
	assert.Empty(t, strings.TrimSpace(started))
}

func pagePlaysADemoAndStartsAgain(t *testing.T) {
	c := shared.casino(t)
	link, balance := c.demoLink(c.game(testbed.Saga)), testID("balance")
	b := newTab(browser(t), t, http.StatusUnauthorized).open(link)
	b.await(readyToBet)
	b.awaitText(testID("demo"), "Play money only")
	b.awaitText(balance, "$1,000.00")
	b.click("Spin")
	b.finishSaga()
	b.awaitText(balance, "$1,002.00")
	b.lookAtGame("demo")
	b.open(evaluate[string](b, `location.href`)).awaitText(balance, "$1,002.00")
	b.click("History")
	b.click("Replay")
	b.await(".replay")

	runOut := func() {
		c.exec(`UPDATE demo d JOIN wallet w USING (uid) JOIN demo_log l USING (uid) SET w.balance = 0, l.balance_after = 0 WHERE d.merchant_id = ?`, c.ID)
	}
	b.open(evaluate[string](b, `location.href`)).await(readyToBet)
	runOut()
	b.click("Spin")
	b.await(`[data-screen="insufficient_balance"]`)
	b.lookAtGame("demo-run-out")
	b.tap(`[data-screen="insufficient_balance"] .action`, 1)
	b.awaitText(balance, "$1,000.00")

	ended := evaluate[string](b, `location.href`)
	c.endDemos()
	b.awaitText(`[data-screen="denied"]`, "This demo has ended")
	b.open(ended).await(readyToBet)

	c.exec(`UPDATE merchant SET market = '{"sessionClock":true,"netPosition":true}' WHERE id = ?`, c.ID)
	eventually(t, "the market's strip shows", func() bool {
		b.open(link + "&lang=zh").await(readyToBet)
		return len(b.texts(".session")) > 0
	})
	b.awaitText(testID("demo"), "非真实资金")
	b.lookAtGame("demo-zh")
	runOut()
	b.click("旋转")
	b.awaitText(`[data-screen="insufficient_balance"]`, "试玩币不足")
	b.lookAtGame("demo-run-out-zh")
	assert.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM transfer WHERE merchant_id = ?`, c.ID))
}
