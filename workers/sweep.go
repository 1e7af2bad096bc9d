package workers

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

const (
	// sweepLimit is how many rows of each kind one sweep takes.
	sweepLimit = 500
	// forwardsPerTurn is fewer, since each is a transaction of its own.
	forwardsPerTurn = 100
	// upkeepPerSecond is how many workflows are revived, and how many refreshed. It keeps a backlog of any size from loading Temporal.
	upkeepPerSecond = 3
	// refreshAfter gives a shared workflow the time for its attempt.
	refreshAfter = 5 * time.Second
	shortestPass = 15 * time.Second
)

// findAbsent starts the cash-out of everyone who has left.
func (w *Workers) findAbsent(ctx context.Context) error {
	left, overdue, err := w.Activities.Cashier.FindAbsent(ctx)
	w.Temporal.cashouts.forget(left) // A workflow that still has one of these has it for an earlier absence.
	return errors.Join(err, w.cashOut(ctx, append(left, overdue...)))
}

func (w *Workers) cashOut(ctx context.Context, sessions []cashier.SessionRef) error {
	byMerchant, err := w.Activities.Cashier.ByMerchant(ctx, sessions)
	for merchant, theirs := range byMerchant {
		w.Temporal.cashouts.add(merchant, theirs...)
	}
	return err
}

// attempt is for transfers that are due. If a shared workflow takes one, its own learns of that later, or else at its timer.
func (w *Workers) attempt(transfers []cashier.Transfer) {
	byMerchant := map[ids.Merchant][]cashier.Transfer{}
	for _, t := range transfers {
		byMerchant[t.Merchant] = append(byMerchant[t.Merchant], t)
		time.AfterFunc(refreshAfter, func() { w.upkeep.add(refresh(t.ID)) })
	}
	for merchant, theirs := range byMerchant {
		w.Temporal.retries.add(merchant, theirs...)
	}
}

// sweep finds, in MySQL alone, whatever still needs work. This is what heals a
// crash between a commit and a workflow's start, or an emptied Temporal.
func (w *Workers) sweep(ctx context.Context) error {
	transfers, transfersErr := w.Activities.Cashier.OverdueTransfers(ctx, sweepLimit)
	w.attempt(transfers)
	sessions, sessionsErr := w.Activities.Cashier.OverdueCashouts(ctx, sweepLimit)
	sessionsErr = errors.Join(sessionsErr, w.cashOut(ctx, sessions))
	rounds, roundsErr := w.Activities.Dealer.DueRounds(ctx, sweepLimit)
	for _, r := range rounds {
		w.starter.add(settleRound(r))
	}
	return errors.Join(transfersErr, sessionsErr, roundsErr, w.Activities.Cashier.DropAbandoned(ctx, sweepLimit))
}

// releaseParked sends a merchant that is back the next part of its backlog.
func (w *Workers) releaseParked(ctx context.Context) error {
	released, err := w.Activities.Cashier.ReleaseParked(ctx)
	w.attempt(released)
	return err
}

func (w *Workers) payWaiting(ctx context.Context) error {
	paid, err := w.Activities.Cashier.PayWaiting(ctx)
	return errors.Join(err, w.cashOut(ctx, paid))
}

func (w *Workers) forward(ctx context.Context) error {
	made, err := w.Activities.Cashier.Forward(ctx, forwardsPerTurn)
	w.attempt(made)
	return err
}

func (w *Workers) sendPayouts(ctx context.Context) error {
	next, err := w.Activities.Cashier.NextPayouts(ctx, cmp.Or(w.PayoutsPerSecond, sweepLimit))
	return errors.Join(err, w.cashOut(ctx, next))
}

// pass is revive's way through the waiting transfers.
type pass struct {
	began time.Time
	last  *cashier.Transfer // Nil between laps.
}

// revive gives whatever is waiting a workflow: one that was parked without, or that Temporal has lost.
// The sweeper would too, when they are due, but until then operators could not see or signal them.
func (w *Workers) revive(ctx context.Context) error {
	if w.pass.last == nil {
		if time.Since(w.pass.began) < shortestPass {
			return nil
		}
		w.pass.began = time.Now()
	}
	transfers, err := w.Activities.Cashier.WaitingTransfers(ctx, w.pass.last, upkeepPerSecond)
	for _, t := range transfers {
		w.starter.add(transferRetry(t))
	}
	if w.pass.last = nil; len(transfers) == upkeepPerSecond {
		w.pass.last = &transfers[len(transfers)-1]
	}
	return err
}
