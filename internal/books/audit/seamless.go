package audit

// A call finds the others of its round by its session and round_id.
const ofSameRound = `FORCE INDEX (transfer_one_of_a_kind) ON e.session_id = b.session_id AND e.top_up = 0 AND e.forward = 0 AND e.round_id = b.round_id`

var seamlessRules = []Rule{
	// A bet is entered once it is done, a refund before it is sent, and a win step by step as its round is played. A stranded bet is a payment instead.
	Queries("transfer_matches_entry", `
		SELECT CONCAT('the calls of round ', round_id, ' and its entries under subject ', code, ' differ by ', SUM(amount))
		FROM (
			SELECT round_id, uid, CASE kind WHEN 'bet' THEN 103 WHEN 'win' THEN -103 ELSE -104 END AS code, IF(kind = 'bet', amount, -amount) AS amount
			FROM transfer WHERE kind IN ('win', 'refund') OR (kind = 'bet' AND status = 'done')
			UNION ALL
			SELECT t.round_id, t.uid, 103, -p.amount
			FROM payment p STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = SUBSTRING(p.payment_key, LENGTH('refund:') + 1)
			WHERE p.subject_code = 104 AND t.kind = 'bet'
			UNION ALL
			SELECT r.id, r.uid, -103, -r.paid_win FROM open_round o STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = o.round_id WHERE r.bet_call IS NOT NULL
			UNION ALL
			SELECT cause_id, uid, subject_code, -amount FROM wallet_log FORCE INDEX (wallet_log_cause) WHERE subject_code IN (103, -103, -104)) t
		GROUP BY round_id, uid, code HAVING SUM(amount) <> 0`),

	Queries("seamless_round_has_its_calls", `
		SELECT CONCAT('round ', r.id, ' was not paid for by a bet that is done')
		FROM round r LEFT JOIN session s FORCE INDEX (PRIMARY) ON s.id = r.session_id
			LEFT JOIN transfer b FORCE INDEX (PRIMARY) ON b.id = r.bet_call AND b.kind = 'bet' AND b.status = 'done'
				AND (b.round_id, b.uid, b.session_id, b.game_id, b.amount, b.grant_id) = (r.id, r.uid, r.session_id, r.game_id, r.cost, IFNULL(r.grant_id, 0))
		WHERE (r.bet_call IS NOT NULL OR s.seamless) AND b.id IS NULL`, `
		SELECT CONCAT('round ', r.id, ' is ', r.status, ' with a win of ', r.total_win, ', and its merchant is sent ', IFNULL(e.amount, 'nothing'))
		FROM round r STRAIGHT_JOIN transfer b FORCE INDEX (PRIMARY) ON b.id = r.bet_call LEFT JOIN transfer e `+ofSameRound+` AND e.kind = 'win'
		WHERE IF(r.status = 'open', e.id IS NOT NULL, NOT (e.amount, e.jackpot) <=> (r.total_win, r.jackpot_win))`, `
		SELECT CONCAT('bet ', b.id, ' is ', b.status, ', and has ', IF(r.id IS NULL, 'no round', 'a round'))
		FROM transfer b LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = b.round_id AND r.bet_call = b.id
		WHERE b.kind = 'bet' AND b.restore_id IS NULL AND b.game_id IN (SELECT id FROM game) AND (b.status = 'done') <> (r.id IS NOT NULL)`),

	Queries("seamless_bet_ends_once", `
		SELECT CONCAT('bet ', b.id, ' is ', b.status, ', and is ended by ', IFNULL(ends.kinds, 'nothing'))
		FROM transfer b, LATERAL (
			SELECT GROUP_CONCAT(e.kind) AS kinds FROM transfer e FORCE INDEX (transfer_one_of_a_kind)
			WHERE e.session_id = b.session_id AND e.kind IN ('win', 'rollback', 'refund') AND e.top_up = 0 AND e.forward = 0 AND e.round_id = b.round_id) ends
		WHERE b.kind = 'bet' AND NOT CASE b.status
			WHEN 'done'        THEN IFNULL(ends.kinds, 'win') IN ('win', 'refund')
			WHEN 'rolled_back' THEN ends.kinds <=> 'rollback'
			ELSE ends.kinds IS NULL END`, `
		SELECT CONCAT(e.kind, ' ', e.id, ' does not fit the bet that it names')
		FROM transfer e LEFT JOIN transfer b FORCE INDEX (PRIMARY) ON b.id = e.bet_id AND b.kind = 'bet'
			AND (b.session_id, b.round_id, b.uid) = (e.session_id, e.round_id, e.uid) AND (e.kind = 'win' OR b.amount = e.amount OR e.restore_id IS NOT NULL)
		WHERE e.kind IN ('win', 'rollback', 'refund') AND b.id IS NULL AND (e.restore_id IS NULL OR e.bet_id <> '')`),
}
