package audit

import "github.com/slotd/slotd/internal/ledger/outbox"

var freeRoundRules = []Rule{
	Queries("free_round_was_granted", `
		SELECT CONCAT('round ', r.id, ' cost ', IFNULL(r.cost, r.bet), ' at a bet of ', r.bet, ', which no grant allows')
		FROM round r LEFT JOIN free_grant g FORCE INDEX (PRIMARY) ON g.id = r.grant_id AND g.uid = r.uid AND g.merchant_id = r.merchant_id
		WHERE IF(r.grant_id IS NULL, IFNULL(r.cost, r.bet) = r.bet,
			r.cost = 0 AND r.bet <= g.bet AND r.game_id MEMBER OF (g.games) AND r.created_at < g.ends_at
				AND r.created_at BETWEEN IFNULL(g.starts_at, r.created_at) AND IFNULL(g.cancelled_at, r.created_at)) IS NOT TRUE`, `
		SELECT CONCAT('the counts or the win of grant ', id, ' differ from its rounds')
		FROM (
			SELECT id, played, finished, won FROM free_grant
			UNION ALL
			SELECT grant_id, -COUNT(*), -SUM(status <> 'open'), -LEAST(SUM(paid_win), 9007199254740991) FROM round WHERE grant_id IS NOT NULL GROUP BY 1) t
		GROUP BY id HAVING (SUM(played), SUM(finished), SUM(won)) <> (0, 0, 0)`, `
		SELECT CONCAT('free round ', r.id, ' is missing from the history of its player')
		FROM round r LEFT JOIN free_round f FORCE INDEX (free_round_once) ON f.round_id = r.id AND f.uid = r.uid
		WHERE r.grant_id IS NOT NULL AND f.id IS NULL`, `
		SELECT CONCAT('grant ', g.id, ' by staff answers no request that is done')
		FROM free_grant g LEFT JOIN staff_request r FORCE INDEX (staff_request_once) ON r.request_key = g.grant_key AND r.status = 'done'
			AND r.kind = 'free_rounds' AND r.uid = g.uid AND r.details->'$.rounds' = g.rounds AND r.details->'$.bet' = g.bet
		WHERE g.source = 'staff' AND r.id IS NULL`),

	Queries("free_round_stands_apart", `
		SELECT CONCAT('free round ', id, ' had a part in the jackpot, the water level or the rebate, or another table than mid')
		FROM round
		WHERE grant_id IS NOT NULL AND (jackpot_contribution <> 0 OR jackpot_win <> 0 OR jackpot_reseed <> 0 OR rebate_rate <> 0
			OR water_owner IS NOT NULL OR table_id NOT LIKE '%.mid')`),

	Queries("statement_matches_free_rounds", `
		SELECT CONCAT('the free rounds of merchant ', merchant_id, ' in ', game_id, ' and ', currency, ' for ', day, ' differ from its statement')
		FROM (
			SELECT merchant_id, currency, day, game_id, rounds, bet, win FROM free_round_day
			UNION ALL
			SELECT r.merchant_id, r.currency, DATE(r.settled_at), r.game_id, 1, r.bet, 0
			FROM`+outbox.RoundEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.id WHERE r.grant_id IS NOT NULL
			UNION ALL
			SELECT r.merchant_id, r.currency, e.day, r.game_id, 0, 0, e.amount
			FROM`+outbox.EntryEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause WHERE e.subject = 203
			UNION ALL
			SELECT merchant_id, currency, DATE(settled_at), game_id, -COUNT(*), -SUM(bet), 0
			FROM round WHERE grant_id IS NOT NULL AND status <> 'open' GROUP BY 1, 2, 3, 4
			UNION ALL
			SELECT r.merchant_id, r.currency, DATE(l.created_at), r.game_id, 0, 0, -SUM(l.amount)
			FROM wallet_log l FORCE INDEX (wallet_log_cause) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id
			WHERE l.subject_code = 203 GROUP BY 1, 2, 3, 4) t
		GROUP BY merchant_id, currency, day, game_id HAVING (SUM(rounds), SUM(bet), SUM(win)) <> (0, 0, 0)`),
}
