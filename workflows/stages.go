package workflows

import (
	"context"
	"time"

	"go.temporal.io/sdk/workflow"
)

// A stage is a step that says how long to wait before it is taken again, or zero when it is done.
// The waits come from MySQL's clock, and a stage that is done stays so.
type stage[ID any] = func(context.Context, ID) (time.Duration, error)

// runStages takes each stage until it is done. A WakeSignal cuts a wait short.
func runStages[ID any](ctx workflow.Context, self func(workflow.Context, ID) error, id ID, stages ...stage[ID]) error {
	wake := workflow.GetSignalChannel(ctx, WakeSignal)
	for len(stages) > 0 {
		drain(wake)
		if workflow.GetInfo(ctx).GetCurrentHistoryLength() > maxHistory {
			return workflow.NewContinueAsNewError(ctx, self, id)
		}
		wait, done, err := tryStep(ctx, stages[0], id)
		if err != nil {
			return err
		}
		if !done {
			continue
		}
		if wait == 0 {
			stages = stages[1:]
		} else if _, err := workflow.AwaitWithTimeout(ctx, wait, func() bool { return wake.Len() > 0 }); err != nil {
			return err
		}
	}
	drain(wake)
	return nil
}
