package tournament_test

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

func TestLiveRankingIsRebuiltFromMySQLAndNeverDecides(t *testing.T) {
	s := newScene(t)
	id := s.best()
	var players []*fixture.Player
	for range 12 {
		players = append(players, s.Launch(s.game, 0))
	}
	for i := range players { // The last player gets there first.
		s.win(players[11-i], 2)
		s.pass(time.Microsecond)
	}
	testbed.Exec(t, s.DB, `UPDATE player SET nickname = 'Annabel' WHERE uid = ?`, players[11].ID)
	s.FollowCompetitions()
	pattern := "*" + testbed.Get[string](t, s.DB, `SELECT uuid FROM tournament WHERE id = ?`, id) + "*"
	keys := s.Redis.Keys(t.Context(), pattern).Val()
	require.Len(t, keys, 2)
	whole := s.seenBy(players[0])
	assert.Equal(t, 12, whole.Mine.Place)
	assert.Equal(t, tournament.Place{Place: 1, Who: promo.Who{Name: "A***l"}, Score: 200, Prize: 500}, whole.Top[0])
	assert.True(t, s.seenBy(players[11]).Top[0].You)

	for _, lost := range [][]string{keys, keys[:1], keys[1:]} {
		require.NoError(t, s.Redis.Del(t.Context(), lost...).Err())
		meanwhile := s.seenBy(players[0])
		assert.Equal(t, whole.Top, meanwhile.Top)
		assert.Zero(t, meanwhile.Mine.Place, "no place is made up")
		s.FollowCompetitions()
		assert.Equal(t, whole, s.seenBy(players[0]))
	}

	// MySQL is put back to before the last entry.
	testbed.Exec(t, s.DB, `DELETE FROM tournament_entry WHERE uid = ?; UPDATE tournament SET version = 11, entrants = 11 WHERE id = ?`, players[11].ID, id)
	s.FollowCompetitions()
	assert.Equal(t, 11, s.seenBy(players[0]).Mine.Place)

	ranking := s.Redis.Keys(t.Context(), pattern+"ranking").Val()[0]
	last := s.Redis.ZRange(t.Context(), ranking, -1, -1).Val()[0]
	require.NoError(t, s.Redis.ZAdd(t.Context(), ranking, redis.Z{Score: -99999, Member: last}).Err())
	require.True(t, s.seenBy(players[0]).Top[0].You, "the live ranking is Redis's")
	s.pass(2 * time.Hour)
	s.Settle(id)
	assert.Empty(t, s.prizes(players[0]))
	assert.Zero(t, s.seenBy(players[0]).Mine.Prize)
	assert.Equal(t, []int{500}, s.prizes(players[10]))
	testbed.Exec(t, s.DB, `DELETE FROM round WHERE uid = ?`, players[11].ID) // Or other tests' audits would miss its entry.
}
