package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// lateAck delivers an ack as Centrifugo would one that was still on its way when the client dropped.
func (p *player) lateAck(d *device, step bot.Step) string {
	status, body := p.world.post(p.t, "/internal/cf/publish", http.Header{"X-Proxy-Secret": {p.world.Settings["SLOTD_PROXY_SECRET"]}},
		fmt.Sprintf(`{"client":%q,"user":"%d","channel":%q,"meta":{"merchant":%d,"game":%q},"data":{"code":1010,"data":{"roundId":%d,"step":%d}}}`,
			d.Client, d.Welcome.Player, d.Welcome.Channel, p.ID, d.Welcome.Game, step.Round, step.Step))
	assert.Equal(p.t, http.StatusOK, status)
	return body
}

func TestAckJustBeforeTheCashoutIsPaidAndSentHome(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Saga))
	open := d.spin("a", 100)

	// The ack queues for the wallet, and behind it a cash-out whose grace is over.
	wallet, answered := p.holdWallet(), make(chan string, 1)
	d.Close()
	go func() { answered <- p.lateAck(d, open.Step) }()
	wallet.awaitWaiters(1)
	c.exec(`UPDATE session SET missing_since = NOW() - INTERVAL 1 MINUTE, connected_at = NOW() - INTERVAL 2 MINUTE WHERE uid = ?`, p.uid())
	wallet.awaitWaiters(2)
	wallet.release()

	assert.Contains(t, receive(t, "the ack's reply", answered), `"balance":1000`)
	p.awaitCashedOut(1000)
	assert.Equal(t, "101:1000 -201:-100 201:100 -101:-1000", p.entries())
}

func TestAckJustAfterTheCashoutClosesTheDoorPaysNothing(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Saga))
	d := c.enter(token)
	open := d.spin("a", 100)
	c.SetFault(cluster.Down)
	d.Close()
	eventually(t, "the wallet is drained", func() bool { return len(p.actions()) > 1 })

	assert.Contains(t, p.lateAck(d, open.Step), `"message":"session_closed"`)
	_, err := c.dial(token)
	require.ErrorIs(t, err, protocol.ErrRetry, "nobody gets in while the money is on its way out")
	c.SetFault(nil)
	p.awaitCashedOut(900)
	assert.Contains(t, p.lateAck(d, open.Step), `"message":"session_closed"`)

	d = c.enter(token)
	assert.EqualValues(t, 2000, d.finish(*d.recover().Open), "the step is still there to be paid")
}

func TestSessionClosedUnderAConnectedPlayerSendsThemRoundAgain(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token("fortune_ox")
	d := c.enter(token)
	// As if the process that closed it had died before starting anything.
	c.exec(`UPDATE session SET status = 'cashing_out', reason = 'left' WHERE uid = ?`, p.uid())

	assert.Equal(t, protocol.CashedOut, d.closedWith())
	assert.EqualValues(t, 1000, c.enter(token).recover().Balance)
	assert.Equal(t, "101:1000 -101:-1000 101:1000", p.entries())
}

// assertOneID checks that every call with an action, and every query after it, named one transfer.
func assertOneID(t *testing.T, calls []merchant.Request) {
	t.Helper()
	for _, call := range calls {
		assert.Equal(t, calls[0].ReqID, call.ReqID)
	}
}

func TestLostDebitReplyDepositsOnce(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	c.SetFault(cluster.Once(merchant.Debit, func(call cluster.Call) {
		call.Apply()
		_, err := c.TopUp(t.Context(), p.name, 77) // A second debit would take this too.
		assert.NoError(t, err)
		<-call.GivenUp
	}))

	assert.EqualValues(t, 1000, p.join("fortune_ox").recover().Balance)
	assert.EqualValues(t, 77, p.merchantBalance())
	assert.Equal(t, []merchant.Action{merchant.Debit, merchant.Query}, p.actions()[:2])
	assertOneID(t, c.Calls(p.name))
}

func TestLostCreditReplyPaysOnce(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	c.SetFault(cluster.Once(merchant.Credit, cluster.LoseReply))
	p.join("fortune_ox").Close()

	p.awaitCashedOut(1000)
	assert.Equal(t, []merchant.Action{merchant.Debit, merchant.Credit, merchant.Query}, p.actions()[:3])
	assertOneID(t, c.Calls(p.name)[1:])
}

func TestDepositThatLandsAfterThePlayerGaveUpGoesBack(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	c.SetFault(func(call cluster.Call) {
		call.Apply()
		cluster.Down(call)
	})
	token := p.token("fortune_ox")
	eventually(t, "the merchant has taken the money", func() bool {
		_, err := c.dial(token)
		require.ErrorIs(t, err, protocol.ErrRetry)
		return p.merchantBalance() == 0
	})

	c.SetFault(nil)
	p.awaitCashedOut(1000)
	assert.Equal(t, "101:1000 -101:-1000", p.entries())
}

func (p *player) ageRounds() {
	p.t.Helper()
	p.exec(`UPDATE round SET updated_at = updated_at - INTERVAL 25 HOUR WHERE uid = ?`, p.uid())
}

func (p *player) awaitRounds(statuses string) {
	p.t.Helper()
	eventually(p.t, "the rounds are "+statuses, func() bool { return p.column("round", "status") == statuses })
}

func TestTimedOutRoundIsPaidToAnAbsentPlayerThroughANewSession(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Saga))
	d := c.enter(token)
	d.ack(d.spin("a", 100).Step)
	d.Close()
	p.awaitCashedOut(1000)

	p.ageRounds()
	p.awaitRounds("timed_out")
	p.awaitCashedOut(2000)
	assert.Equal(t, "cashed_out:left cashed_out:payment", p.column("session", "status, ':', reason"))
	assert.Equal(t, "101:1000 -201:-100 201:100 -101:-1000 201:600 201:200 201:200 -101:-1000", p.entries())

	d = c.enter(token)
	assert.Nil(t, d.recover().Open)
	assert.Equal(t, protocol.ReasonSettled, d.spin("a", 100).Reason)
}

func TestTimedOutRoundWaitsForAPlayerInItsGameAndPaysOneInAnother(t *testing.T) {
	c := newCasino(t)
	left, current, p := c.game(testbed.Saga), c.game(testbed.Saga), c.player("ann", 1000)
	p.join(left).spin("a", 100)
	d := p.join(current)
	open := d.spin("a", 200)

	p.ageRounds()
	p.awaitRounds("timed_out open")
	assert.EqualValues(t, 700+1100, d.recover().Balance)
	assert.EqualValues(t, 700+1100+2200, d.finish(open.Step))
	assert.Equal(t, debitOnly, p.actions())
}
