package audit

// The rules restate the money's invariants in SQL of their own, subject codes
// included, so that they share no mistake with the code that they check.
//
// A query scans one table and looks the rest up by a key that it names. With
// stale statistics MySQL would otherwise hash whole tables, or scan one for every row.
//
// Totals are checked by scanning both sides into one UNION and summing that. Looking
// up each player's rounds or entries would instead read a page of the disk for every row.
var rules = []Rule{
	Queries("balance_is_sum_of_entries", `
		SELECT CONCAT('player ', uid, ' has ', SUM(held), ' but entries that sum to ', SUM(due))
		FROM (
			SELECT uid, balance AS held, 0 AS due FROM wallet WHERE NOT demo
			UNION ALL
			SELECT uid, 0, SUM(amount) FROM wallet_log FORCE INDEX (PRIMARY) GROUP BY uid) t
		GROUP BY uid HAVING SUM(held) <> SUM(due)`, `
		SELECT CONCAT('player ', uid, ' has a net win of ', SUM(held), ' but bets and wins that sum to ', SUM(due))
		FROM (
			SELECT uid, play_net AS held, 0 AS due FROM wallet WHERE NOT demo
			UNION ALL
			SELECT uid, 0, SUM(amount) FROM wallet_log FORCE INDEX (PRIMARY)
				STRAIGHT_JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code WHERE category IN ('play', 'stake', 'return', 'restore') AND code NOT IN (203, 602) GROUP BY uid) t
		GROUP BY uid HAVING SUM(held) <> SUM(due)`, `
		SELECT CONCAT('entry ', l.id, ' is not in a session of its player ', l.uid)
		FROM wallet_log l LEFT JOIN session s FORCE INDEX (PRIMARY) ON s.id = l.session_id AND s.uid = l.uid WHERE s.id IS NULL`),

	{"balance_after_follows", followBalances},

	Queries("no_negative_balance",
		`SELECT CONCAT('player ', uid, ' has ', balance) FROM wallet WHERE balance < 0`,
		`SELECT CONCAT('entry ', id, ' of player ', uid, ' ends at ', balance_after) FROM wallet_log WHERE balance_after < 0`),

	Queries("round_has_one_bet", `
		SELECT CONCAT('round ', r.id, ' bet ', r.bet, ' but has an entry of ', COALESCE(l.amount, 'nothing'))
		FROM round r LEFT JOIN wallet_log l FORCE INDEX (wallet_log_cause)
			ON l.subject_code = -201 AND l.cause_id = r.id AND l.cause_step = 0 AND l.uid = r.uid
		WHERE r.merchant_id <> 0 AND IFNULL(l.amount, 0) <> -IFNULL(r.cost, r.bet)`, `
		SELECT CONCAT('entry ', l.id, ' is the bet of no round')
		FROM wallet_log l LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id AND r.uid = l.uid AND l.cause_step = 0
		WHERE l.subject_code = -201 AND r.id IS NULL`),

	Queries("paid_win_has_one_entry", `
		SELECT CONCAT('step ', s.step, ' of round ', s.round_id, ' paid ', s.win, ' and a jackpot of ', s.jackpot_win,
			' but has entries of ', COALESCE(w.amount, f.amount, 0), ' and ', COALESCE(j.amount, 0))
		FROM round_step s
			LEFT JOIN wallet_log w FORCE INDEX (wallet_log_cause) ON w.subject_code = 201 AND w.cause_id = s.round_id AND w.cause_step = s.step
			LEFT JOIN wallet_log j FORCE INDEX (wallet_log_cause) ON j.subject_code = 202 AND j.cause_id = s.round_id AND j.cause_step = s.step
			LEFT JOIN wallet_log f FORCE INDEX (wallet_log_cause) ON f.subject_code = 203 AND f.cause_id = s.round_id AND f.cause_step = s.step
		WHERE s.paid_at IS NOT NULL AND (COALESCE(w.amount, f.amount, 0) <> s.win OR COALESCE(j.amount, 0) <> s.jackpot_win)
			AND NOT (SELECT merchant_id FROM round FORCE INDEX (PRIMARY) WHERE id = s.round_id) <=> 0`, `
		SELECT CONCAT('entry ', l.id, ' is the win of no paid step of its player')
		FROM wallet_log l
			LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id AND r.uid = l.uid AND (r.grant_id IS NOT NULL) = (l.subject_code = 203)
			LEFT JOIN round_step s FORCE INDEX (PRIMARY) ON s.round_id = r.id AND s.step = l.cause_step
		WHERE l.subject_code IN (201, 202, 203) AND s.paid_at IS NULL AND NOT `+stepsAreDropped),

	Queries("round_matches_steps", `
		SELECT CONCAT('the totals or the progress of round ', r.id, ' differ from its steps')
		FROM round r, LATERAL (
			SELECT COUNT(*) AS steps, SUM(win + jackpot_win) AS total, SUM(jackpot_win) AS jackpot,
				SUM(IF(paid_at IS NULL, 0, win + jackpot_win)) AS paid,
				SUM((paid_at IS NOT NULL) <> (r.status <> 'open' OR step < r.revealed_step)) AS out_of_turn
			FROM round_step FORCE INDEX (PRIMARY) WHERE round_id = r.id) s
		WHERE NOT (s.steps, s.total, s.jackpot, s.paid, s.out_of_turn) <=> (r.steps, r.total_win, r.jackpot_win, r.paid_win, 0)
			AND NOT (s.steps = 0 AND `+stepsAreDropped+`)`, `
		SELECT CONCAT('the steps of round ', d.round_id, ' count as dropped, but it is not a finished round without any')
		FROM dropped_steps d LEFT JOIN round r FORCE INDEX (PRIMARY) ON r.id = d.round_id AND r.status <> 'open'
		WHERE r.id IS NULL OR (SELECT step FROM round_step FORCE INDEX (PRIMARY) WHERE round_id = d.round_id LIMIT 1) IS NOT NULL`, `
		SELECT CONCAT('round ', r.id, ' is open but cannot be found by its player')
		FROM round r LEFT JOIN open_round o FORCE INDEX (PRIMARY) ON o.uid = r.uid AND o.game_id = r.game_id AND o.round_id = r.id
		WHERE r.status = 'open' AND o.uid IS NULL`, `
		SELECT CONCAT('player ', o.uid, ' is held by round ', o.round_id, ', which is not their open round')
		FROM open_round o LEFT JOIN round r FORCE INDEX (PRIMARY)
			ON r.id = o.round_id AND r.uid = o.uid AND r.game_id = o.game_id AND r.status = 'open'
		WHERE r.id IS NULL`),

	// A deposit is entered once it is done, and a cash-out before it is sent. A top-up that did not fit in the wallet is a payment instead, as is a stranded deposit.
	Queries("transfer_matches_entry", `
		SELECT CONCAT(t.kind, ' ', t.id, ' of ', t.amount, ' is ', t.status, ' but has an entry of ', COALESCE(l.amount, 'nothing'))
		FROM transfer t LEFT JOIN wallet_log l FORCE INDEX (wallet_log_cause)
			ON l.subject_code = IF(t.kind = 'deposit', 101, -101) AND l.cause_id = t.session_id AND l.cause_step = t.top_up + t.forward AND l.uid = t.uid
			LEFT JOIN payment p FORCE INDEX (payment_once) ON (t.top_up > 0 OR t.restore_id IS NOT NULL)
				AND p.payment_key = CONCAT(IF(t.top_up > 0, 'top-up:', 'refund:'), t.id) AND p.uid = t.uid
		WHERE t.kind IN ('deposit', 'cashout')
			AND COALESCE(l.amount, 0) + COALESCE(p.amount, 0) <> CASE WHEN t.kind = 'cashout' THEN -t.amount WHEN t.status = 'done' THEN t.amount ELSE 0 END`, `
		SELECT CONCAT('entry ', l.id, ' belongs to no transfer')
		FROM wallet_log l LEFT JOIN transfer t FORCE INDEX (transfer_one_of_a_kind)
			ON t.session_id = l.cause_id AND t.kind = IF(l.subject_code = 101, 'deposit', 'cashout') AND t.uid = l.uid AND t.top_up + t.forward = l.cause_step
		WHERE l.subject_code IN (101, -101) AND t.id IS NULL`, `
		SELECT CONCAT(t.kind, ' ', t.id, ' names another account than its player has')
		FROM transfer t LEFT JOIN player p FORCE INDEX (PRIMARY) USING (uid, merchant_id, merchant_uid)
		WHERE p.uid IS NULL AND NOT (SELECT stage FROM erasure e FORCE INDEX (PRIMARY) WHERE e.uid = t.uid) <=> 'erasing'`),

	// Every bet earns its rebate once, and that is either sent or still owed.
	Queries("rebate_adds_up", `
		SELECT CONCAT('player ', uid, ' earned a rebate of ', SUM(earned), ' ten-thousandths, but is owed ', SUM(owed), ' and was sent ', SUM(sent))
		FROM (
			SELECT uid, 0 AS earned, rebate_owed AS owed, 0 AS sent FROM wallet
			UNION ALL
			SELECT uid, SUM(bet * rebate_rate), 0, 0 FROM round FORCE INDEX (PRIMARY) GROUP BY uid
			UNION ALL
			SELECT s.uid, c.rebate * 10000, 0, 0 FROM correction c STRAIGHT_JOIN session s FORCE INDEX (PRIMARY) ON s.id = c.session_id
			UNION ALL
			SELECT t.uid, 0, 0, SUM(t.amount) * 10000
			FROM transfer t STRAIGHT_JOIN session s FORCE INDEX (PRIMARY) ON s.id = t.session_id AND s.uid = t.uid
			WHERE t.kind = 'rebate' GROUP BY t.uid) t
		GROUP BY uid HAVING SUM(earned) <> SUM(owed) + SUM(sent)`),

	Queries("payment_matches_entry", `
		SELECT CONCAT('payment ', p.id, ' of ', p.amount, IF(p.paid_at IS NULL, ' waits', ' is paid'), ' but has an entry of ', COALESCE(l.amount, 'nothing'))
		FROM payment p LEFT JOIN wallet_log l FORCE INDEX (wallet_log_cause)
			ON l.subject_code = p.subject_code AND l.cause_id = p.id AND l.cause_step = 0 AND l.uid = p.uid
		WHERE NOT l.amount <=> IF(p.paid_at IS NULL, NULL, p.amount)`, `
		SELECT CONCAT('entry ', l.id, ' belongs to no payment')
		FROM wallet_log l STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = l.subject_code LEFT JOIN payment p FORCE INDEX (PRIMARY)
			ON p.id = l.cause_id AND p.subject_code = l.subject_code AND p.uid = l.uid AND l.cause_step = 0
		WHERE s.cause = 'payment' AND p.id IS NULL`),

	Queries("adjustment_was_asked_for", `
		SELECT CONCAT('payment ', p.id, ' of ', p.amount, ' answers no request that is done')
		FROM payment p STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = p.subject_code LEFT JOIN staff_request r FORCE INDEX (staff_request_once)
			ON r.request_key = SUBSTRING(p.payment_key, LENGTH('adjustment:') + 1) AND r.status = 'done'
				AND r.details->'$.uid' = p.uid AND r.details->'$.amount' = p.amount
		WHERE s.category = 'adjustment' AND r.id IS NULL`, `
		SELECT CONCAT('request ', r.id, ' is done but has no payment')
		FROM staff_request r LEFT JOIN payment p FORCE INDEX (payment_once) ON p.payment_key = CONCAT('adjustment:', r.request_key)
		WHERE r.kind = 'adjustment' AND r.status = 'done' AND p.id IS NULL`),

	Queries("sent_call_has_address", `
		SELECT CONCAT(kind, ' ', id, ' is ', status, ' and does not say where it was sent')
		FROM transfer FORCE INDEX (transfer_due) WHERE next_try_at IS NOT NULL AND status <> 'new' AND wallet_url = ''`, `
		SELECT CONCAT(t.kind, ' ', t.id, ' was moved to an address that no two people agreed on')
		FROM transfer t LEFT JOIN staff_request r FORCE INDEX (PRIMARY) ON r.id = t.moved_by AND r.merchant_id = t.merchant_id
			AND r.kind = 'move' AND r.status = 'done' AND r.decided_by NOT IN ('', r.asked_by) AND r.details->>'$.to' = t.wallet_url COLLATE utf8mb4_0900_bin
		WHERE t.moved_by IS NOT NULL AND r.id IS NULL`),

	Queries("contradiction_is_disputed", `
		SELECT CONCAT('transfer ', l.target, ' was contradicted, and has no dispute')
		FROM audit_log l FORCE INDEX (audit_log_action) LEFT JOIN dispute d FORCE INDEX (PRIMARY) ON d.transfer_id = l.target
		WHERE l.action = 'transfer.contradicted' AND d.transfer_id IS NULL`, `
		SELECT CONCAT('the dispute over transfer ', d.transfer_id, ' is settled, and the audit log does not say by whom')
		FROM dispute d LEFT JOIN audit_log l FORCE INDEX (audit_log_once)
			ON l.target = d.transfer_id AND l.action = 'transfer.dispute_settled' AND l.actor = d.settled_by
		WHERE d.settled_at IS NOT NULL AND l.id IS NULL`),

	Queries("money_has_open_session", `
		SELECT CONCAT('player ', w.uid, ' has ', w.balance, ' and no session that will send it back')
		FROM wallet w LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = w.uid
			LEFT JOIN transfer t FORCE INDEX (transfer_one_of_a_kind) ON t.session_id = s.id AND t.kind = 'cashout' AND t.forward = 0
		WHERE w.balance <> 0 AND NOT w.demo AND (s.id IS NULL OR s.status = 'pending' OR t.id IS NOT NULL)`),

	Queries("session_matches_transfers", `
		SELECT CONCAT('session ', s.id, ' is ', s.status, ' with its deposit ', COALESCE(d.status, 'absent'),
			' and its cash-out ', COALESCE(c.status, 'absent'))
		FROM session s
			LEFT JOIN transfer d FORCE INDEX (transfer_one_of_a_kind) ON d.session_id = s.id AND d.kind = 'deposit' AND d.top_up = 0
			LEFT JOIN transfer c FORCE INDEX (transfer_one_of_a_kind) ON c.session_id = s.id AND c.kind = 'cashout' AND c.forward = 0
		WHERE CASE s.status
			WHEN 'pending'     THEN d.status IN ('new', 'sent') AND c.id IS NULL
			WHEN 'failed'      THEN d.status IN ('done', 'failed') AND d.amount = 0 AND c.id IS NULL
			WHEN 'credited'    THEN IF(s.seamless, d.id IS NULL, d.status = 'done') AND c.id IS NULL
			WHEN 'cashing_out' THEN COALESCE(d.status, 'done') = 'done' AND COALESCE(c.status, 'new') <> 'done'
			WHEN 'cashed_out'  THEN COALESCE(d.status, 'done') = 'done' AND COALESCE(c.status, 'done') = 'done'
			END IS NOT TRUE`),

	// Only a session's last top-up can be unfinished, and then its wallet has not been drained.
	Queries("top_up_holds_its_session", `
		SELECT CONCAT('top-up ', t.id, ' is ', t.status, ', which does not fit its session ', s.id)
		FROM transfer t STRAIGHT_JOIN session s FORCE INDEX (PRIMARY) ON s.id = t.session_id
			LEFT JOIN transfer c FORCE INDEX (transfer_one_of_a_kind) ON c.session_id = s.id AND c.kind = 'cashout'
		WHERE t.top_up > 0 AND (t.kind <> 'deposit' OR t.top_up > s.top_ups OR s.status IN ('pending', 'failed')
			OR (t.next_try_at IS NOT NULL) <> (s.topping_up AND t.top_up = s.top_ups)
			OR (t.next_try_at IS NOT NULL AND (s.status = 'cashed_out' OR c.id IS NOT NULL)))`, `
		SELECT CONCAT('session ', s.id, ' lacks its top-up ', s.top_ups)
		FROM session s LEFT JOIN transfer t FORCE INDEX (transfer_one_of_a_kind)
			ON t.session_id = s.id AND t.kind = 'deposit' AND t.top_up = GREATEST(s.top_ups, 1)
		WHERE (s.top_ups > 0 OR s.topping_up) AND t.id IS NULL`, `
		SELECT CONCAT('payment ', p.id, ' is the money of no top-up')
		FROM payment p LEFT JOIN transfer t FORCE INDEX (PRIMARY)
			ON t.id = SUBSTRING(p.payment_key, LENGTH('top-up:') + 1) AND t.top_up > 0 AND t.uid = p.uid
		WHERE p.subject_code = 102 AND t.id IS NULL`),

	// Rounds go to their pools by their merchants here, so a test round that fed a live pool shows in both.
	Queries("jackpot_adds_up", `
		SELECT CONCAT('the pool of ', game_id, ' in ', currency, IF(owner = 0, '', CONCAT(' of test merchant ', owner)),
			' holds ', SUM(held), ' ten-thousandths, not ', SUM(due))
		FROM (
			SELECT game_id, currency, owner, amount AS held, first_seed * 10000 AS due FROM jackpot_pool
			UNION ALL
			SELECT r.game_id, r.currency, IF(m.test, m.id, 0), 0, SUM(jackpot_contribution) + 10000 * SUM(jackpot_reseed - jackpot_win)
			FROM round r STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = r.merchant_id GROUP BY 1, 2, 3) t
		GROUP BY game_id, currency, owner HAVING SUM(held) <> SUM(due)`),

	// A wallet has its player's currency and realm. So it is enough that all which reaches one has them too.
	Queries("money_stays_in_its_currency", `
		SELECT CONCAT('round ', r.id, ' is in ', r.currency, ' at merchant ', r.merchant_id, ', and its player is not')
		FROM round r LEFT JOIN player p FORCE INDEX (PRIMARY) ON p.uid = r.uid AND p.currency = r.currency
			AND r.merchant_id = IF(p.realm = 'demo', 0, p.merchant_id)
		WHERE p.uid IS NULL`, `
		SELECT CONCAT(t.kind, ' ', t.id, ' is in ', t.currency, ', and its player in ', p.currency)
		FROM transfer t STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = t.uid WHERE t.currency <> p.currency`, `
		SELECT CONCAT('player ', p.uid, ' has their money in ', p.currency, ', which their merchant lacks')
		FROM player p LEFT JOIN merchant_currency mc FORCE INDEX (PRIMARY) ON mc.merchant_id = p.merchant_id AND mc.currency = p.currency
		WHERE mc.currency IS NULL AND p.realm <> 'demo'`),

	Queries("money_stays_in_its_realm", `
		SELECT CONCAT('player ', p.uid, ' is a ', p.realm, ' one, and their merchant is not')
		FROM player p STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = p.merchant_id WHERE p.realm = IF(m.test, 'live', 'test')`, `
		SELECT CONCAT('round ', r.id, ' of merchant ', r.merchant_id, ' moved the water level of ', r.water_owner)
		FROM round r STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = r.merchant_id
		WHERE r.water_owner NOT IN (m.id, IF(m.test, m.id, 0))`),

	Queries("water_change_follows", `
		SELECT CONCAT('round ', id, ' moved the water level by another amount than its bet and wins make')
		FROM round
		WHERE water_change <> IF(water_owner IS NULL, 0, bet * target_rtp - (total_win - jackpot_win) * 10000 - jackpot_contribution)`),

	Queries("player_totals_match_rounds", `
		SELECT IF(MAX(played),
			CONCAT('the totals of player ', uid, ' in ', game_id, ' differ from their finished rounds'),
			CONCAT('player ', uid, ' has totals in ', game_id, ' but no finished round'))
		FROM (
			SELECT uid, game_id, FALSE AS played, spins, total_bet, total_win FROM player_game
			UNION ALL
			SELECT uid, game_id, TRUE, -COUNT(*), -SUM(bet), -SUM(total_win)
			FROM round FORCE INDEX (PRIMARY) WHERE status <> 'open' AND merchant_id <> 0 AND grant_id IS NULL GROUP BY 1, 2) t
		GROUP BY uid, game_id HAVING (SUM(spins), SUM(total_bet), SUM(total_win)) <> (0, 0, 0)`),

	{"round_draws_the_same", redraw},
}
