package play_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// open begins a parallel test on the shared database.
func open(t *testing.T) *fixture.Fixture {
	t.Parallel()
	return fixture.New(t, testbed.SharedDB(t))
}

// untimed takes the session's clock out of a reply.
func untimed(reply protocol.Payload) protocol.Payload {
	if recovered, ok := reply.(protocol.Recovered); ok {
		recovered.Session.Seconds = 0
		return recovered
	}
	return reply
}

func ackOf(step protocol.Step) protocol.Ack { return protocol.Ack{Round: step.Round, Step: step.Step} }

func TestEachStepIsPaidByItsAckAndTellsNothingOfTheNext(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	var seen []string
	step := p.Spin(100)
	for ; ; step = p.Next(step) {
		seen = append(seen, fmt.Sprintf("phase %d, free %d of %d, x%d wins %d on %d",
			step.Phase, step.FreeNo, step.FreeTotal, step.Multiplier/100, step.StepWin, step.Balance))
		assert.Equal(t, step.Balance, p.Balance())
		assert.Equal(t, protocol.Recovered{Balance: step.Balance, Round: &step, Session: protocol.Session{Net: step.Balance - 1000}},
			untimed(fixture.Reply[protocol.Recovered](p, protocol.Recover{})))
		assert.Equal(t, step, fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: step.ReqID, Bet: 100}))
		if !step.HasNext {
			break
		}
	}
	assert.Equal(t, []string{
		"phase 1, free 0 of 2, x1 wins 100 on 900",
		"phase 2, free 0 of 2, x2 wins 600 on 1000",
		"phase 2, free 0 of 2, x2 wins 0 on 1600",
		"phase 3, free 1 of 2, x2 wins 200 on 1600",
		"phase 4, free 1 of 2, x4 wins 0 on 1800",
		"phase 3, free 2 of 2, x2 wins 200 on 1800",
		"phase 4, free 2 of 2, x4 wins 0 on 2000",
	}, seen)
	assert.Equal(t, protocol.Settled{Round: step.Round, Balance: 2000, Settled: true}, p.Finish(step))
	assert.Equal(t, protocol.Recovered{Balance: 2000, Session: protocol.Session{Net: 1000}}, untimed(fixture.Reply[protocol.Recovered](p, protocol.Recover{})))
	f.RequireCleanAudit()
}

func TestOnlyTheRevealedStepCanBeAcked(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Saga)
	p, other := f.Admit(game, 100), f.Admit(game, 100)
	step, foreign := p.Next(p.Spin(100)), other.Next(other.Spin(100))
	for _, ack := range []protocol.Ack{{Round: step.Round}, {Round: step.Round, Step: 2}, {Round: step.Round, Step: -1}, ackOf(foreign), {Step: 1}} {
		_, err := p.Send(ack)
		assert.ErrorIs(t, err, protocol.ErrStaleStep, ack)
	}
	assert.EqualValues(t, 100, p.Balance())
	assert.EqualValues(t, 100, other.Balance())

	p.Finish(step)
	_, err := p.Send(protocol.Ack{Round: step.Round, Step: 6})
	assert.ErrorIs(t, err, protocol.ErrStaleStep)
}

func TestRacedCommandsTakeEffectOnce(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	replies := make([]protocol.Payload, 8)
	bet := func(i int) money.Amount { return money.Amount(100 + i%2*100) }
	testbed.Race(len(replies), func(i int) {
		var err error
		replies[i], err = p.Send(protocol.Spin{ReqID: "r", Bet: bet(i)})
		assert.NoError(t, err)
	})
	step := *fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round
	for i, reply := range replies {
		if bet(i) == step.Bet {
			assert.Equal(t, step, reply)
		} else {
			assert.Equal(t, protocol.Refusal{ReqID: "r", Reason: protocol.ReasonConflict, Balance: 1000 - step.Bet}, reply)
		}
	}

	var paid atomic.Int32
	testbed.Race(8, func(int) {
		if _, err := p.Send(ackOf(step)); err == nil {
			paid.Add(1)
		} else {
			assert.ErrorIs(t, err, protocol.ErrStaleStep)
		}
	})
	assert.EqualValues(t, 1, paid.Load())
	assert.EqualValues(t, 1000, p.Balance())
}

func TestRefusalsComeInOrderAndChangeNothing(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 300)
	p.Finish(fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: "old", Bet: 100}))
	step := p.Spin(100)
	change := func(statement string, id any) {
		testbed.Exec(t, f.DB, statement, id)
		f.Dealer.Catalog = catalog.New(f.DB) // Without the cached settings.
	}
	refused := func(reqID string, bet money.Amount, reason protocol.Reason) {
		t.Helper()
		want := protocol.Refusal{ReqID: reqID, Reason: reason, Balance: 100}
		if reason == protocol.ReasonRoundOpen {
			want.Round, want.RevealedStep = step.Round, new(0)
		}
		assert.Equal(t, want, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: reqID, Bet: bet}))
	}

	// Every cause holds at first, and they are taken away one by one.
	change(`UPDATE player SET frozen = TRUE WHERE uid = ?`, p.ID)
	change(`UPDATE game_config SET maintenance = TRUE WHERE game_id = ?`, p.Game)
	refused("old", 999, protocol.ReasonConflict)
	refused(step.ReqID, 999, protocol.ReasonConflict)
	refused("old", 100, protocol.ReasonSettled)
	refused("Old", 999, protocol.ReasonRoundOpen)
	p.Finish(step)
	refused("new", 999, protocol.ReasonFrozen)
	change(`UPDATE player SET frozen = FALSE WHERE uid = ?`, p.ID)
	refused("new", 999, protocol.ReasonMaintenance)
	change(`UPDATE game_config JOIN game ON id = game_id SET maintenance = FALSE, listed = FALSE WHERE id = ?`, p.Game)
	refused("new", 999, protocol.ReasonMaintenance)
	change(`UPDATE game SET listed = TRUE WHERE id = ?`, p.Game)
	for _, bet := range []money.Amount{999, 0, -100, 1, 1<<63 - 1} {
		refused("new", bet, protocol.ReasonInvalidBet)
	}
	refused("new", 200, protocol.ReasonInsufficientBalance)

	assert.Zero(t, fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: "new", Bet: 100}).Balance, "a refusal does not use up its reqId")
	f.RequireCleanAudit()
}

func TestFullWalletStartsNoRound(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), money.Max)
	assert.Equal(t, protocol.ReasonLimitReached, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: "r", Bet: 100}).Reason)
}

func TestOnlyTheClientOfACreditedSessionPlays(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 1000)
	step := p.Spin(100)
	barred := func(device fixture.Player, want error) {
		t.Helper()
		for _, command := range []protocol.Command{protocol.Recover{}, ackOf(step), protocol.Spin{ReqID: "r", Bet: 100}} {
			_, err := device.Send(command)
			assert.ErrorIs(t, err, want)
		}
	}
	takenOver := *p
	require.Equal(t, cashier.Admitted, p.Connect())
	barred(takenOver, protocol.ErrForbidden)
	elsewhere := *p
	elsewhere.Game = f.Game(testbed.Blank)
	barred(elsewhere, protocol.ErrForbidden)

	p.Close()
	barred(*p, protocol.ErrSessionClosed)
	p.CashOut()
	barred(*p, protocol.ErrSessionClosed)
	p.Arrive()
	barred(*p, protocol.ErrSessionClosed)
	assert.EqualValues(t, 900, p.AtMerchant())
}

func TestServedCommandClearsAnAbsence(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	missing := func() bool {
		return testbed.Get[bool](t, f.DB, `SELECT missing_since IS NOT NULL FROM session WHERE uid = ?`, p.ID)
	}
	testbed.Exec(t, f.DB, `UPDATE session SET missing_since = NOW(6) WHERE uid = ?`, p.ID)
	stranger := *p
	stranger.Client = "another"
	_, err := stranger.Send(protocol.Recover{})
	require.Error(t, err)
	assert.True(t, missing())
	fixture.Reply[protocol.Recovered](p, protocol.Recover{})
	assert.False(t, missing())
}

func TestServersNeverShareARoundID(t *testing.T) {
	f := open(t)
	game := f.Game(testbed.Blank)
	first := f.Admit(game, 100).Spin(100)
	f.Dealer = &play.Dealer{DB: f.DB, Catalog: f.Catalog}
	assert.GreaterOrEqual(t, f.Admit(game, 100).Spin(100).Round, first.Round+1000)
}

func TestLongestRoundIsStoredAndPaidWhole(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t)) // Its own, or every other test's audit would draw it again.
	game, err := f.Catalog.AddGame(t.Context(), testbed.Author, catalog.Files{
		Paytable: []byte(`{"gameId": "long", "version": 1, "grid": {"rows": 1, "cols": 4}, "symbols": ["scatter", "A"],
			"pays": {"A": {"3": 100, "4": 100}}, "lines": 1, "paylines": [[0, 0, 0, 0]],
			"feature": {"freeSpin": {"scatter": 1, "spins": 2, "maxSpins": 10000}}}`),
		Strips: []byte(`{"version": 1, "paytableVersion": 1, "tables": {"calm.mid": {"reels": [["A"], ["A"], ["A"], ["scatter"]]}}}`),
	}, catalog.GameOptions{Mode: catalog.Fixed})
	require.NoError(t, err)

	p := f.Admit(game.ID, 20)
	round := p.AgePastTimeout(p.Next(p.Spin(20)).Round)
	p.CashOut()
	_, err = f.Dealer.SettleRound(t.Context(), round)
	require.NoError(t, err)
	assert.EqualValues(t, 20*engine.MaxSteps, p.AtMerchant()+p.Balance())
	f.RequireCleanAudit()
}

func TestWinThatDoesNotFitTheWalletIsRefusedByNameAndPaidByTheTimeout(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.Admit(f.Game(testbed.Saga), 100)
	step := p.Spin(100)
	p.CashOut()
	p.TopUp(money.Max)
	p.Connect()

	_, err := p.Send(protocol.Ack{Round: step.Round})
	require.ErrorAs(t, err, &protocol.Error{})
	require.ErrorContains(t, err, "past its limit")

	p.CashOut()
	_, err = f.Dealer.SettleRound(t.Context(), p.AgePastTimeout(step.Round))
	require.NoError(t, err)
	assert.EqualValues(t, 1100, p.Balance())
}
