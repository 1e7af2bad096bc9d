package water_test

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

func TestMain(m *testing.M) { testbed.Main(m) }

var shared, own = water.Key{Game: "g", Currency: testbed.Currency}, water.Key{Owner: 7, Game: "g", Currency: testbed.Currency}

type scene struct {
	*water.Levels
	t     *testing.T
	db    *db.DB
	redis *redis.Client
}

// newScene empties the shared database, since a snapshot is of all of it. So these tests take turns.
func newScene(t *testing.T) scene {
	b := scene{t: t, db: testbed.SharedDB(t), redis: testbed.Redis(t)}
	b.Levels = water.New(b.db, b.redis)
	testbed.Exec(t, b.db, `DELETE FROM round; DELETE FROM water_snapshot`)
	_, err := catalog.New(b.db).AddGame(t.Context(), testbed.Author, testbed.Blank.Files(t, shared.Game), catalog.GameOptions{})
	require.NoError(t, err)
	return b
}

// round stores a round that Redis has not heard of. A nil owner is fixed mode.
func (b scene) round(owner any, change money.SubUnits, secondsAgo int) {
	testbed.Exec(b.t, b.db, `
		INSERT INTO round (id, req_id, uid, game_id, merchant_id, currency, session_id, status, bet, total_win, steps, math_id, table_id, seed,
			jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, updated_at, water_owner, water_change, created_at)
		SELECT COUNT(*), COUNT(*), 1, 'g', 1, 'USD', 1, 'settled', 1, 0, 1, 1, 't', '', 0, 0, 0, 9700, NOW(6), ?, ?, NOW(6) - INTERVAL ? SECOND
		FROM round`, owner, change, secondsAgo)
}

func (b scene) passTwoMinutes() {
	testbed.Exec(b.t, b.db, `
		UPDATE round SET created_at = created_at - INTERVAL 2 MINUTE;
		UPDATE water_snapshot SET taken_at = taken_at - INTERVAL 2 MINUTE ORDER BY taken_at`)
}

// maintained returns a level after a turn of the loop.
func (b scene) maintained(key water.Key) money.SubUnits {
	b.t.Helper()
	require.NoError(b.t, b.Maintain(b.t.Context()))
	level, known := b.Read(b.t.Context(), key)
	require.True(b.t, known)
	return level
}

func TestOnlyALevelThatExistsIsMoved(t *testing.T) {
	b := newScene(t)
	require.NoError(t, b.Add(t.Context(), water.ByKey{shared: 5}))
	_, known := b.Read(t.Context(), shared)
	assert.False(t, known)

	require.Zero(t, b.maintained(shared))
	const large = -(1<<60 + 1) // Beyond what a Lua number holds exactly.
	require.NoError(t, b.Add(t.Context(), water.ByKey{shared: large}))
	assert.EqualValues(t, large, b.maintained(shared), "and between snapshots the running copy is left alone")
}

func TestRecentLevelFollowsOwnRoundsAtOnceAndOthersSoon(t *testing.T) {
	b := newScene(t)
	require.Zero(t, b.maintained(shared))
	recent := func(key water.Key) []any {
		level, known := b.Recent(t.Context(), key)
		return []any{int64(level), known}
	}
	require.Equal(t, []any{int64(0), true}, recent(shared))

	const large = 1<<60 + 1
	require.NoError(t, b.Add(t.Context(), water.ByKey{shared: large, own: 5}))
	assert.Equal(t, []any{int64(large), true}, recent(shared))
	assert.Equal(t, []any{int64(0), false}, recent(own), "Redis lacks this one")

	require.NoError(t, water.New(b.db, b.redis).Add(t.Context(), water.ByKey{shared: -large - 3}))
	time.Sleep(water.Freshness)
	assert.Equal(t, []any{int64(-3), true}, recent(shared))
}

func TestEmptiedRedisIsRebuiltFromTheSnapshotAndTheRoundsSince(t *testing.T) {
	b := newScene(t)
	b.round(0, 1, 3600)
	b.round(7, -20, 3600)
	b.round(nil, 300, 3600)
	b.round(0, 4000, 0)
	require.EqualValues(t, 4001, b.maintained(shared))
	assert.Equal(t, []int{1, -20}, testbed.Column[int](t, b.db, `SELECT level FROM water_snapshot ORDER BY owner`),
		"a snapshot stays behind the rounds that may be committing")

	b.round(7, -50_000, 0)
	testbed.Exec(t, b.db, `UPDATE round SET water_change = 0 WHERE created_at < NOW() - INTERVAL 30 MINUTE`) // Not read again.
	require.NoError(t, b.redis.FlushAll(t.Context()).Err())
	assert.EqualValues(t, 4001, b.maintained(shared))
	assert.EqualValues(t, -50_020, b.maintained(own))
}

func TestSnapshotCorrectsDriftAndCountsEachRoundOnce(t *testing.T) {
	b := newScene(t)
	b.round(0, 1, 3600)
	b.round(0, 20, 0)
	require.EqualValues(t, 21, b.maintained(shared))
	b.round(0, 300, 5) // It began before that turn, and committed after it.
	require.NoError(t, b.Add(t.Context(), water.ByKey{shared: 999_999}))
	for range 2 {
		b.passTwoMinutes()
		assert.EqualValues(t, 321, b.maintained(shared))
	}
	assert.Equal(t, []int{1, 321, 321}, testbed.Column[int](t, b.db, `SELECT level FROM water_snapshot ORDER BY taken_at`))
}

func TestSnapshotsAreKeptForNinetyDays(t *testing.T) {
	b := newScene(t)
	testbed.Exec(t, b.db, `INSERT INTO water_snapshot VALUES
		(NOW() - INTERVAL 90 DAY - INTERVAL 1 HOUR, 0, 'g', 1, 'USD'), (NOW() - INTERVAL 90 DAY + INTERVAL 1 HOUR, 0, 'g', 2, 'USD')`)
	assert.EqualValues(t, 2, b.maintained(shared))
	assert.Equal(t, []int{2, 2}, testbed.Column[int](t, b.db, `SELECT level FROM water_snapshot`))
}
