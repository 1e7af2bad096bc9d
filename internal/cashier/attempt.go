package cashier

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/wire"
)

const maxNoteLength = 255

// Attempt tries once to finish a transfer, and returns it as it then stands.
// A merchant who fails is no error: the transfer says when to try next.
func (c *Cashier) Attempt(ctx context.Context, t Transfer) (Transfer, error) {
	owner, err := c.Catalog.Merchant(ctx, t.Merchant)
	if err != nil {
		return t, err
	}
	t, sentBefore, err := c.markSent(ctx, t)
	if err != nil || t.Finished() {
		return t, err
	}
	answer, doubt := c.ask(ctx, owner.Wallet, t, sentBefore)
	return c.record(context.WithoutCancel(ctx), t, answer, doubt)
}

// markSent commits that the merchant may hear of the transfer from now on. A
// deposit that was never sent and that nobody waits for fails instead.
func (c *Cashier) markSent(ctx context.Context, t Transfer) (_ Transfer, sentBefore bool, _ error) {
	now, err := c.withTransfer(ctx, t, func(ctx context.Context, l locked, t *Transfer) error {
		if sentBefore = t.Status != TransferNew; sentBefore {
			return nil
		}
		if t.Kind == Deposit {
			s, err := l.sessionOf(ctx, t)
			if err != nil {
				return err
			}
			if s.waitUntil == nil || s.waitUntil.Before(l.Now) {
				l.failDeposit(s, t, ReasonAbandoned)
				return nil
			}
		}
		t.Status = TransferSent
		l.saveTransfer(t)
		return nil
	})
	if err != nil {
		return t, false, fmt.Errorf("mark transfer %s sent: %w", t.ID, err)
	}
	return now, sentBefore, nil
}

// ask sends the transfer, unless a query shows that an earlier sending settled
// it. A query that fails, or finds nothing, settles nothing.
func (c *Cashier) ask(ctx context.Context, wallet merchant.Wallet, t Transfer, sentBefore bool) (merchant.Answer, error) {
	if sentBefore {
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
		if t.Finished() {
			return nil // Another attempt was quicker.
		}
		t.Attempts++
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
	if !now.Finished() {
		c.Log.Warn("transfer not finished", zap.String("transfer", string(now.ID)), zap.Int64("merchant", int64(now.Merchant)),
			zap.Int("attempts", now.Attempts), zap.String("cause", now.LastError))
	}
	return now, nil
}

func (l locked) postpone(t *Transfer, status TransferStatus, cause string) {
	next := l.Now.Add(backoff(t.Attempts))
	t.Status, t.LastError, t.NextTryAt = status, wire.Clip(cause, maxNoteLength), &next
	l.saveTransfer(t)
}

// backoff is the wait after a number of attempts. Up to a tenth is added at
// random, so that a merchant who comes back does not get all of its backlog at once.
func backoff(attempts int) time.Duration {
	seconds := []int{1, 2, 5, 10, 30, 60, 300}
	wait := time.Duration(seconds[min(max(attempts, 1), len(seconds))-1]) * time.Second
	return wait + rand.N(wait/10)
}
