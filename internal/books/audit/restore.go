package audit

var restoreRules = []Rule{
	Queries("correction_matches_entry", `
		SELECT CONCAT('correction ', c.number, ' of session ', c.session_id, ' is of ', c.amount, ' but has an entry of ', COALESCE(l.amount, 'nothing'))
		FROM correction c LEFT JOIN wallet_log l FORCE INDEX (wallet_log_cause)
			ON l.subject_code = 601 * SIGN(c.amount) AND l.cause_id = c.session_id AND l.cause_step = c.number AND l.session_id = c.session_id
		WHERE COALESCE(l.amount, 0) <> c.amount`, `
		SELECT CONCAT('entry ', l.id, ' belongs to no correction')
		FROM wallet_log l FORCE INDEX (wallet_log_cause) LEFT JOIN correction c FORCE INDEX (PRIMARY)
			ON c.session_id = l.cause_id AND c.number = l.cause_step AND c.amount = l.amount
		WHERE l.subject_code IN (601, -601) AND c.session_id IS NULL`),

	Queries("restore_explains_adoption", `
		SELECT CONCAT(t.kind, ' ', t.id, ' is unfinished, or was adopted by no restore')
		FROM transfer t LEFT JOIN restore r FORCE INDEX (PRIMARY) ON r.id = t.restore_id AND r.began_at <= t.finished_at
		WHERE t.restore_id IS NOT NULL AND r.id IS NULL`, `
		SELECT CONCAT('payment ', p.id, ' refunds no adopted debit of its amount')
		FROM payment p LEFT JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = SUBSTRING(p.payment_key, LENGTH('refund:') + 1)
			AND t.uid = p.uid AND t.amount = p.amount AND t.kind IN ('deposit', 'bet') AND t.status = 'done' AND t.restore_id IS NOT NULL
		WHERE p.subject_code = 104 AND t.id IS NULL`, `
		SELECT CONCAT('payment ', p.id, ' refunds a bet that no restore found')
		FROM payment p STRAIGHT_JOIN player o FORCE INDEX (PRIMARY) ON o.uid = p.uid
		WHERE p.subject_code = 602 AND NOT EXISTS(
			SELECT 1 FROM restore r STRAIGHT_JOIN restore_finding f FORCE INDEX (PRIMARY) ON f.restore_id = r.id
			WHERE f.merchant_id = o.merchant_id AND f.uid = p.uid AND f.class = 'lost_bet' AND f.amount = p.amount
				AND f.item = SUBSTRING(p.payment_key, LENGTH('refund:') + 1))`),
}
