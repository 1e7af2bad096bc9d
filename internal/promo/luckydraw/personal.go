package luckydraw

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const draftsOfMerchant = ` FROM staff_request FORCE INDEX (staff_request_concerns) WHERE merchant_id = {merchant} AND uid = 0 AND kind = '` + requestKind + `' `

var personalData = personal.Data{
	Blockers: []personal.Blocker{
		personal.BlockedBy("draw", "a lucky draw has been paid for and not taken yet",
			`SELECT 1 FROM draw_order FORCE INDEX (draw_order_due) WHERE due_at IS NOT NULL AND uid = {uid}`),
		personal.BlockedBy("award", "an award of a lucky draw has not been delivered",
			`SELECT 1 FROM draw_award FORCE INDEX (draw_award_due) WHERE due_at IS NOT NULL AND uid = {uid}`),
		personal.BlockedByEach("campaign_list", "staff must take the player off the lists of a lucky draw that has not ended, or of a request that waits", listedIn),
	},
	Parts: []personal.Part{personal.Rows("draws", personal.Batch, `
		SELECT o.id FROM campaign c FORCE INDEX (campaign_merchant)
			STRAIGHT_JOIN draw_order o FORCE INDEX (draw_order_request) ON o.campaign_id = c.id AND o.uid = {uid}
		WHERE c.merchant_id = {merchant} AND o.id > {after} ORDER BY o.id`,
		`UPDATE draw_order FORCE INDEX (PRIMARY) SET req_id = CONCAT({alias}, ':', id) WHERE id IN {keys}`,
		`UPDATE draw_award FORCE INDEX (PRIMARY) SET last_error = '' WHERE id IN {keys}`)},
	AppendOnly: []personal.Part{
		personal.Rows("ledger of draws", personal.Batch,
			`SELECT id FROM draw_ledger FORCE INDEX (draw_ledger_player) WHERE uid = {uid} AND id > {after} ORDER BY id`,
			`UPDATE draw_ledger FORCE INDEX (PRIMARY) SET line_key = CONCAT({alias}, ':', id) WHERE id IN {keys} AND cause IN ('event', 'purchase')`),
		auditlog.Redaction("log of awards",
			`SELECT l.id FROM audit_log l FORCE INDEX (audit_log_action) WHERE l.action LIKE 'campaign.award%' AND l.new_value->'$.uid' = {uid}`,
			"merchant_uid", "lastError"),
		personal.Each("lists of campaigns", 1,
			`SELECT id FROM campaign FORCE INDEX (campaign_merchant) WHERE merchant_id = {merchant} AND id > {after} ORDER BY id`, unlistFromCampaign),
		personal.Each("lists of drafts", 1, `SELECT id`+draftsOfMerchant+`AND status <> 'waiting' AND id > {after} ORDER BY id`, unlistFromDraft),
	},
}

// listedIn asks about the drafts first, since an approval moves a list from one of them to a campaign.
func listedIn(ctx context.Context, r db.Reader, p personal.Person) (names []string, _ error) {
	type listing struct {
		where string
		plan  Plan
	}
	query, args := p.Bind(`SELECT CONCAT('request ', id), details->'$.plan'`+draftsOfMerchant+`AND decided_at IS NULL`, 0, nil)
	all, err := db.All(ctx, r, func(l *listing) []any { return []any{&l.where, db.JSON(&l.plan)} }, query, args...)
	if err != nil {
		return nil, err
	}
	campaigns, err := new(plans).recent(ctx, r, p.Merchant, anyCurrency)
	for _, c := range campaigns {
		if c.statusAt(c.now) != Ended {
			all = append(all, listing{fmt.Sprint("lucky draw ", c.id), c.Plan})
		}
	}
	for _, l := range all {
		if slices.ContainsFunc(slices.Concat(l.plan.Blacklist.Players, l.plan.Whitelist.Players), p.IsName) {
			names = append(names, fmt.Sprintf("%s %q", l.where, l.plan.Name))
		}
	}
	return names, err
}

// planCopies is a JSON column that has plans at some path, in the rows of a table that a condition picks. key tells those rows apart.
type planCopies struct {
	table, key, column, path, condition string
}

// unlistFromCampaign leaves the plan that is in force. If that has the name, staff have listed the new player who has it now.
func unlistFromCampaign(ctx context.Context, tx *db.Tx, p personal.Person, campaigns []int64) error {
	const notInForce = `(campaign_id, version) NOT IN (SELECT id, version FROM campaign WHERE ends_at > NOW(6))`
	return unlist(ctx, tx, p, campaigns[0],
		planCopies{"campaign_plan", "version", "plan", "$", `campaign_id = ? AND ` + notInForce},
		planCopies{"audit_log", "id", "old_value", "$", `target = CONCAT('campaign:', ?)`},
		planCopies{"audit_log", "id", "new_value", "$", `target = CONCAT('campaign:', ?)`})
}

func unlistFromDraft(ctx context.Context, tx *db.Tx, p personal.Person, requests []int64) error {
	return unlist(ctx, tx, p, requests[0],
		planCopies{"staff_request", "id", "details", "$.plan", `id = ?`},
		planCopies{"audit_log", "id", "old_value", "$.details.plan", `target = CONCAT('request:', ?)`},
		planCopies{"audit_log", "id", "new_value", "$.details.plan", `target = CONCAT('request:', ?)`})
}

// unlist puts the alias wherever a list has the player's name. id is the argument of each condition.
func unlist(ctx context.Context, tx *db.Tx, p personal.Person, id int64, places ...planCopies) error {
	type row struct {
		key   int64
		names []string
	}
	for _, at := range places {
		for _, list := range []string{"blacklist", "whitelist"} {
			path := at.path + "." + list + ".players"
			rows, err := db.All(ctx, tx, func(r *row) []any { return []any{&r.key, db.JSON(&r.names)} },
				fmt.Sprintf(`SELECT %s, JSON_EXTRACT(%s, ?) FROM %s WHERE %s`, at.key, at.column, at.table, at.condition), path, id)
			if err != nil {
				return fmt.Errorf("read the lists in %s: %w", at.table, err)
			}
			replace := fmt.Sprintf(`UPDATE %s SET %s = JSON_REPLACE(%[2]s, ?, ?) WHERE %s = ? AND %s`, at.table, at.column, at.key, at.condition)
			for _, r := range rows {
				for i, name := range r.names {
					if p.IsName(name) {
						tx.Write(replace, fmt.Sprintf("%s[%d]", path, i), p.Alias, r.key, id)
					}
				}
			}
		}
	}
	return nil
}
