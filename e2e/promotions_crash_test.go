package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/workflows"
)

// killAt has the world's one slotd die at the n-th commit that has the given SQL, which lands or not. revive waits for that, and starts it again.
func (c *casino) killAt(sql string, n int64, lands bool) (revive func()) {
	var seen atomic.Int64
	dead := make(chan struct{})
	c.world.Tap.SetFault(func(statements string) *cluster.CommitOutcome {
		if !strings.Contains(statements, sql) || seen.Add(1) != n {
			return nil
		}
		return &cluster.CommitOutcome{Deliver: lands, Then: func() {
			assert.NoError(c.t, c.world.Nodes[0].Kill())
			close(dead)
		}}
	})
	return func() {
		receive(c.t, "the commit of "+sql, dead)
		// This also drops the dead process's leases, which would only make the test wait.
		require.NoError(c.t, c.world.EmptyRedis(c.t.Context()))
		require.NoError(c.t, c.world.Nodes[0].Start(c.t.Context()))
	}
}

// draw asks until it is answered, as the page does.
func (c *casino) draw(token string, id luckydraw.CampaignID, reqID string) luckydraw.Award {
	for deadline := time.Now().Add(3 * waitLimit); ; time.Sleep(2 * time.Second) {
		reply := c.post(token, "/draw", object{"campaignId": id, "reqId": reqID})
		if reply.Status < http.StatusTooManyRequests || time.Now().After(deadline) {
			return apitest.BodyAs[luckydraw.Award](reply)
		}
	}
}

func TestPromotionsOutliveTheirServers(t *testing.T) {
	w := newWorldApart(t, cluster.Options{TapSQL: true})
	t.Run("a tournament pays each prize once", func(t *testing.T) { crashTournament(w.casino(t)) })
	t.Run("no award is lost or doubled", func(t *testing.T) { crashAwards(w.casino(t)) })
	t.Run("1,000 draws get exactly 10 units", func(t *testing.T) { rushForStock(w.casino(t)) })
}

func crashTournament(c *casino) {
	t, id := c.t, c.addTournament(killCount(4))
	players, _ := c.crowd(6)
	for i, p := range players {
		p.kill(id, fmt.Sprint(i)).OK()
	}
	players[5].kill(id, "again").OK()
	eventually(t, "its workflow has opened it", func() bool {
		return testbed.Get[bool](t, c.world.DB, `SELECT status = 'running' FROM tournament`)
	})
	c.world.Temporal.Kill()
	require.NoError(t, c.world.Temporal.Wipe())
	require.NoError(t, c.world.Temporal.Restart(t.Context()))

	revive := c.killAt("UPDATE payment SET paid_at", 2, true)
	require.NoError(t, (&tournament.Tournaments{DB: c.world.DB}).AskToSettle(t.Context(), testbed.Author, id, 500))
	revive()
	c.world.awaitWorkflowEnd(t, workflows.TournamentID(id))
	for i, prize := range []money.Amount{100, 100, 100, 100, 0, 500} {
		players[i].awaitCashedOut(1000 + prize)
	}
}

// crashAwards kills slotd after each commit on an award's way, and once between the merchant's answer and its record.
func crashAwards(c *casino) {
	type crash struct {
		sql   string
		lands bool
	}
	t, p, record := c.t, c.player("ann", 0), "UPDATE draw_award SET"
	token := p.token("fortune_ox")
	for kind, crashes := range map[luckydraw.Kind][]crash{
		luckydraw.Money:  {{"INSERT INTO draw_order", true}, {"INSERT INTO draw_award", true}, {"INSERT INTO payment", true}, {"UPDATE payment SET paid_at", true}},
		luckydraw.Points: {{record, true}},
		luckydraw.Goods:  {{record, false}},
	} {
		id := c.addCampaign(always(kind))
		for i, crash := range crashes {
			revive := c.killAt(crash.sql, 1, crash.lands)
			c.post(token, "/draw", object{"campaignId": id, "reqId": fmt.Sprint(i)}) // Its outcome may be unknown.
			revive()
			c.draw(token, id, fmt.Sprint(i))
			eventually(t, "the award is delivered", func() bool { return !strings.Contains(p.column("draw_award", "due_at IS NULL"), "0") })
		}
	}
	p.awaitCashedOut(4 * 7)
	assert.Equal(t, "6 6 7 7", testbed.Get[string](t, c.world.DB, `SELECT CONCAT_WS(' ',
		(SELECT COUNT(*) FROM draw_order), (SELECT SUM(taken) FROM draw_account), (SELECT SUM(points) FROM draw_account), (SELECT SUM(quantity) FROM `+c.Name+`.goods))`))
	last := workflows.DeliverAwardID(testbed.Get[luckydraw.AwardID](t, c.world.DB, `SELECT id FROM draw_award WHERE kind = 'goods'`))
	c.world.awaitWorkflowEnd(t, last)
	keepHistory(t, workflow{c, last}, "award_after_crash")
}

func rushForStock(c *casino) {
	t, id := c.t, c.addCampaign(`"fallback": "none", "awards": [
		{"code": "none", "name": "Nothing", "kind": "nothing"}, {"code": "cap", "name": "Cap", "kind": "goods", "amount": 1, "weight": 1, "stock": 10}]`)
	_, tokens := c.crowd(100)
	revive := c.killAt("INSERT INTO draw_award", 5, true)
	var caps atomic.Int64
	done := make(chan struct{})
	go func() {
		defer close(done)
		testbed.Race(1000, func(i int) {
			if c.draw(tokens[i%100], id, fmt.Sprint(i)).Code == "cap" {
				caps.Add(1)
			}
		})
	}()
	revive()
	<-done
	assert.EqualValues(t, 10, caps.Load())
	eventually(t, "the caps are delivered", func() bool { return testbed.Get[int](t, c.world.DB, `SELECT COUNT(due_at) FROM draw_award`) == 0 })
	assert.Equal(t, 10, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM `+c.Name+`.goods`))
	assert.Equal(t, 1000, testbed.Get[int](t, c.world.DB, `SELECT COUNT(*) FROM draw_order WHERE campaign_id = ?`, id))
}
