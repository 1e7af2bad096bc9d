package cashier

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/breaker"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/metrics"
	"github.com/slotd/slotd/internal/wire"
)

const maxNoteLength = 255

// Attempt tries once to finish a transfer that is due, and returns it as it then
// stands. A merchant who fails is no error: the transfer says when to try next.
func (c *Cashier) Attempt(ctx context.Context, t Transfer) (Transfer, error) {
	// MySQL has the schedule, so waking a workflow twice costs the merchant nothing.
	due, err := db.One(ctx, c.DB, db.Value[bool], `SELECT (next_try_at <= NOW(6)) IS TRUE FROM transfer WHERE id = ?`, t.ID)
	if err != nil {
		return t, fmt.Errorf("read transfer %s: %w", t.ID, err)
	}
	if !due {
		return findTransfer(ctx, c.DB, t.ID)
	}
	return c.attempt(ctx, t, false)
}

// Force is Attempt at an operator's word: before the transfer is due, and past an open breaker.
func (c *Cashier) Force(ctx context.Context, t Transfer) (Transfer, error) {
	return c.attempt(ctx, t, true)
}

func (c *Cashier) attempt(ctx context.Context, t Transfer, forced bool) (Transfer, error) {
	owner, err := c.Catalog.Merchant(ctx, t.Merchant)
	if err != nil {
		return t, err
	}
	pass, refusal := c.Breaker.Enter(ctx, t.Merchant, t.ID, forced)
	result := breaker.Unused
	if pass != nil {
		defer func() { pass.Leave(ctx, result) }()
	}
	t, sentBefore, err := c.markSent(ctx, t, refusal)
	if err != nil || t.Finished() || t.HeldBack != "" {
		return t, err
	}
	// A probe is a single call. Sending is as safe as asking, and can do more.
	answer, doubt := c.ask(ctx, owner.Wallet, t, sentBefore && (forced || !pass.Probe))
	result = resultOf(doubt)
	return c.record(context.WithoutCancel(ctx), t, answer, doubt)
}

func resultOf(doubt error) breaker.Result {
	if doubt != nil {
		return breaker.Unknown
	}
	return breaker.Answered
}

// markSent commits that the merchant may hear of the transfer from now on. Or it
// holds the transfer back, or fails a deposit that was never sent and that nobody waits for.
func (c *Cashier) markSent(ctx context.Context, t Transfer, refusal *breaker.Refusal) (_ Transfer, sentBefore bool, _ error) {
	now, err := c.withTransfer(ctx, t, func(ctx context.Context, l locked, t *Transfer) error {
		if t.Finished() {
			return nil
		}
		sentBefore = t.Status != TransferNew
		if held, err := TransfersHeld(ctx, l.tx); err != nil || held {
			l.holdForReconciling(t)
			return err
		}
		if abandoned, err := l.failIfAbandoned(ctx, t); err != nil || abandoned {
			return err
		}
		if refusal != nil {
			l.holdBack(t, refusal.Cause, refusal.Wait)
		} else if !sentBefore {
			t.Status = TransferSent
			l.saveTransfer(t)
		}
		return nil
	})
	if err != nil {
		return t, false, fmt.Errorf("mark transfer %s sent: %w", t.ID, err)
	}
	return now, sentBefore, nil
}

func (l locked) failIfAbandoned(ctx context.Context, t *Transfer) (bool, error) {
	if t.Kind != Deposit || t.Status != TransferNew {
		return false, nil
	}
	s, err := l.sessionOf(ctx, t)
	if err != nil || (s.waitUntil != nil && s.waitUntil.After(l.Now)) {
		return false, err
	}
	l.failDeposit(s, t, ReasonAbandoned)
	return true, nil
}

func (l locked) holdBack(t *Transfer, cause string, atLeast time.Duration) {
	t.HeldBack = cause
	t.NextTryAt = new(t.nextTry(l.Now, atLeast))
	l.saveTransfer(t)
}

// ask sends the transfer, unless a query shows that an earlier sending settled
// it. A query that fails, or finds nothing, settles nothing.
func (c *Cashier) ask(ctx context.Context, wallet merchant.Wallet, t Transfer, queryFirst bool) (merchant.Answer, error) {
	if queryFirst {
		answer, err := c.Merchants.Call(ctx, wallet, t.request().Query())
		if err == nil && settles(t, answer) {
			return answer, nil
		}
	}
	return c.Merchants.Call(ctx, wallet, t.request())
}

// settles reports whether an answer is final. A rejected credit is still owed.
func settles(t Transfer, answer merchant.Answer) bool {
	return answer.Status == merchant.Done || (answer.Status == merchant.Rejected && t.Kind == Deposit)
}

// record commits what an attempt learned: the merchant's answer, or else the doubt.
func (c *Cashier) record(ctx context.Context, t Transfer, answer merchant.Answer, doubt error) (Transfer, error) {
	now, err := c.withTransfer(ctx, t, func(ctx context.Context, l locked, t *Transfer) error {
		if t.Finished() { // An operator or another attempt was quicker.
			if doubt == nil && settles(*t, answer) {
				return c.compare(ctx, l, t, answer)
			}
			return nil
		}
		t.Attempts, t.TriedAt = t.Attempts+1, &l.Now
		l.tx.AfterCommit(func() { c.report(*t) })
		switch {
		case doubt != nil:
			l.postpone(t, TransferSent, doubt.Error())
		case settles(*t, answer):
			return l.finish(ctx, t, answer)
		default:
			l.postpone(t, TransferRejected, "rejected: "+answer.Reason)
		}
		return nil
	})
	if err != nil {
		return t, fmt.Errorf("record an attempt at transfer %s: %w", t.ID, err)
	}
	return now, nil
}

func (l locked) postpone(t *Transfer, status TransferStatus, cause string) {
	t.Status, t.LastError, t.NextTryAt = status, wire.Clip(cause, maxNoteLength), new(t.nextTry(l.Now, 0))
	l.saveTransfer(t)
}

func (c *Cashier) report(t Transfer) {
	metrics.TransferAttempts.WithLabelValues(fmt.Sprint(t.Merchant), string(t.Kind), string(t.Status)).Inc()
	if !t.Finished() {
		c.Log.Warn("transfer not finished", zap.String("transfer", string(t.ID)), zap.Int64("merchant", int64(t.Merchant)),
			zap.Int("attempts", t.Attempts), zap.String("cause", t.LastError))
	}
}
