package workflows

import (
	"time"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// The signals of TransferRetry.
const (
	// RetrySignal is an operator's: try now, even past an open breaker. Its input is ignored.
	RetrySignal = "retry"
	// ResolveSignal is an operator's: {by, reason, outcome, amount, merchant_tx_id}.
	ResolveSignal = "resolve"
	// WakeSignal is slotd's own: the time of the next try has changed.
	WakeSignal = "wake"
)

// maxHistory is how many events a run has before it continues as new.
const maxHistory = 200

// forceFor is how long a RetrySignal outlives steps that fail. By then the transfer is due without it.
const forceFor = 10 * time.Minute

// TransferRetryID is the id of a transfer's TransferRetry workflow.
func TransferRetryID(transfer ids.Transfer) string { return "transfer-" + string(transfer) }

// TransferRetry asks the merchant about a transfer, and sends it again, until
// the merchant or an operator gives its outcome. It never gives up.
func TransferRetry(ctx workflow.Context, t cashier.Transfer) error {
	r := &retrier{
		transfer: t,
		retry:    workflow.GetSignalChannel(ctx, RetrySignal),
		resolve:  workflow.GetSignalChannel(ctx, ResolveSignal),
		wake:     workflow.GetSignalChannel(ctx, WakeSignal),
	}
	if err := r.acceptUpdates(ctx); err != nil {
		return err
	}
	// Every resolve signal gets its answer, even one that comes too late.
	for !r.transfer.Finished() || r.resolve.Len() > 0 {
		if workflow.GetInfo(ctx).GetCurrentHistoryLength() > maxHistory && r.readyToContinue(ctx) {
			return workflow.NewContinueAsNewError(ctx, TransferRetry, r.transfer)
		}
		if err := r.next(ctx); err != nil {
			return err
		}
		// Within the loop, so that a resolve signal that comes meanwhile gets its answer.
		if err := startNext(ctx, r.transfer); err != nil {
			return err
		}
	}
	if err := workflow.Await(ctx, func() bool { return workflow.AllHandlersFinished(ctx) }); err != nil {
		return err
	}
	return show(ctx, r.transfer)
}

type retrier struct {
	transfer             cashier.Transfer
	retry, resolve, wake workflow.ReceiveChannel
	// leastWait keeps the loop slow if Temporal's clock runs ahead of MySQL's.
	leastWait time.Duration
	// forceUntil is set while a RetrySignal has been taken and its attempt not made.
	forceUntil time.Time
}

// interrupted reports whether there is a signal, or an Update has finished the transfer.
func (r *retrier) interrupted() bool {
	return r.retry.Len()+r.resolve.Len()+r.wake.Len() > 0 || r.transfer.Finished()
}

// update takes a step's word, unless an Update has finished the transfer since that step read it.
func (r *retrier) update(t cashier.Transfer) {
	if t.Finished() || !r.transfer.Finished() {
		r.transfer = t
	}
}

func (r *retrier) forcing(ctx workflow.Context) bool { return workflow.Now(ctx).Before(r.forceUntil) }

// readyToContinue reports whether a new run would lose no operator's word. It does not wait
// for wakes to stop, which a player who keeps connecting never lets them: the new run is due at once instead.
func (r *retrier) readyToContinue(ctx workflow.Context) bool {
	if r.retry.Len()+r.resolve.Len() > 0 || r.forcing(ctx) || !workflow.AllHandlersFinished(ctx) || (r.wake.Len() > 0 && !keepsHistoryShort(ctx)) {
		return false
	}
	if drain(r.wake) {
		r.transfer.NextTryAt = new(workflow.Now(ctx))
	}
	return true
}

func (r *retrier) next(ctx workflow.Context) error {
	if err := r.waitForNextTry(ctx); err != nil {
		return err
	}
	var resolution converter.RawValue
	if r.resolve.ReceiveAsync(&resolution) {
		_, err := r.book(ctx, resolution)
		return err
	}
	if r.transfer.Finished() {
		return nil
	}
	drain(r.wake)
	if drain(r.retry) {
		r.forceUntil = workflow.Now(ctx).Add(forceFor)
	}
	after, done, err := r.attempt(ctx)
	if done {
		r.update(after)
		r.forceUntil = time.Time{}
	} else if !r.transfer.Finished() {
		r.transfer.NextTryAt = new(workflow.Now(ctx))
	}
	return err
}

// attempt is as tryStep. Once a call has failed, operators can see each further one while it is under way.
func (r *retrier) attempt(ctx workflow.Context) (after cashier.Transfer, done bool, err error) {
	activity := steps.AttemptTransfer
	if r.forcing(ctx) {
		activity = steps.ForceTransfer
	}
	if r.transfer.Attempts == 0 || workflow.GetVersion(ctx, "visible-attempts", workflow.DefaultVersion, 1) < 1 {
		return tryStep(ctx, activity, r.transfer)
	}
	describe(ctx, describeDebt(r.transfer), lastError(r.transfer), r.transfer.Attempts, "under way since "+workflow.Now(ctx).UTC().Format(time.RFC3339))
	if after, err = visibleStep(ctx, describeAttempt(r.transfer), activity, r.transfer); isTransient(err) {
		return after, false, workflow.Sleep(ctx, failurePause)
	}
	return after, err == nil, err
}

func (r *retrier) waitForNextTry(ctx workflow.Context) error {
	if r.interrupted() {
		return nil
	}
	wait := max(r.transfer.NextTryAt.Sub(workflow.Now(ctx)), r.leastWait)
	if r.leastWait = time.Second; wait <= 0 {
		return nil
	}
	if err := show(ctx, r.transfer); err != nil {
		return err
	}
	timer := workflow.AwaitOptions{Timeout: wait, TimerOptions: workflow.TimerOptions{Summary: "until the next try"}}
	_, err := workflow.AwaitWithOptions(ctx, timer, r.interrupted)
	return err
}

// drain takes every waiting signal, whatever its input, and reports whether there was one.
func drain(signals workflow.ReceiveChannel) (signalled bool) {
	for signals.ReceiveAsync(new(converter.RawValue)) {
		signalled = true
	}
	return signalled
}
