package cashier_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

func closedSessions(t *testing.T, n int) (f *fixture.Fixture, sessions []cashier.SessionRef) {
	t.Parallel()
	f = fixture.New(t, testbed.DB(t))
	game := f.Game(testbed.Blank)
	for range n {
		sessions = append(sessions, f.Admit(game, 1000).Close())
	}
	return f, sessions
}

func TestStepsThatArriveTogetherShareCommits(t *testing.T) {
	f, sessions := closedSessions(t, 30)
	testbed.Race(len(sessions), func(i int) {
		_, err := f.Cashier.Drain(t.Context(), sessions[i])
		assert.NoError(t, err)
	})
	// A transaction has one time.
	assert.Less(t, testbed.Get[int](t, f.DB, `SELECT COUNT(DISTINCT created_at) FROM transfer WHERE kind = 'cashout'`), len(sessions))
	assert.Equal(t, 30*1000, testbed.Get[int](t, f.DB, `SELECT SUM(amount) FROM transfer WHERE kind = 'cashout'`))
	f.RequireCleanAudit()
}

func TestStepThatFailsOrWaitsForItsWalletHoldsUpNoOther(t *testing.T) {
	f, sessions := closedSessions(t, 20)
	blocked, others := sessions[0], sessions[1:]
	const bad = 10
	others[bad].UUID = uuid.New()

	drained := make(chan error)
	require.NoError(t, f.DB.Tx(t.Context(), func(ctx context.Context, tx *db.Tx) error {
		_, err := ledger.Lock(ctx, tx, blocked.Player)
		go func() {
			_, err := f.Cashier.Drain(t.Context(), blocked)
			drained <- err
		}()
		testbed.Race(len(others), func(i int) {
			d, err := f.Cashier.Drain(t.Context(), others[i])
			if i == bad {
				assert.True(t, db.IsMissing(err), err)
			} else if assert.NoError(t, err) {
				assert.EqualValues(t, 1000, d.Amount)
			}
		})
		return err
	}))
	require.NoError(t, <-drained)
	assert.Equal(t, 19, testbed.Get[int](t, f.DB, `SELECT COUNT(*) FROM transfer WHERE kind = 'cashout'`))
	f.RequireCleanAudit()
}
