package audit

import "github.com/slotd/slotd/internal/ledger/outbox"

// invoiceSections begins a FROM clause with a row s for each section of the invoice i.
const invoiceSections = ` invoice i JOIN JSON_TABLE(i.document, '$.sections[*]' COLUMNS (
	currency VARCHAR(8) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.currency', section JSON PATH '$',
	bets BIGINT PATH '$.bets', wins BIGINT PATH '$.wins', revenue BIGINT PATH '$.revenue',
	jackpot_wins BIGINT PATH '$.jackpotWins', contributions BIGINT PATH '$.jackpotContributions', collected BIGINT PATH '$.debtsCollected',
	prizes BIGINT PATH '$.costs.prizes', gifts BIGINT PATH '$.costs.gifts', rebates BIGINT PATH '$.costs.rebates', free_rounds BIGINT PATH '$.costs.freeRounds',
	over_cap BIGINT PATH '$.freeRoundsOverCap', shared_costs BIGINT PATH '$.sharedCosts', house_costs BIGINT PATH '$.houseCosts', brought BIGINT PATH '$.lossBroughtForward',
	net BIGINT PATH '$.netRevenue', carried BIGINT PATH '$.lossCarriedForward', share BIGINT PATH '$.share', due BIGINT PATH '$.due')) s `

const (
	nameInvoice = `'the invoice of merchant ', i.merchant_id, ' for ', DATE_FORMAT(i.month, '%Y-%m')`
	// ofSection picks the rows of a rollup d that a section sums.
	ofSection = ` d.merchant_id = i.merchant_id AND d.currency = s.currency AND d.day BETWEEN i.month AND LAST_DAY(i.month) `
)

// borneBy sums those costs of a section that its invoice's terms give to a bearer.
func borneBy(bearer string) string {
	sum := `0`
	for _, cost := range [][2]string{{"prizes", "prizes"}, {"gifts", "gifts"}, {"rebates", "rebates"}, {"freeRounds", "free_rounds - s.over_cap"}} {
		sum += ` + IF(i.document->'$.terms.bearers.` + cost[0] + `' = '` + bearer + `', s.` + cost[1] + `, 0)`
	}
	return sum
}

// invoiceRules hold the rollups that only revenue and invoices read against the record, and each invoice against the rollups.
var invoiceRules = []Rule{
	Queries("revenue_matches_ledger", `
		SELECT CONCAT('the revenue of merchant ', merchant_id, ' from ', game_id, ' in ', currency, ' for ', day, ' is off by ', SUM(amount), ' under subject ', subject_code)
		FROM (
			SELECT merchant_id, currency, day, game_id, subject_code, amount FROM game_day
			UNION ALL
			SELECT r.merchant_id, r.currency, e.day, r.game_id, e.subject, e.amount
			FROM`+outbox.EntryEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause WHERE e.subject IN (-201, 201, 202, 203)
			UNION ALL
			SELECT r.merchant_id, r.currency, DATE(l.created_at), r.game_id, l.subject_code, -SUM(l.amount)
			FROM wallet_log l FORCE INDEX (PRIMARY) STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id
			WHERE l.subject_code IN (-201, 201, 202, 203) GROUP BY 1, 2, 3, 4, 5) t
		GROUP BY merchant_id, currency, day, game_id, subject_code HAVING SUM(amount) <> 0`),

	Queries("jackpot_totals_match_rounds", `
		SELECT CONCAT('the jackpot totals of merchant ', merchant_id, ' in ', currency, ' for ', day, ' differ from its rounds')
		FROM (
			SELECT merchant_id, currency, day, contribution, drawn, reseed FROM jackpot_day
			UNION ALL
			SELECT r.merchant_id, r.currency, DATE(r.created_at), r.jackpot_contribution, r.jackpot_win, r.jackpot_reseed
			FROM`+outbox.EntryEvents+`STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause WHERE e.subject = -201
			UNION ALL
			SELECT merchant_id, currency, DATE(created_at), -SUM(jackpot_contribution), -SUM(jackpot_win), -SUM(jackpot_reseed)
			FROM round WHERE merchant_id <> 0 GROUP BY 1, 2, 3) t
		GROUP BY merchant_id, currency, day HAVING (SUM(contribution), SUM(drawn), SUM(reseed)) <> (0, 0, 0)`),

	Queries("invoice_matches_statement", `
		SELECT CONCAT(`+nameInvoice+`, ' has other entries in ', s.currency, ' than the statement')
		FROM`+invoiceSections+`, LATERAL (
			SELECT -IFNULL(SUM(IF(code IN (-201, -601) OR category = 'stake', amount, 0)), 0) AS bets,
				IFNULL(SUM(IF(code IN (201, 202, 203, 601, 602) OR category = 'return', amount, 0)), 0) AS wins,
				IFNULL(SUM(IF(code = 202, amount, 0)), 0) AS jackpot_wins, IFNULL(SUM(IF(code = 203, amount, 0)), 0) AS free_rounds,
				IFNULL(SUM(IF(category = 'prize', amount, 0)), 0) AS prizes, IFNULL(SUM(IF(category = 'adjustment', amount, 0)), 0) AS gifts
			FROM ledger_day d FORCE INDEX (PRIMARY) STRAIGHT_JOIN subject FORCE INDEX (PRIMARY) ON code = subject_code WHERE`+ofSection+`) l
		WHERE NOT (s.bets, s.wins, s.jackpot_wins, s.free_rounds, s.prizes, s.gifts) <=> (l.bets, l.wins, l.jackpot_wins, l.free_rounds, l.prizes, l.gifts)`, `
		SELECT CONCAT(`+nameInvoice+`, ' has other rebates, debts or contributions in ', s.currency, ' than the statement')
		FROM`+invoiceSections+`
		WHERE NOT (s.rebates, s.collected, s.contributions) <=> (
			(SELECT IFNULL(SUM(amount), 0) FROM transfer_day d WHERE`+ofSection+`AND kind = 'rebate'),
			(SELECT IFNULL(SUM(amount), 0) FROM figure_day d WHERE`+ofSection+`AND field = 'sportsDebtsCollected'),
			(SELECT IFNULL(SUM(contribution) DIV 10000 - SUM(IF(day < i.month, contribution, 0)) DIV 10000, 0) FROM jackpot_day d
				WHERE d.merchant_id = i.merchant_id AND d.currency = s.currency AND d.day <= LAST_DAY(i.month)))`, `
		SELECT DISTINCT CONCAT(`+nameInvoice+`, ' leaves out ', d.currency)
		FROM ledger_day d STRAIGHT_JOIN invoice i FORCE INDEX (PRIMARY) ON i.merchant_id = d.merchant_id AND i.month = d.day - INTERVAL DAY(d.day) - 1 DAY
		WHERE NOT JSON_CONTAINS(i.document->'$.sections', JSON_OBJECT('currency', d.currency))`),

	Queries("invoice_adds_up", `
		SELECT CONCAT(`+nameInvoice+`, ' does not add up in ', s.currency)
		FROM`+invoiceSections+`
		WHERE NOT (s.revenue, s.revenue, s.over_cap, s.shared_costs, s.house_costs, s.net, s.carried, s.share, s.due) <=> (
			s.bets - s.wins,
			(SELECT IFNULL(SUM(g.revenue), 0) FROM JSON_TABLE(s.section, '$.games[*]' COLUMNS (revenue BIGINT PATH '$.revenue')) g),
			IF(i.document->'$.terms.bearers.freeRounds' = 'merchant', 0, GREATEST(0, s.free_rounds
				- GREATEST(0, s.revenue + s.free_rounds) * CAST(i.document->>'$.terms.freeRoundsCap' AS DECIMAL(5)) DIV 10000)),
			`+borneBy("shared")+`, `+borneBy("house")+`,
			s.revenue + s.jackpot_wins - s.contributions + s.free_rounds + s.collected - s.shared_costs - s.brought,
			GREATEST(0, -s.net),
			GREATEST(0, s.net) * CAST(i.document->>'$.terms.revenueShare' AS DECIMAL(5)) DIV 10000,
			s.share + s.contributions - s.jackpot_wins - s.house_costs + (SELECT IFNULL(SUM(c.amount), 0) FROM invoice_correction c
				WHERE c.merchant_id = i.merchant_id AND c.month = i.month AND c.currency = s.currency))`, `
		SELECT CONCAT('merchant ', merchant_id, ' brings another loss in ', currency, ' into ', DATE_FORMAT(month, '%Y-%m'), ' than the month before left')
		FROM (
			SELECT i.merchant_id, i.month, s.currency, s.brought AS loss FROM`+invoiceSections+`
			UNION ALL
			SELECT i.merchant_id, later.month, s.currency, -s.carried
			FROM`+invoiceSections+`STRAIGHT_JOIN invoice later FORCE INDEX (PRIMARY)
				ON later.merchant_id = i.merchant_id AND later.month = i.month + INTERVAL 1 MONTH) t
		GROUP BY merchant_id, month, currency HAVING SUM(loss) <> 0`),

	Queries("invoice_was_closed_in_turn", `
		SELECT CONCAT(`+nameInvoice+`, ' is that of a test merchant')
		FROM invoice i STRAIGHT_JOIN merchant m FORCE INDEX (PRIMARY) ON m.id = i.merchant_id WHERE m.test`, `
		SELECT CONCAT(`+nameInvoice+`, ' is not under the terms of its month')
		FROM invoice i WHERE NOT i.document->'$.terms' <=>
			(SELECT t.terms FROM billing_terms t WHERE t.merchant_id = i.merchant_id AND t.month <= i.month ORDER BY t.month DESC LIMIT 1)`, `
		SELECT CONCAT('the invoices of merchant ', i.merchant_id, ' leave out a month')
		FROM invoice i GROUP BY i.merchant_id
		HAVING COUNT(*) <> 1 + TIMESTAMPDIFF(MONTH, (SELECT MIN(t.month) FROM billing_terms t WHERE t.merchant_id = i.merchant_id), MAX(i.month))`, `
		SELECT CONCAT('invoices and the audit log differ on ', target, ' in ', month)
		FROM (
			SELECT CONCAT('merchant:', merchant_id) COLLATE utf8mb4_0900_bin AS target, document->>'$.month' AS month, document->>'$.digest' AS digest, 1 AS n FROM invoice
			UNION ALL
			SELECT target, new_value->>'$.month', new_value->>'$.digest', -1 FROM audit_log FORCE INDEX (audit_log_action) WHERE action = 'invoice.closed') t
		GROUP BY target, month, digest HAVING SUM(n) <> 0`),
}
