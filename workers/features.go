package workers

import (
	"context"
	"errors"

	"go.temporal.io/sdk/temporal"

	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/workflows"
)

func priorityOf(f feature.Workflow) temporal.Priority {
	if f.Urgent {
		return workflows.CashoutPriority.For(0)
	}
	return workflows.PromotionPriority.For(0)
}

// sweepFeatures is the features' sweeper. It is a loop of its own, so that transfers never wait for it.
// It also wakes a workflow that is overdue, since staff may have moved its time forward while it slept.
func (w *Workers) sweepFeatures(ctx context.Context) (err error) {
	for _, sweep := range w.Features.Sweeps {
		err = errors.Join(err, sweep(ctx))
	}
	return errors.Join(err, w.startDue(ctx, feature.Overdue, wakeJob))
}

func wakeJob(f feature.Workflow, row int64) job {
	return newSignal(f.ID(row), workflows.WakeSignal, priorityOf(f), f.Type, row)
}

// WakeRow implements feature.Waker. It returns at once.
func (t *Temporal) WakeRow(f feature.Workflow, row int64) {
	go t.startInBackground(t.life, wakeJob(f, row))
}

// reviveFeatures is revive for the features' workflows.
func (w *Workers) reviveFeatures(ctx context.Context) error {
	return w.startDue(ctx, feature.FarOff, featureJob)
}

func featureJob(f feature.Workflow, row int64) job {
	return newJob(f.ID(row), priorityOf(f), f.Type, row)
}

func (w *Workers) startDue(ctx context.Context, when feature.Urgency, jobFor func(feature.Workflow, int64) job) (failures error) {
	for _, f := range w.Features.Workflows {
		rows, err := feature.Due[int64](ctx, w.DB, f, when, sweepLimit)
		for _, row := range rows {
			w.promotions.add(jobFor(f, row))
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
