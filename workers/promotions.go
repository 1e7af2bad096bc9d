package workers

import (
	"context"
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/workflows"
)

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
	_, err := newJob(workflows.DeliverAwardID(award), workflows.DeliverAward, award).start(ctx, t)
	return err
}

// startDue also wakes a workflow that is overdue, since staff may have moved its time forward while it slept.
func startDue[ID any](ctx context.Context, w *Workers, when promo.Urgency,
	due func(context.Context, promo.Urgency, int) ([]ID, error), name func(ID) string, run func(workflow.Context, ID) error,
) error {
	rows, err := due(ctx, when, sweepLimit)
	for _, id := range rows {
		if when == promo.Overdue {
			w.starter.add(newSignal(name(id), workflows.WakeSignal, run, id))
		} else {
			w.starter.add(newJob(name(id), run, id))
		}
	}
	return err
}
