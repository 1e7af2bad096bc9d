package office

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const requestsAboutPlayer = ` staff_request r FORCE INDEX (staff_request_concerns) `

// PersonalData is what staff and merchants have written about a player.
var PersonalData = personal.Data{
	Blockers: []personal.Blocker{personal.BlockedBy("waiting_request", "a request about the player waits for a second person",
		`SELECT 1 FROM`+requestsAboutPlayer+`WHERE r.merchant_id = {merchant} AND r.uid = {uid} AND r.decided_at IS NULL`)},
	Parts: []personal.Part{personal.Rows("requests", personal.Batch,
		`SELECT r.id FROM`+requestsAboutPlayer+`WHERE r.merchant_id = {merchant} AND r.uid = {uid} AND r.id > {after} ORDER BY r.id`, `
		UPDATE staff_request FORCE INDEX (PRIMARY)
		SET reason = {placeholder}, decision_reason = IF(decision_reason = '', '', {placeholder}), details = JSON_REPLACE(details, '$.merchant_tx_id', '')
		WHERE id IN {keys} AND created_at <= {erasedAt}`)},
	AppendOnly: []personal.Part{
		auditlog.Redaction("log of the player", `SELECT l.id FROM audit_log l FORCE INDEX (audit_log_target) WHERE l.target = CONCAT('player:', {uid})`,
			"merchant_uid", "grantKey"),
		auditlog.Redaction("log of requests", `
			SELECT l.id FROM`+requestsAboutPlayer+`STRAIGHT_JOIN audit_log l FORCE INDEX (audit_log_target) ON l.target = CONCAT('request:', r.id)
			WHERE r.merchant_id = {merchant} AND r.uid = {uid}`, "details.merchant_tx_id"),
	},
}

// CountUnredacted returns how many erased players are still in the audit log.
func (o *Office) CountUnredacted(ctx context.Context) (int, error) {
	n, err := db.One(ctx, o.DB, db.Value[int], `SELECT COUNT(*) FROM erasure FORCE INDEX (erasure_stage) WHERE stage IN ('erasing', 'erased')`)
	if err != nil {
		return 0, fmt.Errorf("count the erasures that are not redacted: %w", err)
	}
	return n, nil
}
