package cashier

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// dispatchTimeout is how long a request waits for Temporal before leaving the work to the sweeper.
const dispatchTimeout = 2 * time.Second

// CashoutStarter starts cash-outs. Nothing depends on it but time: the sweeper finds whatever it drops.
type CashoutStarter interface {
	CashOut(ctx context.Context, session SessionRef) error
}

// StartCashout starts the cash-out of a session that is closed, if it can do so quickly.
func (c *Cashier) StartCashout(ctx context.Context, d CashoutStarter, session SessionRef) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dispatchTimeout)
	defer cancel()
	if err := d.CashOut(ctx, session); err != nil {
		c.Log.Warn("cash-out left to the sweeper", zap.Int64("session", int64(session.ID)), zap.Error(err))
	}
}

// Kick ends a player's session without the grace period, and sends their money back. It
// reports whether they had one. An open round stays open, and their tokens stay valid.
func (c *Cashier) Kick(ctx context.Context, by auditlog.Author, player ids.Player, d CashoutStarter) (kicked bool, err error) {
	var before *session
	err = c.withWallet(ctx, player, func(ctx context.Context, l locked) error {
		if err := l.noteKick(ctx); err != nil {
			return err
		}
		before = l.open
		if kicked = before != nil && before.status != SessionCashingOut; !kicked {
			return nil
		}
		after := before.kicked()
		l.saveSession(&after)
		return auditlog.Append(l.tx, by, auditlog.Kicked, catalog.PlayerTarget(player), before.logged(), after.logged())
	})
	if err != nil {
		return false, fmt.Errorf("kick player %d: %w", player, err)
	}
	if kicked && before.status == SessionCredited {
		c.evict(ctx, *before, protocol.SentAway)
		time.Sleep(kickDelay) // The cash-out disconnects too, and must not overtake the warning.
		c.StartCashout(ctx, d, before.SessionRef)
	}
	return kicked, nil
}

// kicked cannot close a session whose deposit may still land. Without a client
// it admits nobody, so the money goes back as that of any player who has left.
func (s *session) kicked() session {
	after := *s
	if s.status == SessionPending {
		after.client, after.waitUntil, after.debitAgain = "", nil, false
	} else {
		after.status, after.reason = SessionCashingOut, ReasonKicked
	}
	return after
}

type loggedSession struct {
	ID     ids.Session   `json:"sessionId"`
	Status SessionStatus `json:"status"`
	Client ids.Client    `json:"client"`
}

func (s *session) logged() loggedSession { return loggedSession{s.ID, s.status, s.client} }
