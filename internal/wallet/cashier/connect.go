package cashier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/merchant"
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
	// Seamless says that a new session would be.
	Seamless bool

	balance *money.Amount // What a seamless wallet has just said.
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
	// AdmittedSeamless is Admitted, to a seamless session.
	AdmittedSeamless
	Blocked // A seamless wallet refused to give the player's balance.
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
	// A name lets a press be known again, should the connect have to start over.
	a.Press.ID = cmp.Or(a.Press.ID, string(a.Client))
	claimed, err := c.claim(ctx, a)
	if err != nil {
		return Retry, fmt.Errorf("claim a session for player %d: %w", a.Player, err)
	}
	if claimed.ask != nil {
		return c.connectWithBalance(ctx, a, *claimed.ask, starter)
	}
	if claimed.due != nil {
		if err := starter.AttemptNow(ctx, *claimed.due); err != nil {
			return Retry, err
		}
	}
	switch claimed.before.status {
	case SessionCredited:
		if !claimed.opened {
			c.evict(ctx, claimed.before, protocol.TakenOver)
		}
		if claimed.before.seamless {
			return AdmittedSeamless, nil
		}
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

// connectWithBalance asks a seamless wallet about the player, and then starts the connect over.
func (c *Cashier) connectWithBalance(ctx context.Context, a Arrival, who Customer, starter TransferStarter) (Verdict, error) {
	answer, err := c.AskBalance(ctx, who)
	if err != nil {
		return Retry, err
	}
	if answer.Status == merchant.Rejected {
		return Blocked, nil
	}
	// Its press was the latest before the call, so any other press, or a kick, is later.
	a.balance, a.Press.Auto = answer.Balance, true
	return c.Connect(ctx, a, starter)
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
