package growth_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/dev/bench/backfill"
	"github.com/slotd/slotd/internal/dev/fixture"
	"github.com/slotd/slotd/internal/dev/testbed"
)

// visits is how many past sessions are stored. Three in four have a round.
const visits = 4000

// firstPastID is above every id that the test's own play takes before the past is stored.
const firstPastID = 1_000_000

// past is a history that passes the audit.
type past struct {
	// veteran made half of the visits, and placed no bet in the later half of those.
	veteran ids.Player
	round   ids.Round // One of the veteran's.
}

// storePast copies one real visit many times: a deposit of 1000, a lost bet of 100, and a cash-out.
// Each visit that is not the veteran's has a player of its own, who left a round open that is not due yet.
func storePast(t *testing.T, f *fixture.Fixture) past {
	p := f.Admit(f.Game(testbed.Blank), 1000)
	model := p.Finish(p.Spin(100)).Round
	p.CashOut()
	testbed.Exec(t, f.DB, fmt.Sprintf(`SET @visits = %d, @first = %d, @veteran = %d, @model = %d, @merchant = %d, @game = '%s';`,
		visits, firstPastID, p.ID, model, f.Merchant, p.Game)+copyVisits)
	require.NoError(t, backfill.Recount(t.Context(), f.DB))
	return past{p.ID, firstPastID + 1}
}

const copyVisits = `
	SET @then = NOW(6) - INTERVAL 1 DAY, SESSION cte_max_recursion_depth = @visits;
	CREATE TEMPORARY TABLE visit
		WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < @visits)
		SELECT n, @first + n AS id, IF(n <= @visits / 2, @veteran, @first + n) AS uid, n > @visits / 2 AS is_open,
			IF(n > @visits / 4 AND n <= @visits / 2, 0, 100) AS bet, @then - INTERVAL (@visits - n) SECOND AS at
		FROM count;
	BEGIN;

	INSERT INTO player (uid, merchant_id, merchant_uid, currency) SELECT uid, @merchant, uid, 'USD' FROM visit WHERE is_open;
	INSERT INTO wallet (uid, play_net) SELECT uid, -bet FROM visit WHERE is_open;
	INSERT INTO session (id, uuid, uid, game_id, status, reason, created_at, updated_at)
		SELECT id, UUID(), uid, @game, 'cashed_out', 'left', at, at FROM visit;
	INSERT INTO transfer (id, session_id, kind, status, uid, merchant_id, merchant_uid, game_id, currency, amount, created_at, finished_at)
		SELECT UUID(), id, kind, 'done', uid, merchant_id, merchant_uid, @game, 'USD', IF(kind = 'deposit', 1000, 1000 - bet), at, at
		FROM visit JOIN player USING (uid), (SELECT 'deposit' AS kind UNION SELECT 'cashout') kinds;
	INSERT INTO wallet_log (uid, session_id, subject_code, cause_id, cause_step, amount, balance_after, created_at)
		SELECT uid, id, ELT(turn, 101, -201, -101), id, 0, ELT(turn, 1000, -bet, bet - 1000), ELT(turn, 1000, 1000 - bet, 0), at
		FROM visit, (SELECT 1 AS turn UNION SELECT 2 UNION SELECT 3) turns WHERE turn <> 2 OR bet > 0 ORDER BY id, turn;

	INSERT INTO round (id, uid, game_id, req_id, merchant_id, currency, session_id, status, bet, total_win, steps, math_id, table_id, seed,
			jackpot_contribution, jackpot_win, jackpot_reseed, target_rtp, water_change, created_at, updated_at, settled_at)
		SELECT v.id, v.uid, game_id, v.id, merchant_id, currency, v.id, IF(is_open, 'open', 'settled'), v.bet, 0, 1, math_id, table_id, seed,
			0, 0, 0, target_rtp, 0, at, IF(is_open, NOW(6), at), IF(is_open, NULL, at)
		FROM visit v JOIN round r ON r.id = @model WHERE v.bet > 0;
	INSERT INTO round_step (round_id, step, phase, free_no, free_total, grid, wins, multiplier, win, jackpot_win, paid_at, paid_by)
		SELECT id, step, phase, free_no, free_total, grid, wins, multiplier, 0, 0, IF(is_open, NULL, at), IF(is_open, NULL, 'ack')
		FROM visit JOIN round_step ON round_id = @model WHERE bet > 0;
	INSERT INTO open_round (uid, game_id, round_id) SELECT uid, @game, id FROM visit WHERE is_open;
	INSERT INTO player_game (uid, game_id, sessions) SELECT uid, @game, 1 FROM visit WHERE is_open;
	SET @finished = (SELECT COUNT(*) FROM visit WHERE bet > 0 AND NOT is_open);
	UPDATE player_game SET spins = spins + @finished, total_bet = total_bet + 100 * @finished WHERE uid = @veteran;
	UPDATE wallet SET play_net = play_net - 100 * @finished WHERE uid = @veteran;

	INSERT INTO water_snapshot (taken_at, owner, game_id, currency, level) SELECT at + INTERVAL 1 HOUR, 0, @game, 'USD', 0 FROM visit;
	INSERT INTO audit_log (created_at, actor, approver, action, target, reason, old_value, new_value, once)
		SELECT at - INTERVAL 1 DAY, 'ann', 'bob', action, t.id, 'long ago', '{}', '{}', TRUE
		FROM visit v JOIN transfer t ON t.session_id = v.id AND t.kind = 'cashout',
			(SELECT 'transfer.contradicted' AS action UNION SELECT 'transfer.dispute_settled') actions WHERE is_open;
	INSERT INTO dispute (transfer_id, their_status, their_amount, created_at, settled_at, settled_by)
		SELECT target, 'done', 1, created_at, created_at, actor FROM audit_log WHERE action = 'transfer.contradicted';
	INSERT INTO staff_request (request_key, kind, details, status, asked_by, reason, merchant_id, uid, created_at, decided_at)
		SELECT id, 'adjustment', '{}', 'rejected', 'ann', 'long ago', @merchant, uid, at, at - INTERVAL 1 DAY FROM visit;
	COMMIT;
	DROP TEMPORARY TABLE visit`
