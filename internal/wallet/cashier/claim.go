package cashier

import (
	"context"
	"errors"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// timeToReturn keeps a deposit alive between two tries of its player.
const timeToReturn = 3 * time.Second

// claimed is what an arrival found.
type claimed struct {
	before session   // As it was found, or made. Zero if the arrival was turned away.
	due    *Transfer // What stands between the player and the game, if its workflow needs a push.
	opened bool      // It made a seamless session, which has no earlier client.
	ask    *Customer // Set, and nothing claimed, if a seamless wallet must first give their balance.
	// refusal is for an arrival whose press is not the latest. Otherwise it is Retry.
	refusal Verdict
}

// claim makes the arrival the client of the player's session, opening one if need be.
func (c *Cashier) claim(ctx context.Context, a Arrival) (result claimed, err error) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return result, errors.New("a connect needs a deadline")
	}
	merchantDown := c.Breaker.State(ctx, a.Merchant).Blocks()
	err = c.withWallet(ctx, a.Player, func(ctx context.Context, l locked) error {
		result = claimed{}
		timeLeft := time.Until(deadline)
		if timeLeft <= 0 {
			return nil // This client has been told to retry, and must not displace its own successor.
		}
		// The lobby has checked the token, but a revocation and a kick may both have returned since.
		if l.account.held || l.account.awaited != "" || l.account.tokenEpoch != a.TokenEpoch {
			return nil
		}
		last, err := l.lastConnect(ctx)
		if err != nil || last.supersedes(a.Press, l.Now) {
			result.refusal = last.refusal()
			return err
		}
		l.notePress(last, a.Press)
		if merchantDown && (l.open == nil || l.open.status != SessionCredited) {
			return nil // Only a player whose money is here can do without the merchant.
		}
		if a.balance == nil && (l.open.isSeamless() || (l.open == nil && a.Seamless)) {
			result.ask = &Customer{a.Player, a.Merchant, l.account.merchantUID, l.account.currency, a.Game, a.LaunchReqID}
			return nil
		}
		result, err = l.claim(ctx, l.open, a, l.Now.Add(timeLeft+timeToReturn))
		return err
	})
	return result, err
}

func (l locked) claim(ctx context.Context, s *session, a Arrival, waitUntil time.Time) (result claimed, err error) {
	switch {
	case s == nil && a.Seamless:
		s, err = l.openSeamless(ctx, a)
		result.opened = true
	case s == nil:
		s, result.due, err = l.openWithDeposit(ctx, a)
	case s.status == SessionCredited:
		err = l.enterSpell(ctx, s.ID, a.Break)
	case s.status == SessionPending:
		result.due, err = l.makeDue(ctx, s, transferID(s.SessionRef, Deposit))
	case s.toppingUp: // The cash-out waits for it.
		result.due, err = l.makeDue(ctx, s, depositID(s.SessionRef, s.topUps))
	case s.status == SessionCashingOut:
		result.due, err = l.makeDue(ctx, s, transferID(s.SessionRef, Cashout))
	}
	if err != nil {
		return claimed{}, err
	}
	result.before = *s
	switch s.status {
	case SessionPending:
		s.waitUntil = &waitUntil
	case SessionCredited:
		s.seen(l.Now)
	default:
		return result, nil
	}
	s.game, s.client, s.tokenID, s.hasCashier = a.Game, a.Client, a.TokenID, a.HasCashier
	if l.saveSession(s); s.seamless {
		showBalance(l.tx, s.ID, a.Client, *a.balance)
	}
	return result, nil
}

func (l locked) openSeamless(ctx context.Context, a Arrival) (*session, error) {
	s, err := l.newPendingSession(ctx, a.Game, true)
	if err != nil {
		return nil, err
	}
	l.letIn(s)
	return s, l.enterSpell(ctx, s.ID, a.Break)
}

func (l locked) openWithDeposit(ctx context.Context, a Arrival) (*session, *Transfer, error) {
	s, err := l.newPendingSession(ctx, a.Game, false)
	if err != nil {
		return nil, nil, err
	}
	return s, l.newTransfer(s, Deposit, 0, a.LaunchReqID), nil
}

// makeDue is hurry for a session's transfer, which may be finished, or not made yet.
func (l locked) makeDue(ctx context.Context, s *session, id ids.Transfer) (*Transfer, error) {
	t, err := findTransfer(ctx, l.tx, id)
	if db.IsMissing(err) && s.reason == ReasonPayout {
		return l.drainBalance(ctx, s) // A player who is here does not wait behind those who are not.
	}
	if db.IsMissing(err) {
		return nil, nil // The wallet has not been drained yet.
	}
	if err != nil || t.Finished() {
		return nil, err
	}
	return l.hurry(t), nil
}

// hurry makes an unfinished transfer due, since its player is waiting. It
// returns nil if the workflow knows that already, so a flood of connects is one push.
func (l locked) hurry(t Transfer) *Transfer {
	if soonest := t.soonestTry(l.Now); t.NextTryAt.After(soonest) {
		t.NextTryAt = &soonest
		l.saveTransfer(&t)
		return &t
	}
	if t.IsNewDeposit() || l.Now.Sub(*t.NextTryAt) > attemptOverdue {
		return &t // The last push may have been lost.
	}
	return nil
}
