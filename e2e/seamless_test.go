package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/apitest"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func (c *casino) setWalletKind(kind merchant.Kind) {
	c.exec(`UPDATE merchant SET wallet_kind = ? WHERE id = ?`, kind, c.ID)
}

// spinUntilClear sends a spin again while its bet is rolled back, as one that a crash has left for too long is.
func (d *device) spinUntilClear(reqID string, bet money.Amount) (reply bot.Reply) {
	d.t.Helper()
	eventually(d.t, "the wallet answers", func() bool { reply = d.spin(reqID, bet); return reply.Reason != protocol.ReasonWalletUnavailable })
	return reply
}

// betUntilClear is that for a slip, whose refusal is final and so needs a new one.
func (b *bettor) betUntilClear(stake money.Amount, leg bet.SlipLeg) {
	b.t.Helper()
	slips := 0
	eventually(b.t, "a slip makes a bet", func() bool {
		reply := b.send(fmt.Sprint("slip-", slips), stake, leg)
		if reply.Status >= http.StatusTooManyRequests {
			return false
		}
		slips++
		return apitest.BodyAs[bet.Answer](reply).Bet != nil
	})
}

func (d *device) lastStepOf(step bot.Step) bot.Step {
	for step.HasNext {
		step = d.ack(step).Step
	}
	return step
}

func TestSeamlessRoundsStartNoWorkflowUntilACallIsUnknown(t *testing.T) {
	c := newCasino(t)
	c.setWalletKind(merchant.SeamlessWallet)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Saga))
	require.True(t, d.Welcome.Seamless)
	assert.EqualValues(t, 2000, d.finish(d.spin("a", 100).Step))
	eventually(t, "the win is stored as done", func() bool { return p.column("transfer", "status") == "done done" })
	ordinary := p.Calls(p.name)
	assert.Equal(t, []merchant.Action{merchant.Balance, merchant.Bet, merchant.Win}, p.actions())
	assert.NotEmpty(t, ordinary[1].LaunchReqID)

	c.SetFault(func(call cluster.Call) {
		if call.Action == merchant.Win {
			cluster.Down(call)
		} else {
			cluster.Honest(call)
		}
	})
	d.finish(d.spin("b", 100).Step)
	id := p.Calls(p.name)[4].ReqID
	stuck := workflow{c, "transfer-" + string(id)}
	stuck.awaitMemo("Owed", "1100 minor units of USD")
	stuck.awaitMemo("LastError", "HTTP status 500")
	for _, call := range ordinary {
		assert.Nil(t, workflow{c, "transfer-" + string(call.ReqID)}.describe())
	}

	c.SetFault(nil)
	stuck.signal("retry")
	d.push(protocol.CodeBalanceChanged)
	assert.EqualValues(t, 3000, d.recover().Balance)
}

func TestRollbackThatOvertakesItsBetLeavesThePlayerWhole(t *testing.T) {
	c := newCasino(t)
	c.setWalletKind(merchant.SeamlessWallet)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Saga))
	release, late := make(chan struct{}), make(chan []byte, 1)
	c.SetFault(cluster.Once(merchant.Bet, func(call cluster.Call) {
		<-release
		late <- call.Apply()
	}))
	assert.Equal(t, protocol.ReasonWalletUnavailable, d.spin("a", 100).Reason, "within Centrifugo's patience")
	d.push(protocol.CodeBalanceChanged)
	close(release)
	assert.Contains(t, string(receive(t, "the late bet", late)), `"rejected"`)
	assert.EqualValues(t, 1000, p.merchantBalance())
	assert.Equal(t, "rolled_back done", p.column("transfer", "status"))
	assert.Empty(t, p.entries())
}

func TestDeviceThatTakesOverDuringAWinIsToldOfIt(t *testing.T) {
	c := newCasino(t)
	c.setWalletKind(merchant.SeamlessWallet)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Saga))
	first := p.enter(token)
	last := first.lastStepOf(first.spin("a", 100).Step)
	sent, release := make(chan struct{}), make(chan struct{})
	c.SetFault(cluster.Once(merchant.Win, func(call cluster.Call) {
		close(sent)
		<-release
		cluster.Honest(call)
	}))
	go func() { _, _ = first.Ack(t.Context(), last) }()
	receive(t, "the win", sent)
	second := p.enter(token)
	close(release)
	second.push(protocol.CodeBalanceChanged)
	assert.EqualValues(t, 2000, second.recover().Balance)
}
