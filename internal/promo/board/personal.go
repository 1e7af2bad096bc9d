package board

import (
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const (
	joinAttempts  = ` STRAIGHT_JOIN board_attempt a FORCE INDEX (board_attempt_once) ON a.day_id = d.id AND a.uid = {uid} `
	theirAttempts = ` FROM board_day d FORCE INDEX (board_day_once)` + joinAttempts + `WHERE d.merchant_id = {merchant} AND d.currency = {currency} `
)

var personalData = personal.Data{
	// Even after its reward: the same merchant_uid, back as a new player, would earn that reward's key again.
	Blockers: []personal.Blocker{personal.BlockedBy("boards", "the player has an attempt on daily boards that are not final yet",
		`SELECT 1 FROM board_day d FORCE INDEX (board_day_due)`+joinAttempts+`WHERE d.due_at IS NOT NULL`)},
	// A note that withdraws a replay must go on doing so. IGNORE leaves a second one for the DELETE.
	Parts: []personal.Part{personal.Rows("notes on boards", personal.Batch,
		`SELECT a.id`+theirAttempts+`AND a.id > {after} ORDER BY a.id`,
		`UPDATE IGNORE board_note FORCE INDEX (PRIMARY) SET text = {placeholder} WHERE attempt_id IN {keys} AND withdraws_replay`,
		`DELETE /*+ INDEX(board_note PRIMARY) */ FROM board_note WHERE attempt_id IN {keys} AND text <> {placeholder}`)},
	AppendOnly: []personal.Part{
		personal.Rows("names on boards", 1,
			`SELECT DISTINCT d.id`+theirAttempts+`AND d.id > {after} ORDER BY d.id`,
			`UPDATE board_place FORCE INDEX (board_place_one_each) SET name = '***' WHERE day_id IN {keys} AND uid = {uid}`),
		auditlog.Redaction("log of boards",
			`SELECT l.id FROM audit_log l FORCE INDEX (audit_log_action) WHERE l.action LIKE 'boards.result%' AND l.new_value->'$.uid' = {uid}`, "note.text"),
	},
}
