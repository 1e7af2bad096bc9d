package cashier

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// kickDelay lets the warning reach a client before its connection closes.
const kickDelay = 200 * time.Millisecond

// Arrival is a connection whose token has been checked.
type Arrival struct {
	Player      ids.Player
	Merchant    ids.Merchant
	Game        ids.Game
	Client      ids.Client
	TokenID     string
	TokenEpoch  int
	LaunchReqID string
	HasCashier  bool // Its launch lets it top up.
	Press       protocol.Press
	Break       time.Duration // How long an absence ends a spell of play in the merchant's market.
}

// Verdict is what becomes of an Arrival.
type Verdict int

// The verdicts.
const (
	Retry     Verdict = iota // The player's money is in transit.
	Admitted                 // The connection holds a credited session.
	NoBalance                // There is nothing to play with.
	Denied                   // The merchant refused.
	Overtaken                // There has been a later press, or the session was claimed or closed while this connection waited.
	SentAway                 // The merchant, or our staff, kicked the player after this connection's press.
)

// TransferStarter gets transfers carried out. Nothing depends on it but time: the
// sweeper finds whatever it drops.
type TransferStarter interface {
	// AttemptNow has a transfer attempted as soon as it is due.
	AttemptNow(ctx context.Context, t Transfer) error
}

// Connect decides on a connection, pulling the player's balance if it is not
// here yet. It waits for that until ctx's deadline. An error comes with Retry.
func (c *Cashier) Connect(ctx context.Context, a Arrival, starter TransferStarter) (Verdict, error) {
	claimed, err := c.claim(ctx, a)
	if err != nil {
		return Retry, fmt.Errorf("claim a session for player %d: %w", a.Player, err)
	}
	if claimed.due != nil {
		if err := starter.AttemptNow(ctx, *claimed.due); err != nil {
			return Retry, err
		}
	}
	switch claimed.before.status {
	case SessionCredited:
		c.evict(ctx, claimed.before, protocol.TakenOver)
		return Admitted, nil
	case SessionPending:
		// MySQL decides admission, not a workflow's result.
		if ended, err := c.awaitDeposit(ctx, claimed.before.SessionRef, a.Client); !ended {
			return Retry, err
		}
		return c.admit(ctx, claimed.before.SessionRef, a)
	default:
		return claimed.refusal, nil
	}
}

func (c *Cashier) admit(ctx context.Context, ref SessionRef, a Arrival) (verdict Verdict, err error) {
	err = c.withWallet(ctx, ref.Player, func(ctx context.Context, l locked) error {
		s, err := l.session(ctx, ref)
		if err != nil {
			return err
		}
		if verdict = s.verdict(a.Client); verdict != Admitted {
			return nil
		}
		if err := l.enterSpell(ctx, s.ID, a.Break); err != nil {
			return err
		}
		s.seen(l.Now)
		l.saveSession(s)
		return nil
	})
	if err != nil {
		return Retry, fmt.Errorf("admit player %d: %w", ref.Player, err)
	}
	return verdict, nil
}

func (s *session) verdict(client ids.Client) Verdict {
	switch {
	case s.reason == ReasonNoBalance:
		return NoBalance
	case s.reason == ReasonRejected:
		return Denied
	case s.client != client || s.reason == ReasonKicked:
		return Overtaken
	case s.status == SessionCredited:
		return Admitted
	}
	return Retry
}

// evict sends away the client that a session had. That is a courtesy: the client
// can no longer play, and FindAbsent closes it if this fails.
func (c *Cashier) evict(ctx context.Context, s session, reason string) {
	warning := protocol.Kick{Client: s.client, Reason: reason}
	warnErr := c.Hub.Publish(ctx, protocol.UserChannel(s.game, s.Player), warning)
	time.AfterFunc(kickDelay, func() {
		eviction := centrifugo.Eviction{Player: s.Player, Client: s.client, Why: protocol.Kicked}
		if err := errors.Join(warnErr, c.Hub.Disconnect(context.WithoutCancel(ctx), eviction)); err != nil {
			c.Log.Warn("kick failed", zap.Stringer("uid", s.Player), zap.Error(err))
		}
	})
}
