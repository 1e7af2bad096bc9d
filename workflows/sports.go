package workflows

import (
	"cmp"
	"fmt"
	"time"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

// SettleEventID is the id of an event's workflow.
func SettleEventID(id offer.EventID) string { return offer.SettleWorkflow.ID(int64(id)) }

// SettleEvent settles and corrects an event's bets in batches, until they all follow its results.
func SettleEvent(ctx workflow.Context, id offer.EventID) error {
	return runStages(ctx, SettleEvent, id, steps.SettleBets)
}

// DecideBetID is the id of a pending bet's workflow.
func DecideBetID(id bet.ID) string { return bet.DecideWorkflow.ID(int64(id)) }

// DecideBet waits out a live bet's delay, or asks a provider until it knows. It never gives up.
// It takes the signals of TransferRetry. The input of a ResolveSignal is {by, reason, outcome}.
func DecideBet(ctx workflow.Context, id bet.ID) error {
	d := &decider{
		id:      id,
		retry:   workflow.GetSignalChannel(ctx, RetrySignal),
		resolve: workflow.GetSignalChannel(ctx, ResolveSignal),
		wake:    workflow.GetSignalChannel(ctx, WakeSignal),
	}
	// Every resolve signal gets its answer, even one that comes too late.
	for decided := false; !decided || d.resolve.Len() > 0; {
		drain(d.wake)
		if workflow.GetInfo(ctx).GetCurrentHistoryLength() > maxHistory && !d.signalled() {
			return workflow.NewContinueAsNewError(ctx, DecideBet, id)
		}
		var err error
		if decided, err = d.next(ctx); err != nil {
			return err
		}
	}
	drain(d.wake)
	return nil
}

type decider struct {
	id                   bet.ID
	retry, resolve, wake workflow.ReceiveChannel
	// shown says that operators have been shown the bet, and so must see it end.
	shown bool
}

func (d *decider) signalled() bool { return d.retry.Len()+d.resolve.Len()+d.wake.Len() > 0 }

func (d *decider) next(ctx workflow.Context) (decided bool, _ error) {
	if err := d.book(ctx); err != nil {
		return false, err
	}
	attempt := steps.AttemptBet
	if drain(d.retry) {
		attempt = steps.ForceBet
	}
	p, done, err := tryStep(ctx, attempt, d.id)
	if !done {
		return false, err
	}
	if d.shown = d.shown || p.Late; d.shown {
		if err := showBet(ctx, p); err != nil {
			return false, err
		}
	}
	if p.Placement != bet.Pending || p.WaitMs == 0 {
		return p.Placement != bet.Pending, nil
	}
	timer := workflow.AwaitOptions{Timeout: time.Duration(p.WaitMs) * time.Millisecond, TimerOptions: workflow.TimerOptions{Summary: "until the next try"}}
	_, err = workflow.AwaitWithOptions(ctx, timer, d.signalled)
	return false, err
}

// book takes a resolve signal, if one waits, as raw text. The SDK would drop one that it could not decode, and tell nobody.
func (d *decider) book(ctx workflow.Context) error {
	var resolution converter.RawValue
	if !d.resolve.ReceiveAsync(&resolution) {
		return nil
	}
	text := resolution.Payload().GetData()
	note, err := retryForADay(ctx, steps.ResolveBet, bet.Signal{Bet: d.id, JSON: string(text[:min(len(text), bet.MaxSignalBytes+1)])})
	if err != nil {
		return err
	}
	return showNote(ctx, note)
}

// showBet lists a late bet beside the stuck transfers, with the direction "bet".
func showBet(ctx workflow.Context, p bet.Progress) error {
	if err := index(ctx, indexed{p.Merchant, p.MerchantUID, "bet", string(p.Placement), p.Stake}); err != nil {
		return err
	}
	owed, next := fmt.Sprintf("Nothing: the bet is %s", p.Placement), "none"
	if p.NextTryAt != nil {
		owed = fmt.Sprintf("A decision on a stake of %d minor units of %s, to player %q of merchant %d", p.Stake, p.Currency, p.MerchantUID, p.Merchant)
		if next = p.NextTryAt.UTC().Format(time.RFC3339); p.Cancelling {
			next += ", to cancel the ticket"
		}
	}
	return showState(ctx, owed, cmp.Or(printable(p.LastError), "none"), p.Attempts, next)
}
