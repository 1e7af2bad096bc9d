package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestLosingRoundIsOneCommandOnlyForAClientThatAsks(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	plain := p.Spin(100)
	assert.False(t, plain.Final)
	p.Finish(plain)

	p.AutoSettle = true
	step := p.Spin(100)
	assert.True(t, step.Final)
	assert.EqualValues(t, 800, step.Balance)
	assert.Nil(t, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round)
	_, err := p.Send(ackOf(step))
	require.ErrorIs(t, err, protocol.ErrStaleStep)
	assert.Equal(t, protocol.ReasonSettled, fixture.Reply[protocol.Refusal](p, protocol.Spin{ReqID: step.ReqID, Bet: 100}).Reason)

	assert.Equal(t, []string{"settled 0 ack 1", "settled 0 ack 1"}, testbed.Column[string](t, f.DB, `
		SELECT CONCAT_WS(' ', status, revealed_step, paid_by, paid_at = settled_at) FROM round JOIN round_step ON round_id = id WHERE uid = ?`, p.ID))
	assert.Equal(t, "2 200", testbed.Get[string](t, f.DB, `SELECT CONCAT(spins, ' ', total_bet) FROM player_game WHERE uid = ?`, p.ID))
	f.RequireCleanAudit()
}

func TestLastStepEndsItsRoundUnlessItWins(t *testing.T) {
	f := open(t)
	for template, final := range map[testbed.Template]bool{testbed.Saga: true, testbed.Lucky: false} {
		game := f.Game(template)
		plain, quick := f.Admit(game, 1000), f.Admit(game, 1000)
		want := plain.Finish(plain.Spin(100)).Balance

		quick.AutoSettle = true
		step := quick.Spin(100)
		for ; step.HasNext; step = quick.Next(step) {
			require.False(t, step.Final)
		}
		require.Equal(t, final, step.Final, template)
		if final {
			assert.Equal(t, want, step.Balance)
			assert.Nil(t, fixture.Reply[protocol.Recovered](quick, protocol.Recover{}).Round)
		} else {
			assert.Equal(t, step.Balance+step.StepWin, quick.Finish(step).Balance)
		}
	}
	f.RequireCleanAudit()
}

func TestBlankStepRevealedToAnOldClientStillTakesItsAck(t *testing.T) {
	f := open(t)
	p := f.Admit(f.Game(testbed.Blank), 1000)
	step := p.Spin(100)
	p.AutoSettle = true
	assert.Equal(t, &step, fixture.Reply[protocol.Recovered](p, protocol.Recover{}).Round)
	assert.Equal(t, step, fixture.Reply[protocol.Step](p, protocol.Spin{ReqID: step.ReqID, Bet: 100}))
	assert.EqualValues(t, 900, p.Finish(step).Balance)
}
