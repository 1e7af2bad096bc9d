package cashier

import (
	"context"
	"fmt"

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
