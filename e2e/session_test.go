package e2e

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

var (
	debitOnly      = []merchant.Action{merchant.Debit}
	debitAndCredit = []merchant.Action{merchant.Debit, merchant.Credit}
)

func (p *player) awaitMissing() {
	p.t.Helper()
	eventually(p.t, p.name+" is missed", func() bool { return p.column("session", "missing_since") != "" })
}

func TestLaunchMovesNoMoneyAndACleanCloseWaitsOutTheGrace(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token("fortune_ox")
	assert.Empty(t, p.actions())
	assert.Empty(t, p.sessions())

	d := c.enter(token)
	closed := time.Now()
	d.Close()
	p.awaitCashedOut(1000)
	account, err := c.Account(t.Context(), p.name)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, account.Transfers[0].At.Sub(closed), 3*time.Second)

	calls := c.Calls(p.name)
	require.Equal(t, debitAndCredit, p.actions())
	assert.NotEmpty(t, calls[0].LaunchReqID)
	assert.Equal(t, merchant.Request{
		Action: merchant.Credit, ReqID: calls[1].ReqID, MerchantUID: "ann", Game: "fortune_ox", Currency: "USD", Amount: 1000, Kind: "cashout",
	}, calls[1])
}

func TestReconnectWithinTheGraceCallsNoMerchant(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Saga))
	d := c.enter(token)
	open := d.spin("a", 100)
	d.Close()
	p.awaitMissing()

	d = c.enter(token)
	assert.Equal(t, &open.Step, d.recover().Open)
	c.world.awaitWorkflowEnd(t, "cashout-"+p.column("session", "id"))
	assert.EqualValues(t, 2000, d.finish(open.Step))
	assert.Equal(t, debitOnly, p.actions())
	assert.Equal(t, "credited", p.sessions())
}

func TestDropInMidRoundThenReturnWithNothingAndFinish(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token(c.game(testbed.Saga))
	d := c.enter(token)
	open := d.ack(d.spin("a", 100).Step)
	d.Close()
	p.awaitCashedOut(1000) // The first step's win goes home, and the revealed step's does not.

	// They spend it all elsewhere.
	c.exec(`UPDATE ` + c.Name + `.account SET balance = 0`)
	d = c.enter(token)
	state := d.recover()
	open.Balance = 0
	assert.Equal(t, &open.Step, state.Open)
	assert.Equal(t, protocol.ReasonRoundOpen, d.spin("b", 100).Reason)
	assert.EqualValues(t, 1000, d.finish(*state.Open))
	d.Close()
	p.awaitCashedOut(1000)
	assert.Equal(t, "101:1000 -201:-100 201:100 -101:-1000 201:600 201:200 201:200 -101:-1000", p.entries())
}

func TestEmptyWalletIsNotCreditedAndNoBalanceIsRefused(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 100)
	token := p.token(c.game(testbed.Blank))
	d := c.enter(token)
	d.finish(d.spin("a", 100).Step)
	assert.Equal(t, protocol.ReasonInsufficientBalance, d.spin("b", 20).Reason)
	d.Close()
	p.awaitCashedOut(0)
	assert.Equal(t, debitOnly, p.actions())

	_, err := c.connect(token, 30)
	assert.Equal(t, protocol.NoBalance, closeOf(t, err))
	c.player("ann", 50)
	assert.EqualValues(t, 50, c.enter(token).recover().Balance)
	assert.Equal(t, "cashed_out failed credited", p.sessions())
}

func TestDebitThatTheMerchantRejectsIsDenied(t *testing.T) {
	c := newCasino(t)
	stranger := &player{c, "has no account"}
	_, err := c.connect(stranger.token("fortune_ox"), 30)
	assert.Equal(t, protocol.Denied("the merchant refused the debit"), closeOf(t, err))
	assert.Equal(t, "failed", stranger.sessions())
}

func assertKicked(t *testing.T, d *device) {
	t.Helper()
	warning := d.push(protocol.CodeKicked).Data
	assert.Equal(t, d.Client, warning.Client)
	assert.EqualValues(t, "taken_over", warning.Reason)
	assert.Equal(t, protocol.Kicked, d.closedWith())
}

func TestSecondDeviceTakesOver(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	phone := p.join(game)
	open := phone.spin("a", 100)

	desktop := p.join(game)
	_, err := phone.Ack(t.Context(), open.Step)
	require.Error(t, err, "whether or not it has been closed yet, the old device cannot play")
	assertKicked(t, phone)
	assert.Equal(t, &open.Step, desktop.recover().Open)
	assert.EqualValues(t, 2000, desktop.finish(open.Step))
	assert.Equal(t, debitOnly, p.actions())
}

func TestAnotherGameTakesOverAndKeepsTheWallet(t *testing.T) {
	c := newCasino(t)
	saga, blank, p := c.game(testbed.Saga), c.game(testbed.Blank), c.player("ann", 1000)
	first := p.join(saga)
	open := first.spin("a", 100)

	second := p.join(blank)
	assertKicked(t, first)
	assert.Nil(t, second.recover().Open)
	_, err := second.Ack(t.Context(), open.Step)
	require.ErrorIs(t, err, protocol.ErrStaleStep, "a round belongs to its game")
	assert.EqualValues(t, 700, second.finish(second.spin("a", 200).Step))

	third := p.join(saga)
	assert.EqualValues(t, 1800, third.finish(*third.recover().Open))
	third.Close()
	p.awaitCashedOut(1800)
	assert.Equal(t, debitAndCredit, p.actions())
}

func TestDeviceThatConnectsAgainByItselfLeavesALaterOnePlaying(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Blank), c.player("ann", 1000)
	token := p.token(game)
	dial := func(press protocol.Press) error {
		conn, err := bot.DialWith(t.Context(), c.world.Centrifugo.WSURL, protocol.Hello{Token: token, Press: press})
		if err == nil {
			t.Cleanup(conn.Close)
		}
		return err
	}
	eventually(t, "the phone is admitted", func() bool { return dial(protocol.Press{ID: "phone"}) == nil })
	eventually(t, "the phone is admitted again", func() bool { return dial(protocol.Press{ID: "phone", Auto: true}) == nil })

	desktop := p.join(game)
	assert.Equal(t, protocol.Kicked, closeOf(t, dial(protocol.Press{ID: "phone", Auto: true})))
	assert.Equal(t, protocol.Denied("auto and pressAgeMs need a pressId"), closeOf(t, dial(protocol.Press{Auto: true})))
	assert.EqualValues(t, 900, desktop.finish(desktop.spin("a", 100).Step))
}

func TestManyDevicesAtOnceMakeOneDepositAndOneSurvives(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	token := p.token("fortune_ox")

	devices, errs := make([]*device, 6), make([]error, 6)
	var connecting sync.WaitGroup
	for i := range devices {
		connecting.Go(func() { devices[i], errs[i] = c.connect(token, 30) })
	}
	connecting.Wait()
	eventually(t, "all but one are kicked", func() bool {
		kicked := 0
		for i, d := range devices {
			if errors.Is(errs[i], bot.ClosedError(protocol.Kicked)) || (d != nil && errors.Is(d.Err(), bot.ClosedError(protocol.Kicked))) {
				kicked++
			}
		}
		return kicked == len(devices)-1
	})
	assert.Equal(t, "101:1000", p.entries())
	assert.Equal(t, "credited", p.sessions())
}

func TestConnectionThatHoldsNoSessionIsClosed(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join("fortune_ox")
	// As after a takeover whose kick was lost.
	c.exec(`UPDATE session SET client = 'another' WHERE uid = ?`, p.uid())
	assert.Equal(t, protocol.Kicked, d.closedWith())
	p.awaitCashedOut(1000)
}
