package play_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func isDue(t *testing.T, f *fixture.Fixture, round play.RoundRef) bool {
	due, err := f.Dealer.DueRounds(t.Context(), 1000)
	require.NoError(t, err)
	return slices.Contains(due, round)
}

func TestTimeoutPaysTheRestOnceWhereverThePlayerIs(t *testing.T) {
	t.Parallel()
	const left, paying = "cashed_out left", "cashing_out payment"
	for name, c := range map[string]struct {
		move     func(*fixture.Fixture, *fixture.Player)
		due      bool
		sessions []string
	}{
		"in the game": {func(*fixture.Fixture, *fixture.Player) {}, false, []string{"credited"}},
		"in another game": {func(f *fixture.Fixture, p *fixture.Player) {
			p.Game = f.Game(testbed.Blank)
			p.Connect()
		}, true, []string{"credited"}},
		"cashing out": {func(_ *fixture.Fixture, p *fixture.Player) { p.Close() }, false, []string{"cashing_out left"}},
		"cashed out":  {func(_ *fixture.Fixture, p *fixture.Player) { p.CashOut() }, true, []string{left, paying}},
		"pending in another game": {func(f *fixture.Fixture, p *fixture.Player) {
			p.CashOut()
			p.Game = f.Game(testbed.Blank)
			p.Arrive()
		}, false, []string{left, "pending"}},
		"failed": {func(f *fixture.Fixture, p *fixture.Player) {
			p.CashOut()
			f.Wallet.Fail(merchant.Debit, fixture.Reject)
			p.Connect()
		}, true, []string{left, "failed rejected", paying}},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t)
			p := f.Admit(f.Game(testbed.Saga), 100)
			round := p.AgePastTimeout(p.Next(p.Spin(100)).Round)
			c.move(f, p)
			require.Equal(t, c.due, isDue(t, f, round))

			opened := make([]*cashier.SessionRef, 3)
			testbed.Race(len(opened), func(i int) {
				var err error
				opened[i], err = f.Dealer.SettleRound(t.Context(), round)
				assert.NoError(t, err)
			})
			opened = slices.DeleteFunc(opened, func(s *cashier.SessionRef) bool { return s == nil })
			assert.Equal(t, c.sessions, p.Sessions())
			if slices.Contains(c.sessions, paying) {
				assert.Equal(t, []*cashier.SessionRef{new(p.Session())}, opened)
			} else {
				assert.Empty(t, opened)
			}

			total, status := money.Amount(100), play.Open
			if c.due {
				total, status = 1100, play.TimedOut
			}
			assert.Equal(t, total, p.Balance()+p.AtMerchant())
			assert.Equal(t, status, testbed.Get[play.Status](t, f.DB, `SELECT status FROM round WHERE id = ?`, round.ID))
			assert.False(t, isDue(t, f, round))
			f.RequireCleanAudit()
		})
	}
}

func TestAnAckStartsTheTimeoutAgain(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Saga), 100)
	step := p.Spin(100)
	round := p.AgePastTimeout(step.Round)
	p.Next(step)
	p.CashOut()
	assert.False(t, isDue(t, f, round))
	session, err := f.Dealer.SettleRound(t.Context(), round)
	require.NoError(t, err)
	assert.Nil(t, session)
	assert.Zero(t, p.Balance())
}

func TestTimedOutRoundIsOverForItsPlayer(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Lucky), 1000)
	step := p.Spin(1000)
	p.CashOut()
	session, err := f.Dealer.SettleRound(t.Context(), p.AgePastTimeout(step.Round))
	require.NoError(t, err)
	f.Attempt(*f.Drain(*session))
	require.Equal(t, step.StepWin, p.AtMerchant(), "the jackpot too")

	require.Equal(t, cashier.Admitted, p.Connect())
	_, err = p.Send(ackOf(step))
	assert.ErrorIs(t, err, protocol.ErrStaleStep)
	assert.Equal(t, protocol.Refusal{ReqID: step.ReqID, Reason: protocol.ReasonSettled, Balance: step.StepWin},
		fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: step.ReqID, Bet: 1000}))
}

func TestRoundSettledAgainAfterARestoreReachesTheMerchantOnce(t *testing.T) {
	t.Parallel()
	f := fixture.New(t, testbed.DB(t))
	p := f.Admit(f.Game(testbed.Saga), 1000)
	step := p.Spin(100)
	p.CashOut()
	due := p.AgePastTimeout(step.Round)
	settle := func() {
		session, err := f.Dealer.SettleRound(t.Context(), due)
		require.NoError(t, err)
		f.Attempt(*f.Drain(*session))
	}

	testbed.Exec(t, f.DB, `CREATE TABLE old_round SELECT * FROM round; CREATE TABLE old_open_round SELECT * FROM open_round`)
	settle()
	testbed.Exec(t, f.DB, `
		DELETE l, t FROM session s JOIN wallet_log l ON l.session_id = s.id JOIN transfer t ON t.session_id = s.id WHERE s.reason = 'payment';
		DELETE FROM session WHERE reason = 'payment';
		REPLACE INTO round SELECT * FROM old_round; INSERT INTO open_round SELECT * FROM old_open_round`)
	settle()
	assert.EqualValues(t, 2000, p.AtMerchant())
}
