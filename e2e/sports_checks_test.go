package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/workflows"
)

// In each, a player who has 100 bets 20 at 3.00.
func TestABetCanBeExplainedAfterEachAwkwardFailure(t *testing.T) {
	w := newWorld(t, cluster.Options{TapSQL: true, Settings: map[string]string{"SLOTD_CASHOUT_GRACE": "500ms"}})
	for name, check := range map[string]func(*bettor, *match){
		"the provider decides, and its answer is never stored": interruptAcceptance,
		"the publisher stops before and after publishing":      interruptPublishing,
		"a result and its correction each come twice":          repeatAndCorrect,
		"the views and the feed are rebuilt while bets wait":   rebuildWhilePending,
	} {
		t.Run(name, func(t *testing.T) {
			c := w.casino(t)
			m := c.openMatch()
			check(c.player("ann", 100).joinBook(), m)
		})
	}
}

func (b *bettor) assertMoney(available, reserved money.Amount) {
	b.t.Helper()
	a := b.account()
	assert.Equal(b.t, []money.Amount{available, reserved}, []money.Amount{a.Available, a.Reserved})
}

func interruptAcceptance(b *bettor, m *match) {
	viaPatientProvider(b.player, m)
	answered, dead := make(chan struct{}), make(chan struct{})
	b.atAcceptance(func() {
		<-answered
		assert.NoError(b.t, b.world.Nodes[0].Kill())
		close(dead)
	})
	first := b.bet("a", 20, m.on(testbed.Home))
	close(answered)
	receive(b.t, "the kill", dead)
	assert.Equal(b.t, "reserve:20", b.operations())
	require.NoError(b.t, b.world.Nodes[0].Start(b.t.Context()))

	assert.Equal(b.t, first.ID, b.bet("a", 20, m.on(testbed.Home)).ID)
	b.awaitOperations(placed)
	b.assertMoney(80, 0)
	calls := b.world.provider.Calls(b.uid())
	require.Greater(b.t, len(calls), 1)
	assert.Equal(b.t, calls[0], calls[len(calls)-1])
}

func interruptPublishing(b *bettor, m *match) {
	for i, published := range []bool{false, true} {
		revive := b.killAt(fmt.Sprintf("(%d,'bets',", b.ID), 1, published)
		b.send(fmt.Sprint(i), 20, m.on(testbed.Home))
		revive()
		awaitFeed[bet.FeedItem](b.casino, "bet_feed", 2*(i+1))
	}
	// A merchant who never stored their cursor reads the same again, and that moves nothing.
	assert.Equal(b.t, b.merchantAPI("bet_feed", nil).OK(), b.merchantAPI("bet_feed", nil).OK())
	assert.Equal(b.t, placed+" "+placed, b.operations())
	b.assertMoney(60, 0)
}

func repeatAndCorrect(b *bettor, m *match) {
	b.bet("a", 20, m.on(testbed.Home))
	b.assertMoney(80, 0)
	won, rollback, lost := m.Result(testbed.Home), m.Rollback(), m.Result(testbed.Away)
	assert.True(b.t, b.feed(won, won).Repeat)
	b.awaitOperations(placed + " settle:60")
	b.assertMoney(140, 0)
	b.conn.push(bet.CodePush)
	b.feed(rollback, rollback, won)
	b.awaitOperations(placed + " settle:60 reverse:60")
	b.assertMoney(80, 0)

	// The same result sent anew pays again, and this time the money has gone home before it is corrected.
	b.feed(lost, lost)
	b.awaitOperations(placed + " settle:60 reverse:60 settle:0")
	b.feed(m.Result(testbed.Home))
	corrected := placed + " settle:60 reverse:60 settle:0 reverse:0 settle:60"
	b.awaitOperations(corrected)
	b.conn.Close()
	b.awaitCashedOut(140)
	again := m.Result(testbed.Away)
	b.feed(again, again)
	b.awaitOperations(corrected + " reverse:60 settle:0")
	assert.Equal(b.t, &bet.Debt{Amount: 60, Policy: bet.ReviewDebts}, b.account().Debt)
	assert.EqualValues(b.t, 60, awaitFeed[bet.FeedItem](b.casino, "bet_feed", 9).Items[7].Debt)
	days := apitest.BodyAs[report.Statement](b.merchantStatement()).Days
	assert.EqualValues(b.t, 60, days[len(days)-1].Lines["sportsDebts"])

	b.merchantAPI("sports_terms", object{"debtPolicy": "recover"}).OK()
	b.joinBook().assertMoney(80, 0)
}

func rebuildWhilePending(b *bettor, m *match) {
	viaPatientProvider(b.player, m)
	other := b.openMatch()
	other.Producer = m.Producer
	b.feed(other.Odds("3.00", "3.50", "1.90"))
	b.world.provider.Treat(b.uid(), testbed.Mute)
	id := b.bet("a", 20, m.on(testbed.Home)).ID
	isOpen := func(m *match) bool {
		path := fmt.Sprint("/sports/prices?outcomes=", m.Outcomes[testbed.Home])
		return apitest.BodyAs[map[string][]offer.Price](b.fetch(b.jwt, path))["prices"][0].Open
	}

	// All that is not in MySQL is lost, and the feed has been silent meanwhile.
	deciding := workflow{b.casino, workflows.DecideBetID(id)}
	deciding.awaitMemo("Owed", "A decision")
	require.NoError(b.t, b.world.Nodes[0].Kill())
	require.NoError(b.t, b.world.sdk.TerminateWorkflow(b.t.Context(), deciding.id, "", "it is lost"))
	require.NoError(b.t, b.world.EmptyRedis(b.t.Context()))
	m.Silence(b.t, b.world.DB)
	require.NoError(b.t, b.world.Nodes[0].Start(b.t.Context()))

	assert.True(b.t, b.feed(m.Alive(), m.Odds("1.10", "9", "9"), m.Result(testbed.Home), other.Odds("2", "3", "4")).Recover)
	assert.False(b.t, isOpen(other), "not before the recovery has ended")
	b.feed(m.Recovered())
	m.KeepAlive(b.t, b.world.DB)
	assert.Equal(b.t, []bool{false, true}, []bool{isOpen(m), isOpen(other)})
	b.assertMoney(80, 20)

	b.world.provider.Treat(b.uid(), testbed.Standing)
	b.awaitOperations(placed + " settle:60")
	b.assertMoney(140, 0)
}

func TestAReturnThatWaitedIsPaidOnceWhereverSlotdDies(t *testing.T) {
	w := newWorld(t, cluster.Options{TapSQL: true, Settings: map[string]string{"SLOTD_CASHOUT_GRACE": "500ms"}})
	for _, lands := range []bool{false, true} {
		c := w.casino(t)
		p := c.player("ann", 1000)
		m, b := p.withBet()
		c.SetFault(cluster.RejectCredits)
		b.conn.Close()
		eventually(t, "the cash-out is stuck", func() bool { return len(p.actions()) > 1 })
		c.feed(m.Result(testbed.Home))
		eventually(t, "the return waits", func() bool {
			return testbed.Get[string](t, w.DB, `SELECT settlement FROM bet WHERE uid = ?`, p.uid()) == "ready"
		})

		revive := c.killAt("'settle'", 1, lands)
		c.SetFault(nil)
		revive()
		p.awaitOperations(placed + " settle:60")
		p.awaitCashedOut(1040)
		assert.Equal(t, paidAway, p.entries())
	}
}
