package cashier

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// sessionsSearched bounds the search for a last session, which may lie behind any number of failed deposits.
const sessionsSearched = 50

// lastConnect is what a connect must know of the player's earlier ones. It outlasts
// their sessions, since a device may return after its own and its successor's have ended.
type lastConnect struct {
	pressID   string
	pressedAt time.Time
	sentAway  bool        // The latest press was not the player's, but a kick.
	session   ids.Session // The last to which a connection was admitted, or zero.
}

func (l locked) lastConnect(ctx context.Context) (lastConnect, error) {
	last, err := db.One(ctx, l.tx,
		func(c *lastConnect) []any { return []any{&c.pressID, &c.pressedAt, &c.sentAway, &c.session} },
		`SELECT press_id, pressed_at, sent_away, session_id FROM last_connect WHERE uid = ?`, l.Player)
	if db.IsMissing(err) {
		last.session, err = l.lastCreditedSession(ctx)
	}
	if err != nil {
		return last, fmt.Errorf("read the last connect: %w", err)
	}
	return last, nil
}

// lastCreditedSession stands in for the last admission of a player whose sessions are older than the last_connect table.
func (l locked) lastCreditedSession(ctx context.Context) (ids.Session, error) {
	recent, err := db.All(ctx, l.tx, sessionFields,
		selectSession+`FORCE INDEX (session_player) WHERE uid = ? ORDER BY id DESC LIMIT ?`, l.Player, sessionsSearched)
	if i := slices.IndexFunc(recent, func(s session) bool { return s.connectedAt != nil }); i >= 0 {
		return recent[i].ID, err
	}
	return 0, err
}

func (l locked) saveLastConnect(c lastConnect) {
	l.tx.Upsert(`last_connect (uid, press_id, pressed_at, sent_away, session_id)`,
		`press_id = new.press_id, pressed_at = new.pressed_at, sent_away = new.sent_away, session_id = new.session_id`,
		l.Player, c.pressID, c.pressedAt, c.sentAway, c.session)
}

// supersedes reports whether there has been a press since the one behind a connect.
func (c lastConnect) supersedes(p protocol.Press, now time.Time) bool {
	switch {
	case c.is(p):
		return false
	case p.Auto:
		return true // It was the latest when it was admitted, so any other is later, whatever the clocks say.
	}
	return p.Age() > 0 && c.pressedAt.After(now.Add(-p.Age()))
}

// refusal tells a connect that is superseded what its device would have been told, had it been online.
func (c lastConnect) refusal() Verdict {
	if c.sentAway {
		return SentAway
	}
	return Overtaken
}

func (c lastConnect) is(p protocol.Press) bool { return p.ID != "" && p.ID == c.pressID }

// notePress makes a press the latest, even if it must wait: an older device must not slip in meanwhile.
func (l locked) notePress(last lastConnect, p protocol.Press) {
	if !last.is(p) {
		l.saveLastConnect(lastConnect{pressID: p.ID, pressedAt: l.Now.Add(-p.Age()), session: last.session})
	}
}

// noteKick keeps out a device that was offline at a kick, even if its session had ended by then.
func (l locked) noteKick(ctx context.Context) error {
	last, err := l.lastConnect(ctx)
	if err == nil {
		l.saveLastConnect(lastConnect{pressedAt: l.Now, sentAway: true, session: last.session})
	}
	return err
}
