package bet

import (
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

const theirBets = `SELECT id FROM bet FORCE INDEX (bet_player) WHERE uid = {uid} AND id > {after} ORDER BY id`

var personalData = personal.Data{
	Blockers: []personal.Blocker{personal.BlockedBy("open_bet", "a sports bet is open, or its return is still to be paid",
		`SELECT 1 FROM bet FORCE INDEX (bet_player_open) WHERE uid = {uid} AND is_open = TRUE`)},
	Parts: []personal.Part{personal.Rows("bets", personal.Batch, theirBets,
		`UPDATE bet FORCE INDEX (PRIMARY) SET req_id = CONCAT({alias}, ':', id) WHERE id IN {keys}`)},
	AppendOnly: []personal.Part{
		personal.Rows("operations on bets", personal.Batch, theirBets, `
			UPDATE bet_operation FORCE INDEX (PRIMARY) SET basis = JSON_REPLACE(basis, '$.reason', {placeholder})
			WHERE bet_id IN {keys} AND created_at <= {erasedAt}`),
		// They only keep a late copy of a slip from betting, and no token of this player works any more.
		personal.Rows("refused slips", 1, `SELECT uid FROM bet_refusal WHERE uid = {uid}`, `DELETE FROM bet_refusal WHERE uid = {uid} LIMIT 1000`),
		auditlog.Redaction("log of bets", `
			SELECT l.id FROM audit_log l FORCE INDEX (audit_log_action) STRAIGHT_JOIN bet b FORCE INDEX (PRIMARY) ON b.id = CAST(SUBSTRING(l.target, 5) AS SIGNED)
			WHERE l.action LIKE 'bet.%' AND b.uid = {uid}`, "reqId"),
	},
}
