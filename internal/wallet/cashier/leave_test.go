package cashier_test

import (
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func leave(t *testing.T, f *fixture.Fixture, p *fixture.Player, client ids.Client) bool {
	left, err := f.Cashier.Leave(t.Context(), p.ID, client, f)
	require.NoError(t, err)
	return left
}

func TestLeaveClosesTheSessionAtOnceAndKeepsTheOpenRound(t *testing.T) {
	f, p := open(t)
	p.Connect()
	step := p.Spin(100)
	assert.True(t, leave(t, f, p, p.Client))
	assert.True(t, leave(t, f, p, p.Client), "it is safe to repeat")
	_, err := p.Send(protocol.Ack{Round: step.Round})
	require.ErrorIs(t, err, protocol.ErrSessionClosed)

	f.Attempt(*f.Drain(p.Session()))
	assert.EqualValues(t, 900, p.AtMerchant())
	assert.Equal(t, []string{"cashed_out left"}, p.Sessions())
	p.Connect()
	assert.EqualValues(t, 2000, p.Finish(step).Balance)
}

// It is not parallel, since the whole process shares the histogram.
func TestCashoutAfterLeaveIsTimed(t *testing.T) {
	timed := func() uint64 {
		families, err := prometheus.DefaultGatherer.Gather()
		require.NoError(t, err)
		for _, family := range families {
			if family.GetName() == "slotd_cashout_delay_seconds" {
				return family.GetMetric()[0].GetHistogram().GetSampleCount()
			}
		}
		return 0
	}
	f := fixture.New(t, testbed.SharedDB(t))
	p := f.Launch(f.Game(testbed.Saga), 1000)
	p.Connect()
	before := timed()
	require.True(t, leave(t, f, p, p.Client))
	f.Attempt(*f.Drain(p.Session()))
	assert.Equal(t, before+1, timed())
}

func TestLeaveFromAnEarlierConnectionEndsNobodysPlay(t *testing.T) {
	f, p := open(t)
	assert.False(t, leave(t, f, p, "never connected"))
	p.Connect()
	earlier := p.Client
	p.Connect()
	require.NotEqual(t, earlier, p.Client)
	assert.False(t, leave(t, f, p, earlier))
	assert.EqualValues(t, 900, p.Spin(100).Balance)
}

func TestLeaveCannotCloseASessionWhoseDepositMayStillLand(t *testing.T) {
	f, p := open(t)
	deposit := p.Arrive()
	assert.False(t, leave(t, f, p, p.Client))
	f.Attempt(deposit)
	assert.EqualValues(t, 1000, p.Balance())
}
