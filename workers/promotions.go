package workers

import (
	"context"
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/workflows"
)

var promotionPriority = workflows.PromotionPriority.For(0)

// runPromotions is the promotions' sweeper. It is a loop of its own, so that transfers never wait for it.
func (w *Workers) runPromotions(ctx context.Context) error {
	return errors.Join(w.Activities.Campaigns.UseAbandoned(ctx), w.sweepPromotions(ctx, promo.Overdue))
}

// revivePromotions is revive for competitions and awards.
func (w *Workers) revivePromotions(ctx context.Context) error {
	return w.sweepPromotions(ctx, promo.FarOff)
}

// sweepPromotions sees to it that the rows which are due then have their workflows.
func (w *Workers) sweepPromotions(ctx context.Context, when promo.Urgency) error {
	return errors.Join(
		startDue(ctx, w, when, w.Activities.Tournaments.Due, workflows.TournamentID, workflows.Tournament),
		startDue(ctx, w, when, w.Activities.Boards.Due, workflows.FreezeBoardsID, workflows.FreezeBoards),
		startDue(ctx, w, when, w.Activities.Campaigns.Due, workflows.DeliverAwardID, workflows.DeliverAward),
	)
}

// Deliver implements luckydraw.Dispatcher.
func (t *Temporal) Deliver(ctx context.Context, award ids.Award) error {
	_, err := newJob(workflows.DeliverAwardID(award), promotionPriority, workflows.DeliverAward, award).start(ctx, t)
	return err
}

// startDue also wakes a workflow that is overdue, since staff may have moved its time forward while it slept.
func startDue[ID any](ctx context.Context, w *Workers, when promo.Urgency,
	due func(context.Context, promo.Urgency, int) ([]ID, error), name func(ID) string, run func(workflow.Context, ID) error,
) error {
	rows, err := due(ctx, when, sweepLimit)
	for _, id := range rows {
		if when == promo.Overdue {
			w.promotions.add(newSignal(name(id), workflows.WakeSignal, promotionPriority, run, id))
		} else {
			w.promotions.add(newJob(name(id), promotionPriority, run, id))
		}
	}
	return err
}
