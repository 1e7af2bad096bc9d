package cashier

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Leave ends a session without the grace period, because its player has asked to go. It names their
// connection, so a request that comes late or from a device that was taken over ends nobody's play.
// It reports whether that connection's money is on its way back. An open round stays open.
func (c *Cashier) Leave(ctx context.Context, player ids.Player, client ids.Client, d CashoutStarter) (left bool, err error) {
	var closed *session
	err = c.withWallet(ctx, player, func(_ context.Context, l locked) error {
		s := l.open
		closed, left = nil, s != nil && s.client == client && s.status != SessionPending
		if left && s.status == SessionCredited {
			s.status, s.reason, closed = SessionCashingOut, ReasonLeft, s
			l.saveSession(s)
		}
		return nil
	})
	if err != nil {
		return false, fmt.Errorf("let player %d leave: %w", player, err)
	}
	if closed != nil {
		c.StartCashout(ctx, d, closed.SessionRef)
	}
	return left, nil
}

// IsPlaying reports whether a connection has the player's session, and has not left.
func (c *Cashier) IsPlaying(ctx context.Context, player ids.Player, client ids.Client) (bool, error) {
	playing, err := db.One(ctx, c.DB, db.Value[bool],
		`SELECT COUNT(*) FROM session FORCE INDEX (session_one_open) WHERE open_uid = ? AND client = ? AND status = ?`, player, client, SessionCredited)
	if err != nil {
		return false, fmt.Errorf("read the session of player %d: %w", player, err)
	}
	return playing, nil
}
