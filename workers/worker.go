package workers

import (
	"context"
	"time"

	"go.temporal.io/sdk/worker"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/workflows"
)

const workerSlots = 64 * breaker.MaxInFlight

// runWorkflows keeps a Temporal worker running until ctx ends.
func (w *Workers) runWorkflows(ctx context.Context) {
	for ctx.Err() == nil {
		if err := w.runWorker(ctx); err != nil {
			w.Log.Warn("Temporal worker is not running", zap.Error(err))
		}
		pause(ctx, time.Second)
	}
}

func (w *Workers) runWorker(ctx context.Context) error {
	// Start has no context, and would block for a while if Temporal were down.
	if err := w.Temporal.Ping(ctx); err != nil {
		return err
	}
	failed := make(chan error, 1)
	temporalWorker := worker.New(w.Temporal.client, workflows.TaskQueue, worker.Options{
		// A workflow whose worker has died moves to another after this long.
		StickyScheduleToStartTimeout: time.Second,
		// The default pollers share both queues. After a burst all of them can be waiting, for a
		// minute, on the worker's own empty queue, while the tasks that timed out of it lie in the common one.
		WorkflowTaskPollerBehavior: worker.NewPollerBehaviorAutoscaling(worker.PollerBehaviorAutoscalingOptions{}),
		ActivityTaskPollerBehavior: worker.NewPollerBehaviorAutoscaling(worker.PollerBehaviorAutoscalingOptions{}),
		// No workflow here can block. The default of a second mistakes a starved machine for that, and fails the task.
		DeadlockDetectionTimeout: 8 * time.Second,
		// Long enough for a merchant's answer to be booked.
		WorkerStopTimeout: merchant.Timeout + 2*time.Second,
		// A slow merchant holds breaker.MaxInFlight of these, and others for a second.
		MaxConcurrentActivityExecutionSize:      workerSlots,
		MaxConcurrentWorkflowTaskExecutionSize:  workerSlots,
		MaxConcurrentLocalActivityExecutionSize: workerSlots,
		OnFatalError:                            func(err error) { failed <- err },
	})
	workflows.Register(temporalWorker)
	temporalWorker.RegisterActivity(w.Activities)

	if err := temporalWorker.Start(); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		temporalWorker.Stop()
		return nil
	case err := <-failed:
		return err // The worker stops itself.
	}
}
