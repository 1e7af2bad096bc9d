// Package workflows puts the steps of each money movement in order.
//
// A workflow holds no fact that MySQL lacks. Any of them may fail, be lost or
// run twice: the sweeper starts it again, and its steps find what is left to do.
package workflows

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/activities"
)

// TaskQueue is where all of slotd's workflows run.
const TaskQueue = "slotd"

// Register tells a worker, or a replayer, of every workflow.
func Register(registry interface{ RegisterWorkflow(any) }) {
	registry.RegisterWorkflow(Credit)
	registry.RegisterWorkflow(Transfers)
	registry.RegisterWorkflow(Cashout)
	registry.RegisterWorkflow(Cashouts)
	registry.RegisterWorkflow(TransferRetry)
	registry.RegisterWorkflow(SettleRound)
	registry.RegisterWorkflow(Tournament)
	registry.RegisterWorkflow(FreezeBoards)
	registry.RegisterWorkflow(DeliverAward)
	registry.RegisterWorkflow(DecideBet)
	registry.RegisterWorkflow(SettleEvent)
}

// steps only names the activities; the worker supplies the real value.
var steps *activities.Activities

// step runs an activity in the workflow's own worker, which costs a quarter of
// a regular one. It tries for a minute, which keeps the history short while MySQL is down.
func step[In, Out any](ctx workflow.Context, activity func(context.Context, In) (Out, error), in In) (out Out, err error) {
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		StartToCloseTimeout:    20 * time.Second,
		ScheduleToCloseTimeout: time.Minute,
		RetryPolicy:            stepRetries,
	})
	err = workflow.ExecuteLocalActivity(ctx, activity, in).Get(ctx, &out)
	return out, err
}

var stepRetries = &temporal.RetryPolicy{InitialInterval: 200 * time.Millisecond, MaximumInterval: 2 * time.Second}

// visibleStep is step as a regular activity, which the Web UI shows while it runs.
func visibleStep[In, Out any](ctx workflow.Context, summary string, activity func(context.Context, In) (Out, error), in In) (out Out, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary:                summary,
		StartToCloseTimeout:    12 * time.Second, // A query and a call, and how long a dead worker goes unnoticed.
		ScheduleToCloseTimeout: time.Minute,
		RetryPolicy:            stepRetries,
	})
	err = workflow.ExecuteActivity(ctx, activity, in).Get(ctx, &out)
	return out, err
}

// failurePause follows a step that has failed for its whole minute.
const failurePause = 30 * time.Second

// isTransient reports whether err is a failure that a later try might not meet.
func isTransient(err error) bool {
	failure, _ := errors.AsType[*temporal.ApplicationError](err)
	return err != nil && (failure == nil || !failure.NonRetryable())
}

// tryStep is step for a loop that never gives up. After a failure that may pass it pauses, and is not done.
// The loop can then take its signals and continue as new, long before Temporal's limits on either.
func tryStep[In, Out any](ctx workflow.Context, activity func(context.Context, In) (Out, error), in In) (out Out, done bool, err error) {
	if out, err = step(ctx, activity, in); !isTransient(err) {
		return out, err == nil, err
	}
	if err := workflow.Sleep(ctx, failurePause); err != nil || keepsHistoryShort(ctx) {
		return out, false, err
	}
	out, err = retryForADay(ctx, activity, in)
	return out, err == nil, err
}

// keepsHistoryShort is false for a run that had already stayed in a failing step, or put off continuing as new for a wake.
func keepsHistoryShort(ctx workflow.Context) bool {
	return workflow.GetVersion(ctx, "short-history-in-failure", workflow.DefaultVersion, 1) == 1
}

// retryForADay is step for an input that only this run holds, such as an operator's
// signal: it outlasts an outage of MySQL of up to a day, and only then fails.
func retryForADay[In, Out any](ctx workflow.Context, activity func(context.Context, In) (Out, error), in In) (out Out, err error) {
	for giveUp := workflow.Now(ctx).Add(24 * time.Hour); ; {
		out, err = step(ctx, activity, in)
		if !isTransient(err) || workflow.Now(ctx).After(giveUp) {
			return out, err
		}
		if err := workflow.Sleep(ctx, failurePause); err != nil {
			return out, err
		}
	}
}

// startDetached starts a workflow that outlives this one, unless it is running already.
func startDetached[In any](ctx workflow.Context, id string, next func(workflow.Context, In) error, in In) error {
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
		WorkflowID:        id,
		ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON,
	})
	err := workflow.ExecuteChildWorkflow(ctx, next, in).GetChildWorkflowExecution().Get(ctx, nil)
	if temporal.IsWorkflowExecutionAlreadyStartedError(err) {
		return nil
	}
	return err
}
