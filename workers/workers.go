// Package workers runs what no request asks for: the Temporal worker, and the
// loops that one server at a time holds a lease on. It also starts workflows.
package workers

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/activities"
	"github.com/slotd/slotd/internal/jackpot"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/report"
	"github.com/slotd/slotd/internal/tournament"
	"github.com/slotd/slotd/internal/water"
)

// sweepLimit is how many rows of each kind one sweep takes.
const sweepLimit = 500

// Workers is the worker role.
type Workers struct {
	Activities *activities.Activities
	Temporal   *Temporal
	Redis      *redis.Client
	Jackpots   *jackpot.Broadcaster
	Water      *water.Levels
	Reports    report.Reports
	Uploads    office.Studies
	Office     *office.Office
	Log        *zap.Logger

	starter *starter
}

// Run works until ctx ends, and returns when everything has stopped.
func (w *Workers) Run(ctx context.Context) {
	w.starter = newStarter(w.Temporal, w.Log)
	w.Activities.UsableAttributes = w.Temporal.usableAttributes
	var running sync.WaitGroup
	running.Go(func() { w.runWorkflows(ctx) })
	running.Go(func() { w.starter.run(ctx) })
	for _, l := range []loop{
		{name: "presence", rest: 900 * time.Millisecond, work: w.callRoll},
		{name: "sweeper", rest: time.Second, work: w.sweep},
		{name: "revive", rest: 15 * time.Second, work: w.revive},
		{name: "jackpot", rest: time.Second, work: w.Jackpots.Broadcast},
		{name: "water", rest: time.Second, work: w.Water.Maintain},
		{name: "outbox", rest: time.Second, work: w.Reports.Follow},
		{name: "tournaments", rest: tournament.FollowEvery, work: w.Activities.Tournaments.Follow},
		{name: "boards", rest: time.Second, work: w.Activities.Boards.Follow},
		{name: "turnover", rest: 2 * time.Second, work: w.Activities.Campaigns.Follow},
		{name: "freezes", rest: time.Second, work: w.Activities.Tournaments.Herald.FollowFreezes},
		{name: "uploads", rest: time.Second, work: w.Uploads.StudyNext, timeout: office.StudyTurn},
		{name: "requests", rest: 2 * time.Second, work: w.Office.ClosePointless},
		{name: "confirm", rest: 5 * time.Second, work: w.Activities.Cashier.ConfirmResolved},
		{name: "search_attributes", rest: attributesRest, work: w.Temporal.keepSearchAttributes},
	} {
		running.Go(func() { l.run(ctx, w.Redis, w.Log) })
	}
	running.Wait()
}

// callRoll starts the cash-out of everyone who has left.
func (w *Workers) callRoll(ctx context.Context) error {
	left, err := w.Activities.Cashier.RollCall(ctx)
	for _, session := range left {
		w.starter.add(cashout(session))
	}
	return err
}

// sweep finds, in MySQL alone, whatever still needs work. This is what heals a
// crash between a commit and a workflow's start, or an emptied Temporal.
func (w *Workers) sweep(ctx context.Context) error {
	transfers, transfersErr := w.Activities.Cashier.OverdueTransfers(ctx, sweepLimit)
	for _, t := range transfers {
		w.starter.add(transferRetry(t))
	}
	sessions, sessionsErr := w.Activities.Cashier.OverdueCashouts(ctx, sweepLimit)
	for _, s := range sessions {
		w.starter.add(cashout(s))
	}
	rounds, roundsErr := w.Activities.Dealer.DueRounds(ctx, sweepLimit)
	for _, r := range rounds {
		w.starter.add(settleRound(r))
	}
	paid, paymentsErr := w.Activities.Cashier.PayWaiting(ctx)
	for _, s := range paid {
		w.starter.add(cashout(s))
	}
	return errors.Join(transfersErr, sessionsErr, roundsErr, paymentsErr, w.Activities.Campaigns.UseAbandoned(ctx), w.sweepPromotions(ctx, promo.Overdue))
}

// revive gives whatever is waiting its workflow back after Temporal has lost it.
// The sweeper would too, when they are due, but until then operators could not see or signal them.
func (w *Workers) revive(ctx context.Context) error {
	transfers, err := w.Activities.Cashier.WaitingTransfers(ctx, sweepLimit)
	for _, t := range transfers {
		w.starter.add(transferRetry(t))
	}
	return errors.Join(err, w.sweepPromotions(ctx, promo.FarOff))
}
