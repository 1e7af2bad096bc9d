package workers

import (
	"context"
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/workflows"
)

// sweepPromotions sees to it that the rows which are due then have their workflows.
func (w *Workers) sweepPromotions(ctx context.Context, when promo.Urgency) error {
	return errors.Join(
		startDue(ctx, w, when, w.Activities.Tournaments.Due, workflows.TournamentID, workflows.Tournament),
		startDue(ctx, w, when, w.Activities.Boards.Due, workflows.FreezeBoardsID, workflows.FreezeBoards),
	)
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
