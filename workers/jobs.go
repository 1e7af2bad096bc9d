package workers

import (
	"context"
	"errors"
	"fmt"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

// job is a workflow to start. Starting one whose id is running joins that run.
type job struct {
	// key is the same for jobs that do the same.
	key   string
	start func(context.Context, *Temporal) (client.WorkflowRun, error)
}

func newJob[Workflow, In any](id string, priority temporal.Priority, workflow Workflow, in In) job {
	return job{id, func(ctx context.Context, t *Temporal) (client.WorkflowRun, error) {
		if err := t.connect(ctx); err != nil {
			return nil, err
		}
		// An eager start hands the first task to this process's worker, if it has one.
		options := client.StartWorkflowOptions{ID: id, TaskQueue: workflows.TaskQueue, Priority: priority, EnableEagerStart: true}
		run, err := t.client.ExecuteWorkflow(ctx, options, workflow, in)
		if err != nil {
			return nil, fmt.Errorf("start %s: %w", id, err)
		}
		return run, nil
	}}
}

// newSignal is a job that signals a workflow, and starts it first if it is not running.
func newSignal[Workflow, In any](id, signal string, priority temporal.Priority, workflow Workflow, in In) job {
	return job{signal + " " + id, func(ctx context.Context, t *Temporal) (client.WorkflowRun, error) {
		if err := t.connect(ctx); err != nil {
			return nil, err
		}
		options := client.StartWorkflowOptions{TaskQueue: workflows.TaskQueue, Priority: priority}
		run, err := t.client.SignalWithStartWorkflow(ctx, id, signal, nil, options, workflow, in)
		if err != nil {
			return nil, fmt.Errorf("signal %s: %w", id, err)
		}
		return run, nil
	}}
}

// under has the job's workflow continue a trace.
func (j job) under(parent tracing.Parent) job {
	return job{j.key, func(ctx context.Context, t *Temporal) (client.WorkflowRun, error) {
		return j.start(parent.Into(ctx), t)
	}}
}

// credit puts a lone deposit's workflow in its player's trace. A shared one can be in nobody's, so there each deposit keeps its own.
func credit(m ids.Merchant, deposits ...cashier.Transfer) job {
	priority := workflows.DepositPriority.For(m)
	if len(deposits) > 1 {
		return newJob(sharedID("credits", m), priority, workflows.Transfers, deposits)
	}
	alone := deposits[0]
	alone.Trace = ""
	return newJob(workflows.CreditID(alone.ID), priority, workflows.Credit, alone).under(deposits[0].Trace)
}

func cashout(m ids.Merchant, sessions ...cashier.SessionRef) job {
	priority := workflows.CashoutPriority.For(m)
	if len(sessions) > 1 {
		return newJob(sharedID("cashouts", m), priority, workflows.Cashouts, sessions)
	}
	return newJob(workflows.CashoutID(sessions[0].ID), priority, workflows.Cashout, sessions[0])
}

// retry has overdue transfers attempted. Waking each one's own workflow would cost Temporal many times as much.
func retry(m ids.Merchant, transfers ...cashier.Transfer) job {
	if len(transfers) > 1 {
		return newJob(sharedID("retries", m), workflows.RetryPriority.For(m), workflows.Transfers, transfers)
	}
	return signalTransfer(transfers[0], workflows.WakeSignal)
}

// refresh has a transfer's workflow, if it has one, read it again.
func refresh(id ids.Transfer) job {
	return job{string(id), func(ctx context.Context, t *Temporal) (client.WorkflowRun, error) {
		err := t.connect(ctx)
		if err == nil {
			err = t.client.SignalWorkflow(ctx, workflows.TransferRetryID(id), "", workflows.WakeSignal, nil)
		}
		if errors.As(err, new(*serviceerror.NotFound)) {
			err = nil
		}
		return nil, err
	}}
}

// sharedID is never used twice, since joining a run would leave these members out.
func sharedID(kind string, m ids.Merchant) string {
	return fmt.Sprintf("%s-%d-%s", kind, m, uuid.Must(uuid.NewV7()))
}

func transferRetry(t cashier.Transfer) job {
	return newJob(workflows.TransferRetryID(t.ID), workflows.RetryPriority.For(t.Merchant), workflows.TransferRetry, t)
}

func signalTransfer(t cashier.Transfer, signal string) job {
	return newSignal(workflows.TransferRetryID(t.ID), signal, workflows.RetryPriority.For(t.Merchant), workflows.TransferRetry, t)
}

func settleRound(r play.RoundRef) job {
	return newJob(workflows.SettleRoundID(r.ID), workflows.SettlePriority.For(0), workflows.SettleRound, r)
}

// Hurry is AttemptNow.
//
// Deprecated: use AttemptNow.
func (t *Temporal) Hurry(ctx context.Context, transfer cashier.Transfer) error {
	return t.AttemptNow(ctx, transfer)
}

// AttemptNow implements cashier.TransferStarter. It has a new deposit's workflow started, and for any other transfer it wakes TransferRetry.
func (t *Temporal) AttemptNow(ctx context.Context, transfer cashier.Transfer) error {
	if !transfer.IsNewDeposit() {
		return t.Wake(ctx, transfer)
	}
	transfer.Trace = tracing.ParentOf(ctx)
	t.deposits.add(transfer.Merchant, transfer)
	return nil
}

// Retry has a transfer tried now, even past an open breaker.
func (t *Temporal) Retry(ctx context.Context, transfer cashier.Transfer) error {
	return t.signal(ctx, transfer, workflows.RetrySignal)
}

// CashOut implements cashier.CashoutStarter.
func (t *Temporal) CashOut(ctx context.Context, session cashier.SessionRef) error {
	_, err := cashout(0, session).start(ctx, t)
	return err
}

// Wake has a transfer's TransferRetry read it again.
func (t *Temporal) Wake(ctx context.Context, transfer cashier.Transfer) error {
	return t.signal(ctx, transfer, workflows.WakeSignal)
}

func (t *Temporal) signal(ctx context.Context, transfer cashier.Transfer, signal string) error {
	_, err := signalTransfer(transfer, signal).start(ctx, t)
	return err
}
