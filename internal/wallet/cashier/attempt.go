package cashier

import (
	"context"
	"errors"
	"fmt"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

const maxNoteLength = 255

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
	due, err := db.One(ctx, c.DB, func(due *bool) []any { return []any{due, &t.WalletURL} },
		`SELECT (next_try_at <= NOW(6)) IS TRUE, wallet_url FROM transfer WHERE id = ?`, t.ID)
	if err != nil {
		return t, fmt.Errorf("read transfer %s: %w", t.ID, err)
	}
	if !due && !forced {
		return findTransfer(ctx, c.DB, t.ID)
	}
	owner, err := c.Catalog.Merchant(ctx, t.Merchant)
	if err != nil {
		return t, err
	}
	pass, refusal := c.enter(ctx, owner.Wallet, t, forced)
	t, sentBefore, err := c.markSent(ctx, t, owner.Wallet, refusal)
	if err != nil || t.Finished() || t.HeldBack != "" {
		if pass != nil {
			pass.Leave(ctx, breaker.Unused)
		}
		return t, err
	}
	// A probe is a single call. Sending is as safe as asking, and can do more.
	heard, result := c.ask(ctx, owner.Wallet.At(t.WalletURL), t, sentBefore && (forced || !pass.Probe)), breaker.Answered
	if heard.doubt != nil {
		result = breaker.Unknown
	}
	heard.merchantDown = pass.Leave(ctx, result)
	return c.record(context.WithoutCancel(ctx), t, heard)
}

func (c *Cashier) enter(ctx context.Context, wallet merchant.Wallet, t Transfer, forced bool) (*breaker.Permit, error) {
	if t.SentElsewhere(wallet) {
		return c.Breaker.EnterEarlier(ctx, t.Merchant)
	}
	return c.Breaker.Enter(ctx, t.Merchant, t.ID, forced)
}

// markSent commits that the merchant may hear of the transfer from now on, and at which address. Or it
// holds the transfer back, or fails a deposit that was never sent and that nobody waits for.
func (c *Cashier) markSent(ctx context.Context, t Transfer, to merchant.Wallet, refusal error) (_ Transfer, sentBefore bool, _ error) {
	now, err := c.withTransfer(ctx, t, func(_ context.Context, l locked, t *Transfer) error {
		if t.Finished() {
			return nil
		}
		sentBefore = t.Status != TransferNew
		if l.account.held {
			l.holdForReconciling(t, to)
			return nil
		}
		if abandoned, err := l.failIfAbandoned(t); err != nil || abandoned {
			return err
		}
		if refusal != nil {
			l.holdBack(t, refusal.Error())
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
	if err != nil || (s.waitUntil != nil && s.waitUntil.After(l.Now)) {
		return false, err
	}
	l.failDeposit(s, t, ReasonAbandoned)
	return true, nil
}

// holdBack does not park a deposit that was never sent, which must end soon after its player stops waiting.
func (l locked) holdBack(t *Transfer, cause string) {
	if t.HeldBack = cause; !t.IsNewDeposit() {
		l.park(t)
		return
	}
	t.NextTryAt = new(l.Now.Add(jittered(waits[0])))
	l.saveTransfer(t)
}

// reply is what an attempt learned: the merchant's answer, or else the doubt.
type reply struct {
	merchant.Answer
	doubt error
	// mismatch is a query's word that the merchant has booked other money under the transfer's id.
	mismatch     error
	merchantDown bool // The breaker is open now.
}

// cause says why the reply did not settle its transfer. A mismatch comes first, since it explains the rest.
func (r reply) cause() string {
	cause := "rejected: " + r.Reason
	if r.doubt != nil {
		cause = r.doubt.Error()
	}
	if r.mismatch != nil {
		return fmt.Sprint(r.mismatch, "; then ", cause)
	}
	return cause
}

// ask sends the transfer, unless a query shows that an earlier sending settled
// it. A query that fails, or finds nothing, settles nothing.
func (c *Cashier) ask(ctx context.Context, wallet merchant.Wallet, t Transfer, queryFirst bool) (r reply) {
	if queryFirst {
		answer, err := c.Merchants.Call(ctx, wallet, t.request().Query())
		if err == nil && settles(t, answer) {
			return reply{Answer: answer}
		}
		if errors.As(err, new(merchant.MismatchError)) {
			r.mismatch = err
		}
	}
	r.Answer, r.doubt = c.Merchants.Call(ctx, wallet, t.request())
	return r
}

// settles reports whether an answer is final. A rejected credit is still owed.
func settles(t Transfer, answer merchant.Answer) bool {
	return answer.Status == merchant.Done || (answer.Status == merchant.Rejected && t.Kind == Deposit)
}

// record commits the reply to an attempt at the transfer, as it was asked.
func (c *Cashier) record(ctx context.Context, asked Transfer, r reply) (Transfer, error) {
	now, err := c.withTransfer(ctx, asked, func(ctx context.Context, l locked, t *Transfer) error {
		if t.WalletURL != asked.WalletURL { // Staff have moved it since.
			if r.Status != merchant.Done {
				return nil // The old address cannot say no for the new.
			}
			if err := l.noteBookedElsewhere(asked, r.Answer); err != nil {
				return err
			}
		}
		settled := r.doubt == nil && settles(*t, r.Answer)
		if t.Finished() { // An operator or another attempt was quicker.
			if settled {
				return c.compare(ctx, l, t, r.Answer)
			}
			return nil
		}
		t.Attempts, t.TriedAt = t.Attempts+1, &l.Now
		l.tx.AfterCommit(func() { c.report(*t) })
		switch {
		case settled:
			return l.finish(ctx, t, r.Answer)
		case r.doubt != nil:
			if l.postpone(t, TransferSent, r.cause()); r.merchantDown {
				l.park(t)
			}
		default:
			l.postpone(t, TransferRejected, r.cause())
		}
		return nil
	})
	if err != nil {
		return asked, fmt.Errorf("record an attempt at transfer %s: %w", asked.ID, err)
	}
	return now, nil
}

func (l locked) postpone(t *Transfer, status TransferStatus, cause string) {
	t.Status, t.LastError, t.NextTryAt = status, wire.Clip(cause, maxNoteLength), new(t.nextTry(l.Now))
	l.saveTransfer(t)
}

func (c *Cashier) report(t Transfer) {
	metrics.TransferAttempts.WithLabelValues(fmt.Sprint(t.Merchant), string(t.Kind), string(t.Status)).Inc()
	if !t.Finished() {
		c.Log.Warn("transfer not finished", zap.String("transfer", string(t.ID)), zap.Int64("merchant", int64(t.Merchant)),
			zap.Int("attempts", t.Attempts), zap.String("cause", t.LastError))
	}
}
