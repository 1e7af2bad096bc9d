package luckydraw

import (
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/promo"
)

var auditRules = []audit.Rule{
	audit.Queries("draw_account_is_sum_of_lines", `
		SELECT CONCAT('the account of player ', uid, ' in campaign ', campaign_id, ' differs from its ledger lines')
		FROM (
			SELECT campaign_id, uid, points, lifetime_points, draws, taken FROM draw_account
			UNION ALL
			SELECT campaign_id, uid, -SUM(points), -SUM(GREATEST(points, 0)), -SUM(draws), -SUM(cause = 'draw') FROM draw_ledger GROUP BY 1, 2) t
		GROUP BY campaign_id, uid HAVING (SUM(points), SUM(lifetime_points), SUM(draws), SUM(taken)) <> (0, 0, 0, 0)`),

	audit.Queries("order_has_one_award", `
		SELECT CONCAT('order ', o.id, ' was not paid for')
		FROM draw_order o LEFT JOIN draw_ledger l FORCE INDEX (draw_ledger_once)
			ON l.campaign_id = o.campaign_id AND l.cause = 'draw' AND l.line_key = CONCAT(o.id) AND l.uid = o.uid
		WHERE l.id IS NULL`, `
		SELECT CONCAT('line ', l.id, ' paid for no order')
		FROM draw_ledger l LEFT JOIN draw_order o FORCE INDEX (PRIMARY) ON l.cause = 'draw' AND o.id = CAST(l.line_key AS SIGNED) AND o.uid = l.uid
		WHERE l.cause = 'draw' AND o.id IS NULL`, `
		SELECT CONCAT('order ', o.id, IF(o.due_at IS NULL, ' is used but has no award', ' is unused but has an award'))
		FROM draw_order o LEFT JOIN draw_award a FORCE INDEX (PRIMARY) ON a.id = o.id AND a.uid = o.uid AND a.campaign_id = o.campaign_id
		WHERE (o.due_at IS NULL) = (a.id IS NULL)`, `
		SELECT CONCAT('award ', a.id, ' has no order') FROM draw_award a LEFT JOIN draw_order o FORCE INDEX (PRIMARY) ON o.id = a.id WHERE o.id IS NULL`),

	// Points, draws and orders are lines of an account, by the rules above.
	audit.Queries("campaign_stays_in_its_currency",
		promo.Outsiders("draw_account", "campaign_id", "campaign", "an account in campaign"),
		promo.Outsiders("draw_award", "campaign_id", "campaign", "an award of campaign")),

	audit.Queries("quota_is_kept", overQuota("daily", `DATE(o.created_at)`), overQuota("monthly", `LAST_DAY(o.created_at)`), overQuota("total", `o.campaign_id`)),

	audit.Queries("stock_matches_awards", `
		SELECT CONCAT('the stock of the ', shelf, ' ', code, ' in campaign ', campaign_id, ' is off by ', SUM(used))
		FROM (
			SELECT campaign_id, CONCAT(shelf) AS shelf, code, used FROM campaign_stock
			UNION ALL SELECT campaign_id, 'award', code, -COUNT(*) FROM draw_award GROUP BY campaign_id, code
			UNION ALL SELECT campaign_id, 'sku', sku, -SUM(units) FROM draw_ledger GROUP BY campaign_id, sku) t
		GROUP BY campaign_id, shelf, code HAVING SUM(used) <> 0`, `
		SELECT CONCAT('the ', shelf, ' ', code, ' in campaign ', campaign_id, ' is oversold') FROM campaign_stock WHERE used > total`),

	audit.Queries("award_is_delivered_once", `
		SELECT CONCAT('award ', a.id, ' of ', a.amount, ' in money is delivered, but has no such payment')
		FROM draw_award a LEFT JOIN payment p FORCE INDEX (payment_once)
			ON p.payment_key = CONCAT('award:', a.uuid) AND (p.uid, p.amount, p.subject_code) = (a.uid, a.amount, 403)
		WHERE a.kind = 'money' AND a.due_at IS NULL AND p.paid_at IS NULL`, `
		SELECT CONCAT('payment ', p.id, ' of ', p.amount, ' is no award')
		FROM payment p LEFT JOIN draw_award a FORCE INDEX (draw_award_uuid)
			ON a.uuid = SUBSTRING(p.payment_key, LENGTH('award:') + 1) AND (a.uid, a.amount) = (p.uid, p.amount) AND a.kind = 'money'
		WHERE p.subject_code = 403 AND a.id IS NULL`, `
		SELECT CONCAT('award ', a.id, ' of ', a.amount, ' ', a.kind, ' differs from its ledger line')
		FROM draw_award a LEFT JOIN draw_ledger l FORCE INDEX (draw_ledger_once)
			ON l.campaign_id = a.campaign_id AND l.cause = 'award' AND l.line_key = CONCAT(a.id) AND l.uid = a.uid
		WHERE NOT IF(a.kind = 'points', l.points, l.draws) <=> IF(a.kind IN ('points', 'draws') AND a.due_at IS NULL, a.amount, NULL)`, `
		SELECT CONCAT('award ', a.id, ' of ', a.amount, ' free rounds is delivered, but has no such grant')
		FROM draw_award a STRAIGHT_JOIN campaign c FORCE INDEX (PRIMARY) ON c.id = a.campaign_id LEFT JOIN free_grant g FORCE INDEX (free_grant_once)
			ON (g.merchant_id, g.source, g.grant_key, g.uid, g.rounds) = (c.merchant_id, 'lucky_draw', a.uuid, a.uid, a.amount) AND a.free_rounds->'$.bet' = g.bet
		WHERE a.kind = 'free_rounds' AND a.due_at IS NULL AND g.id IS NULL`, `
		SELECT CONCAT('grant ', g.id, ' is no award')
		FROM free_grant g LEFT JOIN draw_award a FORCE INDEX (draw_award_uuid) ON a.uuid = g.grant_key AND a.uid = g.uid AND a.kind = 'free_rounds'
		WHERE g.source = 'lucky_draw' AND a.id IS NULL`, `
		SELECT CONCAT('line ', l.id, ' delivers no award')
		FROM draw_ledger l LEFT JOIN draw_award a FORCE INDEX (PRIMARY) ON l.cause = 'award' AND a.id = CAST(l.line_key AS SIGNED) AND a.uid = l.uid
		WHERE l.cause = 'award' AND a.id IS NULL`),

	audit.Queries("sent_call_has_address", `
		SELECT CONCAT('award ', a.id, ' was moved to an address that no two people agreed on')
		FROM draw_award a LEFT JOIN staff_request r FORCE INDEX (PRIMARY) ON r.id = a.moved_by
			AND r.kind = 'move' AND r.status = 'done' AND r.decided_by NOT IN ('', r.asked_by) AND r.details->>'$.to' = a.wallet_url COLLATE utf8mb4_0900_bin
		WHERE a.moved_by IS NOT NULL AND r.id IS NULL`),
}

// overQuota goes by the most generous of the plans under which a period's orders were made.
func overQuota(quota, period string) string {
	return `
		SELECT CONCAT('player ', o.uid, ' took ', COUNT(*), ' draws in campaign ', o.campaign_id, ', past the ` + quota + ` quota')
		FROM draw_order o FORCE INDEX (draw_order_request)
			STRAIGHT_JOIN campaign_plan p FORCE INDEX (PRIMARY) ON p.campaign_id = o.campaign_id AND p.version = o.version
		GROUP BY o.campaign_id, o.uid, ` + period + ` HAVING COUNT(*) > MAX(COALESCE(CAST(p.plan->'$.quota.` + quota + `' AS SIGNED), 1e18))`
}
