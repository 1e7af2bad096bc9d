package cashier_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func kick(t *testing.T, f *fixture.Fixture, p *fixture.Player) bool {
	kicked, err := f.Cashier.Kick(t.Context(), testbed.Author, p.ID, f)
	require.NoError(t, err)
	return kicked
}

func TestKickClosesTheSessionAndKeepsTheOpenRound(t *testing.T) {
	f, p := open(t)
	assert.False(t, kick(t, f, p))
	p.Connect()
	step := p.Spin(100)
	assert.True(t, kick(t, f, p))
	assert.False(t, kick(t, f, p))
	_, err := p.Send(protocol.Ack{Round: step.Round})
	require.ErrorIs(t, err, protocol.ErrSessionClosed)

	f.Attempt(*f.Drain(p.Session()))
	assert.EqualValues(t, 900, p.AtMerchant())
	assert.Equal(t, []string{"cashed_out kicked"}, p.Sessions())
	p.Connect()
	assert.EqualValues(t, 2000, p.Finish(step).Balance)
}

func TestKickDuringADepositAdmitsNobodyAndLosesNothing(t *testing.T) {
	f, p := open(t)
	f.Wallet.OnCall(func() { assert.True(t, kick(t, f, p)) })
	verdict, err := p.ConnectBy(func(ctx context.Context, deposit cashier.Transfer) error {
		_, err := f.Cashier.Attempt(ctx, deposit)
		return err
	})
	require.NoError(t, err)
	assert.Equal(t, cashier.Overtaken, verdict)
	_, err = p.Send(protocol.Recover{})
	require.ErrorIs(t, err, protocol.ErrForbidden)
	assert.EqualValues(t, 1000, p.Balance(), "FindAbsent finds it without a client, and sends it back")
}

func TestTokenThatIsRevokedWhileItConnectsOpensNoSession(t *testing.T) {
	f, p := open(t)
	require.NoError(t, f.Catalog.RevokeTokens(t.Context(), testbed.Author, p.ID))
	assert.Equal(t, cashier.Retry, p.Connect(), "the lobby then denies the retry")
	assert.Empty(t, p.Sessions())
}
