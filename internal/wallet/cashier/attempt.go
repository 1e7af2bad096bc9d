package cashier

import (
	"context"
	"errors"
	"fmt"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Attempt tries once to finish a transfer that is due, and returns it as it then
// stands. A merchant who fails is no error: the transfer says when to try next.
func (c *Cashier) Attempt(ctx context.Context, t Transfer) (Transfer, error) {
	return c.attempt(ctx, t, false)
}

// Force is Attempt at an operator's word: before the transfer is due, and past an open breaker.
func (c *Cashier) Force(ctx context.Context, t Transfer) (Transfer, error) {
	return c.attempt(ctx, t, true)
}

func (c *Cashier) attempt(ctx context.Context, t Transfer, forced bool) (Transfer, error) {
	// MySQL has the schedule, so waking a workflow twice costs the merchant nothing.
	due, err := db.One(ctx, c.DB, func(due *bool) []any { return []any{due, &t.WalletURL, &t.NextTryAt} },
		`SELECT (next_try_at <= NOW(6)) IS TRUE, wallet_url, next_try_at FROM transfer WHERE id = ?`, t.ID)
	if err != nil {
		return t, fmt.Errorf("read transfer %s: %w", t.ID, err)
	}
	if !due && !forced {
		return findTransfer(ctx, c.DB, t.ID)
	}
	if t.Kind == Bet {
		return c.giveUp(ctx, t)
	}
	call := &transferCall{cashier: c, transfer: t}
	target := walletcall.Target{Merchant: t.Merchant, ID: string(t.ID), SentTo: t.WalletURL, Forced: forced}
	if t.Round != 0 {
		target.ID = breaker.AsPlayer(t.Player)
	}
	ctx, span := t.Trace.Start(ctx, "attempt "+string(t.Kind), trace.WithAttributes(
		tracing.ReqID(string(t.ID)), tracing.Merchant(t.Merchant), tracing.Player(t.Player), tracing.Game(t.Game), attribute.Int("slotd.attempt", t.Attempts+1)))
	err = c.Calls.Attempt(ctx, target, call)
	tracing.End(span, call.outcome(), err != nil)
	return call.transfer, err
}

// transferCall is one attempt at a transfer, as a walletcall.Call.
type transferCall struct {
	cashier    *Cashier
	transfer   Transfer // As of the last step.
	sentBefore bool
}

// outcome is the status that the attempt has left, unless it made no call.
func (a *transferCall) outcome() string {
	if a.transfer.HeldBack != "" {
		return "held_back"
	}
	return string(a.transfer.Status)
}

func (a *transferCall) Commit(ctx context.Context, present merchant.Wallet, obstacle error) (sentTo string, err error) {
	a.transfer, a.sentBefore, err = a.cashier.markSent(ctx, a.transfer, present, obstacle)
	if err != nil || a.transfer.Finished() || a.transfer.HeldBack != "" {
		return "", err
	}
	return a.transfer.WalletURL, nil
}

// Send first asks whether an earlier sending settled the transfer. A query that fails, or finds nothing,
// settles nothing. A probe skips the query: sending is as safe as asking, and can do more. So does a round's call, which is simply repeated.
func (a *transferCall) Send(ctx context.Context, client *merchant.Client, to merchant.Wallet, probe bool) (r walletcall.Reply) {
	if a.sentBefore && !probe && a.transfer.Round == 0 {
		answer, err := client.Call(ctx, to, a.transfer.request().Query())
		if err == nil && settles(a.transfer, answer) {
			return walletcall.Reply{Answer: answer}
		}
		if errors.As(err, new(merchant.MismatchError)) {
			r.Mismatch = err
		}
	}
	r.Answer, r.Doubt = client.Call(ctx, to, a.transfer.request())
	return r
}

func (a *transferCall) Record(ctx context.Context, reply walletcall.Reply) (err error) {
	a.transfer, err = a.cashier.record(ctx, a.transfer, reply)
	return err
}

// markSent commits that the merchant may hear of the transfer from now on, and at which address. Or it
// holds the transfer back, or fails a deposit that was never sent and that nobody waits for.
func (c *Cashier) markSent(ctx context.Context, t Transfer, to merchant.Wallet, obstacle error) (_ Transfer, sentBefore bool, _ error) {
	now, err := c.withTransfer(ctx, t, func(_ context.Context, l locked, t *Transfer) error {
		if t.Finished() {
			return nil
		}
		sentBefore = t.Status != TransferNew
		if l.account.erased {
			l.holdForErased(t)
			return nil
		}
		if l.account.held {
			l.holdForReconciling(t, to)
			return nil
		}
		if abandoned, err := l.failIfAbandoned(t); err != nil || abandoned {
			return err
		}
		if obstacle != nil {
			l.holdBack(t, obstacle.Error())
		} else if t.WalletURL == "" {
			t.send(to)
			l.saveTransfer(t)
		}
		return nil
	})
	if err != nil {
		return t, false, fmt.Errorf("mark transfer %s sent: %w", t.ID, err)
	}
	return now, sentBefore, nil
}

func (l locked) failIfAbandoned(t *Transfer) (bool, error) {
	if t.Kind != Deposit || t.Status != TransferNew {
		return false, nil
	}
	s, err := l.sessionOf(t)
	if err == nil && t.TopUp > 0 {
		return l.dropUnwanted(s, t), nil
	}
	if err != nil || (s.waitUntil != nil && s.waitUntil.After(l.Now)) {
		return false, err
	}
	l.failDeposit(s, t, ReasonAbandoned)
	return true, nil
}

// holdBack does not park a first deposit that was never sent, which must end soon after its player stops waiting.
func (l locked) holdBack(t *Transfer, cause string) {
	if t.HeldBack = cause; !t.IsNewDeposit() || t.TopUp > 0 {
		l.park(t)
		return
	}
	t.NextTryAt = new(l.Now.Add(walletcall.WaitAfter(1)))
	l.saveTransfer(t)
}

// holdForReconciling also stops trusting "new": the merchant may have heard of
// the transfer after the backup was taken, so it must not be failed without a call.
func (l locked) holdForReconciling(t *Transfer, to merchant.Wallet) {
	t.send(to)
	l.holdBack(t, walletcall.ErrHeld.Error())
}

// settles reports whether an answer is final. A rejected credit is still owed.
func settles(t Transfer, answer merchant.Answer) bool {
	return answer.Status == merchant.Done || (answer.Status == merchant.Rejected && t.Kind == Deposit)
}

// record commits the reply to an attempt at the transfer, as it was asked.
func (c *Cashier) record(ctx context.Context, asked Transfer, r walletcall.Reply) (Transfer, error) {
	now, err := c.withTransfer(ctx, asked, func(ctx context.Context, l locked, t *Transfer) error {
		if t.WalletURL != asked.WalletURL { // Staff have moved it since.
			if r.Status != merchant.Done {
				return nil // The old address cannot say no for the new.
			}
			if err := l.noteBookedElsewhere(asked, r.Answer); err != nil {
				return err
			}
		}
		settled := r.Doubt == nil && settles(*t, r.Answer)
		if t.Finished() { // An operator or another attempt was quicker.
			if settled {
				return l.compare(ctx, t, r.Answer)
			}
			return nil
		}
		t.Attempts, t.TriedAt = t.Attempts+1, &l.Now
		l.tx.AfterCommit(func() { c.report(*t) })
		switch {
		case settled:
			return l.finish(ctx, t, r.Answer)
		case r.Doubt != nil:
			if l.postpone(t, TransferSent, r.Cause()); r.MerchantDown {
				l.park(t)
			}
		default:
			l.postpone(t, TransferRejected, r.Cause())
		}
		return nil
	})
	if err != nil {
		return asked, fmt.Errorf("record an attempt at transfer %s: %w", asked.ID, err)
	}
	return now, nil
}

func (l locked) postpone(t *Transfer, status TransferStatus, cause string) {
	t.Status, t.LastError, t.NextTryAt = status, cause, new(t.nextTry(l.Now))
	if t.Kind == Win && t.Attempts == 1 {
		t.NextTryAt = forSweeper(l.Now) // That attempt had no workflow to hand it on.
	}
	l.saveTransfer(t)
}

func (c *Cashier) report(t Transfer) {
	metrics.TransferAttempts.WithLabelValues(fmt.Sprint(t.Merchant), string(t.Kind), string(t.Status)).Inc()
	if !t.Finished() {
		c.Log.Warn("transfer not finished", zap.String("transfer", string(t.ID)), zap.Int64("merchant", int64(t.Merchant)),
			zap.Int("attempts", t.Attempts), zap.String("cause", t.LastError))
	}
}
