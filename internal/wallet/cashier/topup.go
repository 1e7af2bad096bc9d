package cashier

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// A top-up is a further deposit of a session whose player is in. It is safe because a session has one unfinished
// deposit at most, and its wallet is not drained until that is finished: what the merchant gave always has a way back.

// The limits of a session. The page's is the lower, so that a player cannot use up their merchant's.
const (
	PageTopUpsPerMinute = 10
	TopUpsPerMinute     = 20
	maxTopUps           = 10_000
)

// The refusals of StartTopUp, beside those of its limits.
var (
	ErrNotPlaying = refusal.Conflict.Errorf("the player is in no game on this connection")
	ErrFrozen     = refusal.Forbidden.Errorf("player frozen")
)

// TopUpRef names the deposits that answer a request for a top-up: the one with this number, and those after it.
type TopUpRef struct {
	session ids.Session
	number  int
	// Seamless says that there are none, since the money is played where it is.
	Seamless bool
}

// StartTopUp has the merchant debited once more, by a call that it gets after this began. So any deposit that the
// player had made by then comes in. A page names its client, and a merchant none. During a hold it returns walletcall.ErrHeld.
func (c *Cashier) StartTopUp(ctx context.Context, player ids.Player, client ids.Client, starter TransferStarter) (ref TopUpRef, _ error) {
	var due *Transfer
	var refused error // As the step's own error, this would fail its whole group.
	err := c.withWallet(ctx, player, func(ctx context.Context, l locked) (err error) {
		due = nil
		if refused = l.refuseTopUp(client); refused != nil {
			return nil //nolint:nilerr // It is returned after the step.
		}
		if l.open.seamless {
			ref = TopUpRef{Seamless: true}
			l.tellOfBalance(ctx)
			return nil
		}
		due, err = l.askForTopUp(ctx, l.open, client)
		if errors.As(err, new(refusal.Error)) {
			refused, err = err, nil
		}
		ref = TopUpRef{session: l.open.ID, number: l.open.topUps}
		return err
	})
	if err != nil {
		return ref, fmt.Errorf("start a top-up for player %d: %w", player, err)
	}
	if due != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dispatchTimeout)
		defer cancel()
		if err := starter.AttemptNow(ctx, *due); err != nil {
			c.Log.Warn("top-up left to the sweeper", zap.String("transfer", string(due.ID)), zap.Error(err))
		}
	}
	return ref, refused
}

func (l locked) refuseTopUp(client ids.Client) error {
	switch s := l.open; {
	case l.account.frozen:
		return ErrFrozen
	case s == nil || s.status == SessionCashingOut || (client != "" && (s.client != client || s.status != SessionCredited)):
		return ErrNotPlaying
	case l.account.held:
		return walletcall.ErrHeld
	}
	return nil
}

// askForTopUp returns the transfer whose workflow needs a push, if there is one.
func (l locked) askForTopUp(ctx context.Context, s *session, client ids.Client) (*Transfer, error) {
	last, err := findTransfer(ctx, l.tx, depositID(s.SessionRef, s.topUps))
	if err != nil {
		return nil, err
	}
	// One that is still to be sent will do. One that has been sent may have read the balance too early.
	if last.Status != TransferNew && !s.debitAgain {
		if err := l.checkTopUpLimits(ctx, s, client); err != nil {
			return nil, err
		}
		if last.Finished() {
			return l.newTopUp(s, last), nil
		}
		s.debitAgain = true
		l.saveSession(s)
	}
	return l.hurry(last), nil
}

func (l locked) checkTopUpLimits(ctx context.Context, s *session, client ids.Client) error {
	if s.topUps >= maxTopUps {
		return refusal.Conflict.Errorf("a stay has at most %d top-ups: the player must leave, and come in again", maxTopUps)
	}
	limit := TopUpsPerMinute
	if client != "" {
		limit = PageTopUpsPerMinute
	}
	if s.topUps < limit {
		return nil
	}
	oldest, err := findTransfer(ctx, l.tx, depositID(s.SessionRef, s.topUps-limit+1))
	if err == nil && l.Now.Sub(oldest.CreatedAt) < time.Minute {
		return refusal.TooMany.Errorf("too many top-ups: the limit is %d a minute for one player", limit)
	}
	return err
}

// depositID is as transferID, for the deposit with the given number. That of a session's first is 0.
func depositID(s SessionRef, number int) ids.Transfer {
	if number == 0 {
		return transferID(s, Deposit)
	}
	return ids.Transfer(uuid.NewSHA1(s.UUID, fmt.Appendf(nil, "top-up %d", number)).String())
}

// newTopUp names the game and the launch that the session's first deposit did, which the merchant
// has accepted. So its body, like its id, is the same after a database restore.
func (l locked) newTopUp(s *session, last Transfer) *Transfer {
	s.topUps, s.toppingUp, s.debitAgain = s.topUps+1, true, false
	l.saveSession(s)
	return l.insertTransfer(Transfer{
		ID: depositID(s.SessionRef, s.topUps), Kind: Deposit, TopUp: s.topUps, Session: s.ID, Game: last.Game, LaunchReqID: last.LaunchReqID,
	})
}

// followUp makes the top-up that was asked for while a deposit, now finished, was with the merchant.
func (l locked) followUp(s *session, finished *Transfer) {
	if s.debitAgain && s.status == SessionCredited {
		finished.Next = l.newTopUp(s, *finished)
	}
}

// endTopUp is for one that has just been stored as finished. The sweeper drains a session that was waiting for it.
func (l locked) endTopUp(s *session, t *Transfer) {
	s.toppingUp = false
	l.saveSession(s)
	l.followUp(s, t)
}

// creditTopUp puts a top-up that is done in the wallet, even if its player has been frozen, or has left, since it was sent.
func (l locked) creditTopUp(ctx context.Context, s *session, t *Transfer) error {
	l.endTopUp(s, t)
	if t.Amount == 0 {
		return nil
	}
	if t.Amount > money.Max-l.Balance() {
		// The debit cannot be undone. As a payment it waits for room, which the cash-out makes at the latest.
		Owe(l.tx, l.Player, Grant{Key: "top-up:" + string(t.ID), Subject: ledger.DelayedTopUp, Amount: t.Amount})
		return nil
	}
	before := l.Balance()
	if err := l.postDeposit(ctx, t); err != nil || s.status != SessionCredited {
		return err
	}
	news := protocol.ToppedUp{Amount: t.Amount, Repaid: before + t.Amount - l.Balance()}
	channel := protocol.UserChannel(s.game, s.Player)
	l.tx.AfterCommit(func() { go l.cashier.announce(context.WithoutCancel(ctx), channel, news) })
	return nil
}

// announce is a courtesy: the reply to any command has the balance.
func (c *Cashier) announce(ctx context.Context, channel string, news protocol.Payload) {
	if err := c.Hub.Publish(ctx, channel, news); err != nil {
		c.Log.Warn("money not announced", zap.String("channel", channel), zap.Error(err))
	}
}

// dropUnwanted fails a top-up that was never sent, if its player can no longer play with it.
func (l locked) dropUnwanted(s *session, t *Transfer) (dropped bool) {
	switch {
	case t.Status != TransferNew || l.account.held:
		return false
	case s.status != SessionCredited:
		t.LastError = "not sent: the player had left"
	case l.account.frozen:
		t.LastError = "not sent: the player was frozen"
	default:
		return false
	}
	l.failDeposit(s, t, ReasonAbandoned)
	return true
}

// awaitsTopUp reports whether a closed session must wait for the merchant's word on a top-up before it is drained.
func (l locked) awaitsTopUp(ctx context.Context, s *session) (bool, error) {
	if !s.toppingUp {
		return false, nil
	}
	t, err := findTransfer(ctx, l.tx, depositID(s.SessionRef, s.topUps))
	return err != nil || !l.dropUnwanted(s, &t), err
}

// TopUpStatus is how a request for a top-up stands.
type TopUpStatus string

// The statuses.
const (
	TopUpPending TopUpStatus = "pending" // It goes on without anybody's asking again.
	TopUpDone    TopUpStatus = "done"    // Perhaps with nothing.
	TopUpFailed  TopUpStatus = "failed"
)

// TopUpResult is what has come of a request for a top-up.
type TopUpResult struct {
	Status TopUpStatus  `json:"status"`
	Amount money.Amount `json:"amount"`
	// Balance is what a seamless wallet has for the player, in place of an Amount.
	Balance *money.Amount `json:"balance,omitzero"`
}

// AwaitTopUp returns once a request's deposits are finished, or else after the given time.
func (c *Cashier) AwaitTopUp(ctx context.Context, ref TopUpRef, patience time.Duration) (TopUpResult, error) {
	for began := time.Now(); ; {
		deposits, err := db.All(ctx, c.DB, transferFields,
			selectTransfer+`FORCE INDEX (transfer_one_of_a_kind) WHERE session_id = ? AND kind = ? AND top_up >= ?`, ref.session, Deposit, ref.number)
		if err != nil {
			return TopUpResult{}, fmt.Errorf("read the top-ups of session %d: %w", ref.session, err)
		}
		result, waited := sumUp(deposits), time.Since(began)
		if result.Status != TopUpPending || waited >= patience {
			return result, nil
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(4*shortestPause + waited/4):
		}
	}
}

func sumUp(deposits []Transfer) TopUpResult {
	result := TopUpResult{Status: TopUpFailed}
	for _, t := range deposits {
		if t.Status == TransferDone {
			result = TopUpResult{Status: TopUpDone, Amount: min(result.Amount+t.Amount, money.Max)}
		}
	}
	if slices.ContainsFunc(deposits, func(t Transfer) bool { return !t.Finished() }) {
		result.Status = TopUpPending
	}
	return result
}
