package tournament_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// BenchmarkSettle has 100,000 entrants, each with one round and away, and 100 prizes. Its figure is the whole
// of closing, ranking and paying. It also reports what comes before: counting the rounds, and filling Redis.
func BenchmarkSettle(b *testing.B) {
	const entrants = 100_000
	for b.Loop() {
		b.StopTimer()
		s := newScene(b)
		id := s.AddTournament(tournament.Plan{
			EndsAt: s.now.Add(time.Hour), Scoring: tournament.BestMultiple, Games: []ids.Game{s.game}, Prizes: []tournament.Band{{Places: 100, Amount: 100}},
		})
		testbed.Exec(b, s.DB, `
			SET cte_max_recursion_depth = ?;
			INSERT INTO player (merchant_id, merchant_uid, currency) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT ?, i, 'USD' FROM n;
			INSERT INTO wallet (uid) SELECT uid FROM player WHERE merchant_id = ?;
			INSERT INTO round (id, uid, game_id, req_id, merchant_id, currency, session_id, status, bet, total_win, paid_win, steps, math_id, table_id, seed,
				jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at, settled_at)
			SELECT uid, uid, ?, '', merchant_id, currency, 0, 'settled', 100, 1 + CRC32(uid) % 5000, 1 + CRC32(uid) % 5000, 1, 0, '', '', 0, 0, 0, 0, 0, NOW(), NOW(), NOW()
			FROM player WHERE merchant_id = ?;
			INSERT INTO feed SELECT merchant_id, 'rounds', merchant_uid, uid FROM player WHERE merchant_id = ?;
			SET GLOBAL innodb_flush_log_at_trx_commit = 1, GLOBAL sync_binlog = 1`,
			entrants, entrants, s.Merchant, s.Merchant, s.game, s.Merchant, s.Merchant)

		last, start := fixture.Player{ID: testbed.Get[ids.Player](b, s.DB, `SELECT MAX(uid) FROM player`)}, time.Now()
		for s.results(id).Entrants < entrants {
			s.FollowCompetitions()
		}
		counting := time.Since(start)
		require.NoError(b, s.Redis.FlushAll(b.Context()).Err())
		for start = time.Now(); s.seenBy(&last).Mine.Place == 0; {
			s.FollowCompetitions()
		}
		b.ReportMetric(time.Since(start).Seconds(), "s-to-rebuild")
		b.ReportMetric(counting.Seconds(), "s-to-count")
		s.pass(time.Hour + promo.CommitMargin)

		b.StartTimer()
		s.Settle(id)
		require.Equal(b, 100, testbed.Get[int](b, s.DB, `SELECT COUNT(*) FROM tournament_prize JOIN payment USING (payment_key) WHERE tournament_id = ? AND paid_at IS NOT NULL`, id))
	}
}
