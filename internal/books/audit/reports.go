package audit

import "github.com/slotd/slotd/internal/ledger/outbox"

// reportRules hold what statements and feeds read against the tables that it sums.
// In each, what has been followed and what still waits in the outbox must make up the whole.
var reportRules = []Rule{
	Queries("statement_matches_ledger", `
		SELECT CONCAT('the statement of merchant ', merchant_id, ' in ', currency, ' for ', day, ' is off by ', SUM(amount), ' under subject ', subject_code)
		FROM (
			SELECT merchant_id, currency, day, subject_code, amount FROM ledger_day
			UNION ALL
			SELECT p.merchant_id, p.currency, e.day, e.subject, e.amount FROM`+outbox.EntryEvents+`STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = e.uid
			UNION ALL
			SELECT p.merchant_id, p.currency, DATE(l.created_at), l.subject_code, -SUM(l.amount)
			FROM wallet_log l STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = l.uid GROUP BY 1, 2, 3, 4) t
		GROUP BY merchant_id, currency, day, subject_code HAVING SUM(amount) <> 0`),

	Queries("statement_matches_transfers", `
		SELECT CONCAT('the statement of merchant ', merchant_id, ' in ', currency, ' for ', day, ' is off by ', SUM(amount), ' in transfers of kind ', kind)
		FROM (
			SELECT merchant_id, currency, day, kind, transfers, amount FROM transfer_day
			UNION ALL
			SELECT t.merchant_id, t.currency, DATE(t.finished_at), t.kind, 1, t.amount
			FROM`+outbox.TransferEvents+`STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = e.id WHERE t.status = 'done'
			UNION ALL
			SELECT merchant_id, currency, DATE(finished_at), kind, -COUNT(*), -SUM(amount) FROM transfer WHERE status = 'done' GROUP BY 1, 2, 3, 4) t
		GROUP BY merchant_id, currency, day, kind HAVING SUM(transfers) <> 0 OR SUM(amount) <> 0`),

	Queries("play_totals_match_rounds", `
		SELECT CONCAT('the totals of merchant ', merchant_id, ' in ', game_id, ' and ', currency, ' differ from its rounds')
		FROM (
			SELECT merchant_id, currency, game_id, SUM(rounds) AS rounds, SUM(bet) AS bet, SUM(win) AS win, SUM(contribution) AS pool, SUM(rebate) AS rebate
			FROM play_hour GROUP BY 1, 2, 3
			UNION ALL
			SELECT r.merchant_id, r.currency, r.game_id, 1, r.bet, r.total_win - r.jackpot_win, r.jackpot_contribution, r.bet * r.rebate_rate
			FROM`+outbox.EntryEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause WHERE e.subject = -201
			UNION ALL
			SELECT merchant_id, currency, game_id, -COUNT(*), -SUM(bet), -SUM(total_win - jackpot_win), -SUM(jackpot_contribution), -SUM(bet * rebate_rate)
			FROM round WHERE merchant_id <> 0 AND grant_id IS NULL GROUP BY 1, 2, 3) t
		GROUP BY merchant_id, currency, game_id HAVING (SUM(rounds), SUM(bet), SUM(win), SUM(pool), SUM(rebate)) <> (0, 0, 0, 0, 0)`),

	// Counts and checksums, since the feed has no index by item.
	Queries("feed_is_complete", `
		SELECT CONCAT('the feed of ', topic, ' of merchant ', merchant_id, ' does not have each finished one once')
		FROM (
			SELECT merchant_id, CONCAT(topic) AS topic, COUNT(*) AS items, SUM(CRC32(item_id)) AS checksum
			FROM feed WHERE topic IN ('rounds', 'transfers') GROUP BY merchant_id, topic
			UNION ALL
			SELECT r.merchant_id, 'rounds', 1, CRC32(r.id) FROM`+outbox.RoundEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.id
			UNION ALL
			SELECT t.merchant_id, 'transfers', 1, CRC32(t.id) FROM`+outbox.TransferEvents+`STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = e.id
			UNION ALL
			SELECT merchant_id, 'rounds', -COUNT(*), -SUM(CRC32(id)) FROM round WHERE status <> 'open' AND merchant_id <> 0 GROUP BY 1
			UNION ALL
			SELECT merchant_id, 'transfers', -COUNT(*), -SUM(CRC32(id)) FROM transfer WHERE next_try_at IS NULL GROUP BY 1) t
		GROUP BY merchant_id, topic HAVING SUM(items) <> 0 OR SUM(checksum) <> 0`, `
		SELECT CONCAT('the feed of ', topic, ' of merchant ', merchant_id, ' has a gap')
		FROM (SELECT merchant_id, topic, position, (SELECT IFNULL(MAX(feed_floor), 0) FROM restore WHERE feed_floor < position) AS feed_floor FROM feed) f
		GROUP BY merchant_id, topic, feed_floor HAVING MAX(position) <> feed_floor + COUNT(*)`),
}
