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
	start func(context.Context, *Temporal) (client.WorkflowRun, error)
}

func newJob[Workflow, In any](id string, workflow Workflow, in In) job {
	return job{id, func(ctx context.Context, temporal *Temporal) (client.WorkflowRun, error) {
		if err := temporal.greet(ctx); err != nil {
			return nil, err
		}
		// An eager start hands the first task to this process's worker, if it has one.
		options := client.StartWorkflowOptions{ID: id, TaskQueue: workflows.TaskQueue, EnableEagerStart: true}
		run, err := temporal.client.ExecuteWorkflow(ctx, options, workflow, in)
		if err != nil {
			return nil, fmt.Errorf("start %s: %w", id, err)
		}
		return run, nil
	}}
}

// newSignal is a job that signals a workflow, and starts it first if it is not running.
func newSignal[Workflow, In any](id, signal string, workflow Workflow, in In) job {
	return job{id, func(ctx context.Context, temporal *Temporal) (client.WorkflowRun, error) {
		if err := temporal.greet(ctx); err != nil {
			return nil, err
		}
		options := client.StartWorkflowOptions{TaskQueue: workflows.TaskQueue}
		run, err := temporal.client.SignalWithStartWorkflow(ctx, id, signal, nil, options, workflow, in)
		if err != nil {
			return nil, fmt.Errorf("signal %s: %w", id, err)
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

// Hurry implements cashier.Courier. It runs a new deposit's Credit and waits for
// it, and for any other transfer it wakes TransferRetry.
func (t *Temporal) Hurry(ctx context.Context, transfer cashier.Transfer) error {
	if !transfer.IsNewDeposit() {
		return t.signal(ctx, transfer, workflows.WakeSignal)
	}
	run, err := credit(transfer).start(ctx, t)
	if err != nil {
		return err
	}
	if err := run.Get(ctx, nil); err != nil {
		return fmt.Errorf("wait for %s: %w", run.GetID(), err)
	}
	return nil
}

// Retry has a transfer tried now, even past an open breaker.
func (t *Temporal) Retry(ctx context.Context, transfer cashier.Transfer) error {
	return t.signal(ctx, transfer, workflows.RetrySignal)
}

// CashOut implements cashier.Dispatcher.
func (t *Temporal) CashOut(ctx context.Context, session cashier.SessionRef) error {
	_, err := cashout(session).start(ctx, t)
	return err
}

// Wake has a transfer's TransferRetry read it again.
func (t *Temporal) Wake(ctx context.Context, transfer cashier.Transfer) error {
	return t.signal(ctx, transfer, workflows.WakeSignal)
}

func (t *Temporal) signal(ctx context.Context, transfer cashier.Transfer, signal string) error {
	_, err := newSignal(workflows.TransferRetryID(transfer.ID), signal, workflows.TransferRetry, transfer).start(ctx, t)
	return err
}
