package breaker_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/tenant/breaker"
)

const shaky, other ids.Merchant = 1, 2

// servers is two processes' breakers on one Redis.
type servers struct {
	t     *testing.T
	redis *redis.Client
	a, b  *breaker.Breaker
	next  int
}

func newServers(t *testing.T) *servers {
	client := testbed.Redis(t)
	return &servers{t: t, redis: client, a: breaker.New(client, time.Hour, zap.NewNop()), b: breaker.New(client, time.Hour, zap.NewNop())}
}

func (s *servers) enter(forced bool) *breaker.Permit {
	s.t.Helper()
	s.next++
	permit, refusal := s.a.Enter(s.t.Context(), shaky, ids.Transfer(fmt.Sprint(s.next)), forced)
	require.Nil(s.t, refusal)
	return permit
}

func (s *servers) call(n int, result breaker.Result) {
	s.t.Helper()
	for range n {
		s.enter(false).Leave(s.t.Context(), result)
	}
}

func (s *servers) state() breaker.State { return s.b.State(s.t.Context(), shaky) }

func (s *servers) letTimePass() {
	require.NoError(s.t, s.redis.Del(s.t.Context(), "slotd:breaker:{1}:open").Err())
}

func TestOpensAtHalfOfTenTransfersForThatMerchantOnEveryServer(t *testing.T) {
	s := newServers(t)
	s.call(6, breaker.Answered)
	s.call(20, breaker.Unused)
	s.call(5, breaker.Unknown)
	require.Equal(t, breaker.Closed, s.state())
	s.call(1, breaker.Unknown)
	require.Equal(t, breaker.Open, s.state())

	_, refusal := s.b.Enter(t.Context(), shaky, "x", false)
	require.ErrorIs(t, refusal, breaker.ErrOpen)
	assert.Equal(t, breaker.Closed, s.b.State(t.Context(), other))
}

func TestTwentyFailuresInARowOpenItHoweverManySucceededBefore(t *testing.T) {
	s := newServers(t)
	s.call(100, breaker.Answered)
	s.call(19, breaker.Unknown)
	s.call(1, breaker.Answered)
	s.call(19, breaker.Unknown)
	require.Equal(t, breaker.Closed, s.state())
	straggler := s.enter(false)
	assert.True(t, s.enter(false).Leave(t.Context(), breaker.Unknown))
	assert.True(t, straggler.Leave(t.Context(), breaker.Unknown))
}

func TestNeitherNineTransfersNorOneTriedOftenNorOldOnesOpenIt(t *testing.T) {
	s := newServers(t)
	for i := range 20 {
		for _, set := range []string{"tried", "unknown"} {
			longAgo := redis.Z{Score: float64(time.Now().Add(-31 * time.Second).UnixMilli()), Member: fmt.Sprint("old-", i)}
			require.NoError(t, s.redis.ZAdd(t.Context(), "slotd:breaker:{1}:"+set, longAgo).Err())
		}
	}
	s.call(8, breaker.Unknown)
	for range 50 {
		permit, _ := s.a.Enter(t.Context(), shaky, "the same", false)
		permit.Leave(t.Context(), breaker.Unknown)
	}
	require.Equal(t, breaker.Closed, s.state())
	s.call(1, breaker.Unknown)
	assert.Equal(t, breaker.Open, s.state())
}

func TestOneProbeDecides(t *testing.T) {
	s := newServers(t)
	straggler := s.enter(false)
	s.call(10, breaker.Unknown)
	straggler.Leave(t.Context(), breaker.Answered)
	require.Equal(t, breaker.Open, s.state(), "a call from before the trip says nothing of now")

	for _, c := range []struct {
		result breaker.Result
		then   breaker.State
	}{{breaker.Unknown, breaker.Open}, {breaker.Unused, breaker.HalfOpen}, {breaker.Answered, breaker.Closed}} {
		s.letTimePass()
		var probe atomic.Pointer[breaker.Permit]
		testbed.Race(8, func(i int) {
			if permit, _ := []*breaker.Breaker{s.a, s.b}[i%2].Enter(t.Context(), shaky, "x", false); permit != nil {
				assert.Nil(t, probe.Swap(permit), "a second call was let through")
			}
		})
		require.Equal(t, breaker.Probing, s.state())
		assert.True(t, probe.Load().Probe)
		probe.Load().Leave(t.Context(), c.result)
		require.Equal(t, c.then, s.state(), c.result)
	}
	s.call(9, breaker.Unknown)
	assert.Equal(t, breaker.Closed, s.state(), "the count starts again")
}

func TestOperatorsCallGoesThroughAndCanCloseIt(t *testing.T) {
	s := newServers(t)
	s.call(10, breaker.Unknown)
	s.enter(true).Leave(t.Context(), breaker.Unknown)
	require.Equal(t, breaker.Open, s.state())
	s.enter(true).Leave(t.Context(), breaker.Answered)
	assert.Equal(t, breaker.Closed, s.state())
}

func TestSlowMerchantHoldsOnlyItsOwnSlots(t *testing.T) {
	s := newServers(t)
	var last *breaker.Permit
	for range breaker.MaxInFlight {
		last = s.enter(false)
	}
	_, refusal := s.a.Enter(t.Context(), shaky, "one more", false)
	assert.ErrorIs(t, refusal, breaker.ErrFull)
	_, refusal = s.a.Enter(t.Context(), other, "another's", false)
	assert.Nil(t, refusal)
	last.Leave(t.Context(), breaker.Answered)
	s.enter(false)
}

func TestWithoutRedisCallsGoThrough(t *testing.T) {
	s := newServers(t)
	s.call(10, breaker.Unknown)
	closed := redis.NewClient(s.redis.Options())
	require.NoError(t, closed.Close())
	_, refusal := breaker.New(closed, time.Hour, zap.NewNop()).Enter(t.Context(), shaky, "x", false)
	assert.Nil(t, refusal)
}

func TestRoundsCountByPlayerAndAHealthyWalletSparesRedis(t *testing.T) {
	s := newServers(t)
	call := func(player ids.Player, result breaker.Result) {
		permit, err := s.a.EnterRound(t.Context(), shaky, player)
		require.NoError(t, err)
		permit.Leave(t.Context(), result)
	}
	const many = 1000
	for player := range ids.Player(many) {
		call(player, breaker.Answered)
	}
	counted := func() int64 { return s.redis.ZCard(t.Context(), "slotd:breaker:{1}:tried").Val() }
	before := counted()
	assert.Less(t, before, int64(many/2))

	for range 100 {
		call(many, breaker.Unknown)
	}
	for player := range ids.Player(50) {
		call(many+1+player, breaker.Answered)
	}
	assert.Equal(t, before+51, counted(), "after one that is unknown, every answer counts")
	require.Equal(t, breaker.Closed, s.state())

	for player := range ids.Player(20) {
		call(player, breaker.Unknown)
	}
	_, err := s.a.EnterRound(t.Context(), shaky, 1)
	require.ErrorIs(t, err, breaker.ErrOpen)
	s.letTimePass()
	call(1, breaker.Answered)
	assert.Equal(t, breaker.Closed, s.state())
}
