package board

import (
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/promo"
)

// These read the rules of the tier of attempt a, on day d.
const (
	tierMultiple = ` CAST(JSON_EXTRACT(d.rules, CONCAT('$.', a.tier, '.multiple')) AS SIGNED) `
	tierReward   = ` CAST(JSON_EXTRACT(d.rules, CONCAT('$.', a.tier, '.reward')) AS SIGNED) `
)

var auditRules = []audit.Rule{
	audit.Queries("board_result_follows_rounds", `
		SELECT CONCAT('attempt ', a.id, ' is not the run of ', a.cost, ' rounds to a first win that it claims')
		FROM board_attempt a STRAIGHT_JOIN board_day d FORCE INDEX (PRIMARY) ON d.id = a.day_id
			LEFT JOIN wallet_log won FORCE INDEX (wallet_log_cause) ON won.subject_code = -201 AND won.cause_id = a.round_id AND won.cause_step = 0,
			LATERAL (
				SELECT COUNT(*) AS rounds, MIN(IF((r.paid_win - r.jackpot_win) * 100 DIV r.bet >=`+tierMultiple+`, l.id, NULL)) AS first_win
				FROM wallet_log l FORCE INDEX (wallet_log_player) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id
				WHERE l.uid = a.uid AND l.id > a.after_entry AND l.id <= won.id AND l.subject_code = -201
					AND r.game_id MEMBER OF (JSON_ARRAY(d.rules->'$.gameId')) AND r.bet >= d.rules->'$.leastBet'
					AND r.created_at >= a.started_at AND r.created_at < a.ends_at) run
		WHERE a.status = 'verified' AND (run.rounds = a.cost AND run.first_win = won.id AND won.created_at = a.finished_at) IS NOT TRUE`),

	audit.Queries("board_follows_results", `
		SELECT CONCAT('attempt ', a.id, ' is better than the best of its player')
		FROM board_attempt a LEFT JOIN board_best b FORCE INDEX (PRIMARY) ON b.day_id = a.day_id AND b.uid = a.uid AND b.board = CONCAT(a.tier)
		WHERE a.status = 'verified' AND ((b.cost, b.finished_at) <= (a.cost, a.finished_at)) IS NOT TRUE`, `
		SELECT CONCAT('the best of player ', b.uid, ' at ', b.board, ' on day ', b.day_id, ' is no verified result of theirs')
		FROM board_best b LEFT JOIN board_attempt a FORCE INDEX (PRIMARY) ON a.id = CAST(b.attempts->'$[0]' AS SIGNED) AND a.status = 'verified'
			AND (a.day_id, a.uid, CONCAT(a.tier), a.cost, a.finished_at, a.entry_no) = (b.day_id, b.uid, CONCAT(b.board), b.cost, b.finished_at, b.entry_no)
		WHERE b.board <> 'overall' AND a.id IS NULL`, `
		SELECT CONCAT('the overall result of player ', uid, ' on day ', day_id, ' is not that of their three tiers')
		FROM board_best FORCE INDEX (PRIMARY) GROUP BY day_id, uid
		HAVING IF(SUM(board <> 'overall') < 3, SUM(board = 'overall') = 0,
			SUM(IF(board = 'overall', -cost, cost)) = 0
				AND MAX(IF(board = 'overall', finished_at, NULL)) = MAX(IF(board = 'overall', NULL, finished_at))) IS NOT TRUE`, `
		SELECT CONCAT('the published ', k.board, ' board of day ', d.id, ' is not the ten best results')
		FROM board_day d, (SELECT 'easy' AS board UNION SELECT 'medium' UNION SELECT 'expert' UNION SELECT 'overall') k,
			LATERAL (
				SELECT GROUP_CONCAT(uid, ':', cost ORDER BY cost, finished_at, entry_no) AS listing FROM (
					SELECT uid, cost, finished_at, entry_no FROM board_best b FORCE INDEX (board_best_rank)
					WHERE b.day_id = d.id AND b.board = k.board ORDER BY cost, finished_at, entry_no LIMIT 10) ten) due,
			LATERAL (
				SELECT GROUP_CONCAT(uid, ':', cost ORDER BY place) AS listing FROM board_place p FORCE INDEX (PRIMARY)
				WHERE p.day_id = d.id AND p.generation = d.generation AND p.board = k.board) published
		WHERE NOT due.listing <=> published.listing`),

	audit.Queries("board_stays_in_its_currency", promo.Outsiders("board_attempt", "day_id", "board_day", "an attempt on the boards of day")),

	audit.Queries("reward_was_earned", `
		SELECT CONCAT('payment ', p.id, ' of ', p.amount, ' is the reward of no completed tier')
		FROM payment p LEFT JOIN board_attempt a FORCE INDEX (board_attempt_reward)
				ON a.payment_key = p.payment_key AND a.uid = p.uid AND a.status IN ('verified', 'withdrawn')
			LEFT JOIN board_day d FORCE INDEX (PRIMARY) ON d.id = a.day_id
		WHERE p.subject_code = 402 AND NOT p.amount <=>`+tierReward, `
		SELECT CONCAT('player ', a.uid, ' completed ', a.tier, ' on day ', a.day_id, ' and has ', COUNT(p.id), ' rewards for it')
		FROM board_attempt a FORCE INDEX (board_attempt_once) STRAIGHT_JOIN board_day d FORCE INDEX (PRIMARY) ON d.id = a.day_id
			LEFT JOIN payment p FORCE INDEX (payment_once) ON p.payment_key = a.payment_key
		GROUP BY a.day_id, a.uid, a.tier HAVING COUNT(p.id) > 1 OR COUNT(p.id) < MAX(a.status = 'verified' AND`+tierReward+`> 0)`),
}
