package cashier

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// SessionStatus is where a session stands. It only moves forward.
type SessionStatus string

// The statuses of a session. A player has at most one in the first three, and
// has one whenever their wallet holds money.
const (
	SessionPending    SessionStatus = "pending"     // The deposit's outcome is not known yet.
	SessionCredited   SessionStatus = "credited"    // The player may play.
	SessionCashingOut SessionStatus = "cashing_out" // The money is on its way back.
	SessionCashedOut  SessionStatus = "cashed_out"
	SessionFailed     SessionStatus = "failed" // No money came.
)

// Reason says why a session is closing, or failed.
type Reason string

// The reasons.
const (
	ReasonLeft      Reason = "left"       // The player asked to go, or was away for the grace period.
	ReasonKicked    Reason = "kicked"     // The merchant, or our staff, sent the player away.
	ReasonPayment   Reason = "payment"    // It exists only to pay a player who is away.
	ReasonPayout    Reason = "payout"     // The same, for one of perhaps very many at once. See NextPayouts.
	ReasonNoBalance Reason = "no_balance" // The merchant gave nothing, and no round is open.
	ReasonRejected  Reason = "rejected"   // The merchant refused the debit.
	ReasonAbandoned Reason = "abandoned"  // The player gave up before the debit was sent.
	ReasonRestore   Reason = "restore"    // It was being played when the backup ended.
	ReasonAdopted   Reason = "adopted"    // A restore lost it, and it is known only from the merchant's books.
)

// SessionRef names a session in a workflow's history. It does so by UUID: after
// a database restore, the same number may belong to somebody else's session.
type SessionRef struct {
	ID     ids.Session `json:"sessionId"`
	UUID   uuid.UUID   `json:"uuid"`
	Player ids.Player  `json:"uid"`
}

type session struct {
	SessionRef
	game    ids.Game
	status  SessionStatus
	reason  Reason
	client  ids.Client
	tokenID string

	waitUntil, connectedAt, missingSince, closedAt *time.Time

	seamless   bool // It has no deposit, and asks the merchant for each bet.
	hasCashier bool // Its client can top up, and so may come in with nothing.
	topUps     int  // The number of its last top-up.
	toppingUp  bool // That one is unfinished.
	debitAgain bool // A top-up was asked for after the unfinished deposit had been sent.

	held bool // By a restore. Only Whereabouts sets it.
}

const selectSession = `
	SELECT id, uuid, uid, game_id, status, reason, client, token_id, wait_until, connected_at, missing_since, closed_at,
		seamless, has_cashier, top_ups, topping_up, debit_again
	FROM session `

func sessionFields(s *session) []any {
	return []any{
		&s.ID, &s.UUID, &s.Player, &s.game, &s.status, &s.reason, &s.client, &s.tokenID,
		&s.waitUntil, &s.connectedAt, &s.missingSince, &s.closedAt,
		&s.seamless, &s.hasCashier, &s.topUps, &s.toppingUp, &s.debitAgain,
	}
}

func findSession(ctx context.Context, r db.Reader, ref SessionRef) (*session, error) {
	s, err := db.One(ctx, r, sessionFields, selectSession+`WHERE uuid = ? AND uid = ?`, ref.UUID, ref.Player)
	if err != nil {
		return nil, fmt.Errorf("read session %d: %w", ref.ID, err)
	}
	return &s, nil
}

// session returns one of the player's sessions, which is nearly always the open one.
func (l locked) session(ctx context.Context, ref SessionRef) (*session, error) {
	if l.open != nil && l.open.UUID == ref.UUID {
		return l.open, nil
	}
	return findSession(ctx, l.tx, ref)
}

func (l locked) newPendingSession(ctx context.Context, game ids.Game, seamless bool) (*session, error) {
	s := &session{SessionRef: SessionRef{UUID: uuid.Must(uuid.NewV7()), Player: l.Player}, game: game, status: SessionPending, seamless: seamless}
	id, err := l.tx.InsertForID(ctx, `
		INSERT INTO session (uuid, uid, game_id, status, reason, seamless, opening_net, created_at, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.UUID, s.Player, s.game, s.status, s.reason, s.seamless, l.PlayNet(), l.Now, l.Now)
	if err != nil {
		return nil, fmt.Errorf("open a session: %w", err)
	}
	s.ID = ids.Session(id)
	return s, nil
}

// saveSession stores a session that was read under this lock.
func (l locked) saveSession(s *session) {
	if s.status == SessionCashingOut && s.closedAt == nil {
		s.closedAt = &l.Now
	}
	l.tx.Write(`
		UPDATE session SET game_id = ?, status = ?, reason = ?, client = ?, token_id = ?,
			wait_until = ?, connected_at = ?, missing_since = ?, closed_at = ?, updated_at = ?,
			has_cashier = ?, top_ups = ?, topping_up = ?, debit_again = ?
		WHERE id = ?`,
		s.game, s.status, s.reason, s.client, s.tokenID, s.waitUntil, s.connectedAt, s.missingSince, s.closedAt, l.Now,
		s.hasCashier, s.topUps, s.toppingUp, s.debitAgain, s.ID)
}

// isSeamless reports whether there is a session, and its player is playing on a seamless wallet.
func (s *session) isSeamless() bool { return s != nil && s.seamless && s.status == SessionCredited }

// seen notes that the session's client has just arrived.
func (s *session) seen(now time.Time) { s.connectedAt, s.missingSince = &now, nil }

// MarkPresent clears a session's absence. The caller holds its wallet's lock.
func MarkPresent(tx *db.Tx, id ids.Session) {
	tx.Write(`UPDATE session SET missing_since = NULL WHERE id = ?`, id)
}

// MarkChecked notes that a session's player has answered a reality check. The caller holds its wallet's lock.
func MarkChecked(tx *db.Tx, id ids.Session, now time.Time) {
	tx.Write(`UPDATE session SET checked_at = ? WHERE id = ?`, now, id)
}
