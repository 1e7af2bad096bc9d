package e2e

import (
	"fmt"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/bot"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestCascadeWithFreeSpinsIsPaidStepByStep(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	d := p.join(game)
	assert.Equal(t, protocol.Welcome{
		Player: p.uid(), Game: game, Channel: fmt.Sprintf("slot:%s:user:%d", game, p.uid()),
		Currency: "USD", Decimals: 2, BetLevels: []money.Amount{20, 100, 200, 500, 1000},
	}, d.Welcome)
	assert.Zero(t, p.merchantBalance(), "the deposit takes everything")

	type seen struct {
		phase        engine.Phase
		freeNo       int
		multiplier   int64
		win, balance money.Amount
		hasNext      bool
	}
	var steps []seen
	reply := d.spin("first", 100)
	for ; !reply.Settled; reply = d.ack(reply.Step) {
		assert.Equal(t, len(steps), reply.Step.Step)
		assert.Equal(t, &reply.Step, d.recover().Open, "recover shows the revealed step and no other")
		steps = append(steps, seen{reply.Phase, reply.FreeNo, reply.Multiplier, reply.StepWin, reply.Balance, reply.HasNext})
	}
	assert.Equal(t, []seen{
		{engine.MainSpin, 0, 100, 100, 900, true},
		{engine.MainCascade, 0, 200, 600, 1000, true},
		{engine.MainCascade, 0, 200, 0, 1600, true},
		{engine.FreeSpin, 1, 200, 200, 1600, true},
		{engine.FreeCascade, 1, 400, 0, 1800, true},
		{engine.FreeSpin, 2, 200, 200, 1800, true},
		{engine.FreeCascade, 2, 400, 0, 2000, false},
	}, steps)
	assert.Nil(t, d.recover().Open)

	d.Close()
	p.awaitCashedOut(2000)
	assert.Equal(t, "101:1000 -201:-100 201:100 201:600 201:200 201:200 -101:-2000", p.entries())
	assert.Equal(t, "1 1 100 1100", testbed.Get[string](t, c.world.DB,
		`SELECT CONCAT_WS(' ', sessions, spins, total_bet, total_win) FROM player_game WHERE uid = ?`, p.uid()))
}

func TestMessagesHaveTheProtocolsShape(t *testing.T) {
	c := newCasino(t)
	d := c.player("ann", 1000).join(c.game(testbed.Lucky, "--jackpot-seed", "5000"))
	exchange := func(command, wantReply string) bot.Message {
		t.Helper()
		require.NoError(t, d.Publish(t.Context(), d.Welcome.Channel, []byte(command)))
		m, err := d.Next(t.Context())
		require.NoError(t, err)
		assert.Regexp(t, `^{"code":-\d+,"type":"\w+","ts":\d{13},"data":`, string(m.Raw))
		untimed := regexp.MustCompile(`"seconds":\d+`).ReplaceAllString(string(m.Raw), `"seconds":0`)
		assert.Contains(t, untimed, `"data":`+fmt.Sprintf(wantReply, m.Data.Round)+`}`)
		return m
	}
	exchange(`{"code":1001}`, `{"balance":1000,"jackpot":5000,"round":null,"session":{"seconds":0,"net":0}}%.0d`)
	step := exchange(`{"code":1011,"data":{"reqId":"a","bet":100}}`, `{"roundId":%d,"reqId":"a","bet":100,"step":0,"phase":1,`+
		`"freeNo":0,"freeTotal":0,"grid":[["A","A","A"]],"wins":[{"symbol":"A","count":3,"cells":[[0,0],[0,1],[0,2]],"win":100}],`+
		`"multiplier":100,"stepWin":600,"jackpotWin":500,"hasNext":false,"balance":900}`)
	assert.Equal(t, protocol.Code(-1011), step.Code)
	exchange(`{"code":1011,"data":{"reqId":"b","bet":100}}`, `{"reqId":"b","reason":"round_open","balance":900,"roundId":%d,"revealedStep":0}`)
	last := exchange(fmt.Sprintf(`{"code":1010,"data":{"roundId":%d,"step":0}}`, step.Data.Round), `{"roundId":%d,"balance":1500,"settled":true}`)
	assert.Equal(t, protocol.Code(-1010), last.Code)
}

func TestRepeatedSpinDebitsOnce(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Saga))

	first := d.spin("same", 100)
	assert.Equal(t, first, d.spin("same", 100))
	second := d.ack(first.Step)
	require.NoError(t, d.Send(t.Context(), protocol.Spin{ReqID: "same", Bet: 100}))
	repeat, err := d.Next(t.Context())
	require.NoError(t, err)
	assert.Equal(t, protocol.CodeAcked, repeat.Code, "after step 0 a repeat is answered as an ack is")
	assert.Equal(t, second, repeat.Data)
	assert.Equal(t, protocol.ReasonConflict, d.spin("same", 200).Reason)

	balance := d.finish(second.Step)
	settled := d.spin("same", 100)
	assert.Equal(t, protocol.ReasonSettled, settled.Reason)
	assert.Equal(t, balance, settled.Balance)
	assert.Empty(t, settled.Grid)
	assert.Equal(t, protocol.ReasonConflict, d.spin("same", 200).Reason)
	assert.Equal(t, "100", p.column("round", "bet"))
}

// together sends commands at once, and returns the replies and the errors.
func together(d *device, commands ...protocol.Command) (replies []bot.Reply, failures []error) {
	errs := make([]error, len(commands))
	var sending sync.WaitGroup
	for i, command := range commands {
		sending.Go(func() { errs[i] = d.Send(d.t.Context(), command) })
	}
	sending.Wait()
	for _, err := range errs {
		if err != nil {
			failures = append(failures, err)
			continue
		}
		m, err := d.Next(d.t.Context())
		require.NoError(d.t, err)
		replies = append(replies, m.Data)
	}
	return replies, failures
}

func TestOneReqIDRacedWithTwoBetsStartsOneRound(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 10_000)
	d := p.join(c.game(testbed.Blank))

	balance := money.Amount(10_000)
	for i := range 5 {
		reqID := fmt.Sprint("race-", i)
		replies, failures := together(d, protocol.Spin{ReqID: reqID, Bet: 100}, protocol.Spin{ReqID: reqID, Bet: 500})
		require.Empty(t, failures)
		won, lost := replies[0], replies[1]
		if won.Reason != "" {
			won, lost = lost, won
		}
		require.Empty(t, won.Reason)
		assert.Equal(t, protocol.ReasonConflict, lost.Reason)
		balance -= won.Bet
		assert.Equal(t, balance, d.finish(won.Step))
	}
}

func TestDuplicateAcksPayOnce(t *testing.T) {
	c := newCasino(t)
	p := c.player("ann", 1000)
	d := p.join(c.game(testbed.Saga))

	for reply := d.spin("a", 100); !reply.Settled; {
		ack := protocol.Ack{Round: reply.Round, Step: reply.Step.Step}
		replies, failures := together(d, ack, ack, ack)
		require.Len(t, replies, 1)
		assert.Equal(t, []error{protocol.ErrStaleStep, protocol.ErrStaleStep}, failures)
		reply = replies[0]
	}
	assert.Equal(t, "101:1000 -201:-100 201:100 201:600 201:200 201:200", p.entries())
}

func TestFrozenPlayerAndMaintenanceFinishTheRoundButStartNone(t *testing.T) {
	c := newCasino(t)
	game, p := c.game(testbed.Saga), c.player("ann", 1000)
	token := p.token(game)
	d := c.enter(token)

	open := d.spin("a", 100)
	c.exec(`UPDATE player SET frozen = TRUE WHERE uid = ?`, p.uid())
	assert.EqualValues(t, 2000, d.finish(open.Step))
	assert.Equal(t, protocol.ReasonFrozen, d.spin("b", 100).Reason)
	_, err := c.dial(token)
	assert.Equal(t, protocol.Denied("player frozen"), closeOf(t, err))
	_, err = c.Launch(t.Context(), p.name, string(game))
	require.ErrorContains(t, err, "player frozen")

	c.exec(`UPDATE player SET frozen = FALSE WHERE uid = ?`, p.uid())
	open = d.spin("c", 100)
	c.exec(`UPDATE game_config SET maintenance = TRUE WHERE game_id = ?`, game)
	assert.EqualValues(t, 3000, d.finish(open.Step))
	eventually(t, "maintenance begins", func() bool { return d.spin("d", 7).Reason == protocol.ReasonMaintenance })
	assert.Equal(t, protocol.ReasonMaintenance, d.spin("d", 100).Reason)
}

func TestWaterLevelChoosesTheTableUnlessTheModeIsFixed(t *testing.T) {
	c := newCasino(t)
	water, fixed := c.game(testbed.Blank, "--bets", "100,60000"), c.game(testbed.Blank, "--bets", "100,60000", "--mode", "fixed")
	p := c.player("ann", 1_000_000)
	rounds := 0
	play := func(d *device, bet money.Amount) string {
		rounds++
		reply := d.spin(fmt.Sprint(rounds), bet)
		d.finish(reply.Step)
		return string(reply.Grid)
	}
	const mid, high = `[["A","B","B"]]`, `[["A","B","C"]]`

	d := p.join(water)
	assert.Equal(t, mid, play(d, 60_000)) // Losing this leaves players owed more than the threshold of 50,000.
	eventually(t, "the high table is drawn from", func() bool { return play(d, 100) == high })

	d = p.join(fixed)
	assert.Equal(t, mid, play(d, 60_000))
	assert.Equal(t, mid, play(d, 100))
	assert.Zero(t, testbed.Get[int](t, c.world.DB, `SELECT COUNT(water_owner) FROM round WHERE uid = ? AND game_id = ?`, p.uid(), fixed))
}
