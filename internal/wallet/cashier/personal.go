package cashier

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/personal"
)

// PersonalData is what the cashier holds of a player, and what it must finish first.
var PersonalData = personal.Data{
	Blockers: []personal.Blocker{
		personal.BlockedBy("transfers_held", "transfers are on hold, so what is owed cannot be known",
			`SELECT 1 FROM deployment WHERE transfers_held OR NOT`+Payable("{uid}")),
		personal.BlockedBy("payment", "a gift or a prize is still to be paid",
			`SELECT 1 FROM payment FORCE INDEX (payment_waiting) WHERE paid_at IS NULL AND uid = {uid}`),
		personal.BlockedBy("open_session", "a session is open; kick the player to end it",
			`SELECT 1 FROM session FORCE INDEX (session_one_open) WHERE open_uid = {uid}`),
		personal.BlockedBy("unfinished_transfer", "a transfer is unfinished",
			`SELECT 1 FROM transfer FORCE INDEX (transfer_due) WHERE next_try_at IS NOT NULL AND uid = {uid}`),
		personal.BlockedBy("unconfirmed_transfer", "a transfer was resolved by hand, and the merchant has not confirmed it yet",
			`SELECT 1 FROM transfer FORCE INDEX (transfer_unconfirmed) WHERE confirm_at IS NOT NULL AND uid = {uid}`),
		personal.BlockedBy("dispute", "a transfer is disputed", `
			SELECT 1 FROM dispute d FORCE INDEX (dispute_open) STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = d.transfer_id
			WHERE d.settled_at IS NULL AND t.uid = {uid}`),
	},
	Parts: []personal.Part{
		{Name: "transfers", Erase: eraseTransfers},
		personal.Rows("last connect", personal.Batch, `SELECT uid FROM last_connect WHERE uid = {uid}`, `DELETE FROM last_connect WHERE uid = {uid}`),
	},
	AppendOnly: []personal.Part{auditlog.Redaction("log of transfers", `
		SELECT l.id FROM audit_log l FORCE INDEX (audit_log_action) STRAIGHT_JOIN transfer t FORCE INDEX (PRIMARY) ON t.id = l.target
		WHERE l.action LIKE 'transfer.%' AND t.uid = {uid}`,
		"merchantUid", "launchReqId", "merchantTxId", "lastError", "settled.reason", "next.merchantUid", "next.launchReqId")},
}

// sessionsPerErasure leaves room in a batch for the usual three transfers of each.
const sessionsPerErasure = personal.Batch / 4

// eraseTransfers stays with some sessions until all of their transfers are done, since a seamless one has two for each round.
func eraseTransfers(ctx context.Context, tx *db.Tx, p personal.Person, after int64) (next int64, more bool, _ error) {
	sessions, err := db.All(ctx, tx, db.Value[int64],
		`SELECT id FROM session FORCE INDEX (session_player) WHERE uid = ? AND id > ? ORDER BY id LIMIT ?`, p.Player, after, sessionsPerErasure)
	if err != nil || len(sessions) == 0 {
		return after, false, err
	}
	list, args := db.List(sessions)
	transfers, err := db.All(ctx, tx, db.Value[ids.Transfer],
		`SELECT id FROM transfer FORCE INDEX (transfer_one_of_a_kind) WHERE session_id IN `+list+` AND merchant_uid <> ? LIMIT ?`, append(args, p.Alias, personal.Batch)...)
	if len(transfers) > 0 {
		list, args = db.List(transfers)
		tx.Write(`
			UPDATE transfer FORCE INDEX (PRIMARY) SET merchant_uid = ?, launch_req_id = '', player_req_id = '', merchant_tx_id = '', last_error = ''
			WHERE id IN `+list, append([]any{p.Alias}, args...)...)
		tx.Write(`UPDATE dispute FORCE INDEX (PRIMARY) SET settlement = ? WHERE settlement <> '' AND transfer_id IN `+list, append([]any{personal.Placeholder}, args...)...)
	}
	if len(transfers) == personal.Batch {
		return after, true, err
	}
	return sessions[len(sessions)-1], len(sessions) == sessionsPerErasure, err
}

const (
	erasedPayee = "its player has been erased: have the merchant pay them, and then resolve it"
	// erasedWait only keeps the transfer's workflow alive.
	erasedWait = 24 * time.Hour
)

// holdForErased keeps money that has become owed to an erased player, as by a corrected result, among the stuck transfers.
// Their merchant would not know the alias, and might open an account for it.
func (l locked) holdForErased(t *Transfer) {
	t.HeldBack, t.LastError, t.NextTryAt = erasedPayee, erasedPayee, new(l.Now.Add(erasedWait))
	l.saveTransfer(t)
}
