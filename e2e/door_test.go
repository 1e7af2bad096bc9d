package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

var oneSeat = map[string]string{"SLOTD_ADMISSIONS_AT_ONCE": "1"}

// fillRoom keeps the merchant's one seat taken, by a player whose debit never ends, until stop is called.
func (c *casino) fillRoom() (stop func()) {
	token := c.player("hog", 1000).token("fortune_ox")
	c.SetFault(func(call cluster.Call) {
		if call.MerchantUID == "hog" {
			cluster.Hang(call)
		} else {
			cluster.Honest(call)
		}
	})
	stopped := make(chan struct{})
	var connecting sync.WaitGroup
	stop = sync.OnceFunc(func() {
		close(stopped)
		c.SetFault(nil)
		connecting.Wait()
	})
	c.t.Cleanup(stop)
	// Each connect would displace the last, and so free the seat for a moment. The next is waiting by then, and goes first.
	connecting.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(300 * time.Millisecond):
				connecting.Go(func() { _, _ = c.dial(token) })
			}
		}
	})
	c.world.awaitMetric(c.t, fmt.Sprintf(`slotd_admissions_in_flight{merchant="%d"} 1`, c.ID))
	eventually(c.t, "the debit hangs", func() bool { return len(c.Calls("hog")) > 0 })
	return stop
}

func TestFullRoomWritesNothingAndKeepsOutNoOtherMerchant(t *testing.T) {
	w := newWorld(t, cluster.Options{NodeBinary: raceBinary, Settings: oneSeat})
	c, other := w.casino(t), w.casino(t)
	ann, old := c.player("ann", 500), c.player("old", 500)
	annsToken, oldToken, insideToken := ann.token("fortune_ox"), old.token("fortune_ox"), c.player("inside", 7).token("fortune_ox")
	c.enter(insideToken)
	stop := c.fillRoom()

	_, err := c.dialWith(bot.Hello(annsToken, false))
	line, ok := protocol.ReadInLine(err)
	require.True(t, ok, "%v", err)
	assert.Equal(t, protocol.InLine{Wait: time.Second}, line)
	_, err = c.dial(oldToken)
	require.ErrorIs(t, err, protocol.ErrRetry)
	assert.Empty(t, ann.sessions()+old.sessions())
	assert.EqualValues(t, 7, c.enter(insideToken).recover().Balance)
	assert.EqualValues(t, 5, other.player("bob", 5).join("fortune_ox").recover().Balance)
	assert.Regexp(t, fmt.Sprintf(`\nslotd_waiting_room_players\{merchant="%d"\} [23]\n`, c.ID), w.metrics(t))
	assert.Regexp(t, `\ntemporal_workflow_completed\w*\{.*workflow_type="Credit"`, w.metrics(t))

	stop()
	assert.EqualValues(t, 500, c.enter(annsToken).recover().Balance)
	assert.Equal(t, "credited", ann.sessions())
}

func TestKickDuringAWaitInLineKeepsThePlayerOut(t *testing.T) {
	w := newWorld(t, cluster.Options{NodeBinary: raceBinary, Settings: oneSeat})
	c := w.casino(t)
	ann, hogsToken := c.player("ann", 500), c.player("hog", 1000).token("fortune_ox")
	token := ann.token("fortune_ox")
	debited, answer := make(chan struct{}), make(chan struct{})
	c.SetFault(cluster.Once(merchant.Debit, func(call cluster.Call) {
		close(debited)
		<-answer
		cluster.Honest(call)
	}))
	go func() { _, _ = c.dial(hogsToken) }()
	receive(t, "the room to fill", debited)

	refused, pressed := make(chan error), time.Now()
	go func() {
		err := error(protocol.ErrRetry)
		for err != nil && !bot.Final(err) {
			_, err = c.dialWith(protocol.Hello{Token: token, Press: protocol.Press{ID: "a", AgeMs: time.Since(pressed).Milliseconds()}})
		}
		refused <- err
	}()
	w.awaitMetric(t, fmt.Sprintf(`slotd_waiting_room_players{merchant="%d"} 1`, c.ID))
	time.Sleep(100 * time.Millisecond) // Long enough to count as a wait.
	ann.merchantAction("kick").OK()
	close(answer)
	assert.Equal(t, protocol.StaysAway, closeOf(t, receive(t, "the refusal", refused)))
	assert.Empty(t, ann.actions())
}

func pageSaysThatThePlayerIsInLineAndNeverGivesUp(t *testing.T) {
	w := ownWorld(t, cluster.Options{Host: shared.Stack, Settings: oneSeat})
	c := w.casino(t)
	url := c.player("ann", 1000).gameURL("fortune_ox", "")
	stop := c.fillRoom()
	b := newTab(browser(t), t).open(url)
	b.awaitScreen("in_line", "You are in line")
	for _, s := range []screen{desktop, phone} {
		b.resize(s)
		b.photograph(s.name + "-in-line")
	}
	w.awaitMetric(t, `slotd_connect_seconds_count{outcome="in_line"} 7`)
	stop()
	b.awaitText(testID("balance"), "$10.00")
}

// workflowsOf returns the ids of a merchant's shared workflows of one kind.
func (c *casino) workflowsOf(kind string) (found []string) {
	eventually(c.t, "there are shared "+kind, func() bool {
		list, _ := c.world.temporal(c.t, "workflow", "list", "--query", fmt.Sprintf(`WorkflowId STARTS_WITH "%s-%d-"`, kind, c.ID))
		found = regexp.MustCompile(kind+`-[0-9a-f-]+`).FindAllString(list, -1)
		return len(found) > 0
	})
	return found
}

func TestCrowdSharesWorkflowsAndOneBadCallHoldsUpNoOther(t *testing.T) {
	c := newCasino(t)
	players, tokens := c.crowd(12)
	devices := make([]*device, len(players))
	inParallel(len(players), len(players), func(i int) { devices[i] = c.enter(tokens[i]) })

	// The first call to arrive hangs, as does each later one about that player.
	unlucky := make(chan string, 1)
	var first sync.Once
	var name string
	c.SetFault(func(call cluster.Call) {
		if first.Do(func() { name = call.MerchantUID; unlucky <- name }); call.MerchantUID == name {
			cluster.Hang(call)
		} else {
			cluster.Honest(call)
		}
	})
	inParallel(len(players), len(players), func(i int) { devices[i].Close() })
	slow := &player{c, receive(t, "a credit", unlucky)}
	for _, p := range players {
		if p.name != slow.name {
			p.awaitCashedOut(1000)
		}
	}
	s := slow.awaitStuck("cashout")
	c.SetFault(nil)
	s.signal("retry")
	slow.awaitCashedOut(1000)
	for _, kind := range []string{"credits", "cashouts"} {
		id := c.workflowsOf(kind)[0]
		c.world.awaitWorkflowEnd(t, id)
		keepHistory(t, workflow{c, id}, kind+"_shared")
	}
}

func TestBacklogGetsWorkflowsAndIsWokenWhenItsMerchantIsBack(t *testing.T) {
	w := newWorld(t, cluster.Options{Settings: map[string]string{"SLOTD_BREAKER_OPEN_FOR": "1h"}})
	c := w.casino(t)
	players, tokens := c.crowd(25)
	devices := make([]*device, len(players))
	inParallel(len(players), 5, func(i int) { devices[i] = c.enter(tokens[i]) })
	c.tripBreaker()
	inParallel(len(players), len(players), func(i int) { devices[i].Close() })
	eventually(t, "all are parked", func() bool { return testbed.Get[int](t, w.DB, `SELECT COUNT(*) FROM parked_transfer`) == len(players) })
	eventually(t, "each has a workflow", func() bool {
		count, _ := w.temporal(t, "workflow", "count", "--query", `WorkflowType = "TransferRetry" AND ExecutionStatus = "Running"`)
		return strings.Contains(count, fmt.Sprint(": ", len(players)))
	})
	first := workflow{c, "transfer-" + players[0].column("transfer", "IF(kind = 'cashout', id, NULL)")}
	first.awaitMemo("NextTry", "when the merchant takes calls again")
	assert.Len(t, players[0].actions(), 1)

	require.NoError(t, w.Cache.Del(t.Context(), c.breakerKey("open")).Err())
	for _, p := range players {
		p.awaitCashedOut(1000)
	}
	w.awaitWorkflowEnd(t, first.id)
	keepHistory(t, first, "retry_parked")
}

func (c *casino) breakerKey(part string) string {
	return fmt.Sprintf("slotd:breaker:{%d}:%s", c.ID, part)
}

func (c *casino) tripBreaker() {
	require.NoError(c.t, c.world.Cache.MSet(c.t.Context(), c.breakerKey("tripped"), 1, c.breakerKey("open"), 1).Err())
}
