package workers

import (
	"context"
	"fmt"

	"go.temporal.io/sdk/client"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/play"
	"github.com/slotd/slotd/workflows"
)

// job is a workflow to start. Starting one whose id is running joins that run.
type job struct {
	id    string
	start func(context.Context, client.Client) (client.WorkflowRun, error)
}

func newJob[Workflow, In any](id string, workflow Workflow, in In) job {
	return job{id, func(ctx context.Context, temporal client.Client) (client.WorkflowRun, error) {
		// An eager start hands the first task to this process's worker, if it has one.
		options := client.StartWorkflowOptions{ID: id, TaskQueue: workflows.TaskQueue, EnableEagerStart: true}
		run, err := temporal.ExecuteWorkflow(ctx, options, workflow, in)
		if err != nil {
			return nil, fmt.Errorf("start %s: %w", id, err)
		}
		return run, nil
	}}
}

func credit(t cashier.Transfer) job {
	return newJob(workflows.CreditID(t.ID), workflows.Credit, t)
}

func cashout(s cashier.SessionRef) job {
	return newJob(workflows.CashoutID(s.ID), workflows.Cashout, s)
}

func transferRetry(t cashier.Transfer) job {
	return newJob(workflows.TransferRetryID(t.ID), workflows.TransferRetry, t)
}

func settleRound(r play.RoundRef) job {
	return newJob(workflows.SettleRoundID(r.ID), workflows.SettleRound, r)
}

// Courier is the cashier.Courier that uses Temporal.
type Courier struct {
	Temporal client.Client
}

// Hurry runs a new deposit's Credit and waits for it. For a transfer that has
// been tried before, it wakes TransferRetry.
func (c Courier) Hurry(ctx context.Context, t cashier.Transfer) error {
	if t.Attempts > 0 {
		return c.wake(ctx, t)
	}
	run, err := credit(t).start(ctx, c.Temporal)
	if err != nil {
		return err
	}
	if err := run.Get(ctx, nil); err != nil {
		return fmt.Errorf("wait for %s: %w", run.GetID(), err)
	}
	return nil
}

func (c Courier) wake(ctx context.Context, t cashier.Transfer) error {
	id := workflows.TransferRetryID(t.ID)
	options := client.StartWorkflowOptions{TaskQueue: workflows.TaskQueue}
	if _, err := c.Temporal.SignalWithStartWorkflow(ctx, id, workflows.RetrySignal, nil, options, workflows.TransferRetry, t); err != nil {
		return fmt.Errorf("wake %s: %w", id, err)
	}
	return nil
}
