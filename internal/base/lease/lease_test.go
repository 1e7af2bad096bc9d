package lease_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/lease"
	"github.com/slotd/slotd/internal/dev/testbed"
)

func holds(t *testing.T, bid *lease.Lease) bool {
	held, err := bid.Hold(t.Context())
	assert.NoError(t, err)
	return held
}

func TestOneOfManyBidsWins(t *testing.T) {
	client := testbed.Redis(t)
	var winners atomic.Int32
	testbed.Race(8, func(int) {
		if holds(t, lease.New(client, "job", time.Hour)) {
			winners.Add(1)
		}
	})
	assert.EqualValues(t, 1, winners.Load())
	assert.True(t, holds(t, lease.New(client, "another job", time.Hour)))
}

func TestOnlyTheHolderRenewsOrReleases(t *testing.T) {
	client := testbed.Redis(t)
	holder, rival := lease.New(client, "job", time.Hour), lease.New(client, "job", time.Hour)
	const key = "slotd:lease:job"
	require.True(t, holds(t, holder))
	require.True(t, client.Expire(t.Context(), key, time.Minute).Val())

	require.NoError(t, rival.Release(t.Context()))
	assert.False(t, holds(t, rival))
	assert.LessOrEqual(t, client.TTL(t.Context(), key).Val(), time.Minute)
	assert.True(t, holds(t, holder))
	assert.Greater(t, client.TTL(t.Context(), key).Val(), time.Minute)

	require.NoError(t, holder.Release(t.Context()))
	assert.True(t, holds(t, rival))
}

func TestLeaseThatIsNotRenewedLapses(t *testing.T) {
	client := testbed.Redis(t)
	dead, heir := lease.New(client, "job", 50*time.Millisecond), lease.New(client, "job", time.Hour)
	require.True(t, holds(t, dead))
	require.Eventually(t, func() bool { return holds(t, heir) }, 10*time.Second, 10*time.Millisecond)
	assert.False(t, holds(t, dead))
}
