package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/ids"
)

// RetrySignal makes TransferRetry try now.
const RetrySignal = "retry"

// TransferRetryID is the id of a transfer's TransferRetry workflow.
func TransferRetryID(transfer ids.Transfer) string { return "transfer-" + string(transfer) }

// TransferRetry asks the merchant about a transfer, and sends it again, until its outcome is known.
func TransferRetry(ctx workflow.Context, t cashier.Transfer) (err error) {
	retry := workflow.GetSignalChannel(ctx, RetrySignal)
	for least := time.Duration(0); !t.Finished(); least = time.Second {
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() && retry.Len() == 0 {
			return workflow.NewContinueAsNewError(ctx, TransferRetry, t)
		}
		if wait := max(t.NextTryAt.Sub(workflow.Now(ctx)), least); wait > 0 {
			if _, err := workflow.AwaitWithTimeout(ctx, wait, func() bool { return retry.Len() > 0 }); err != nil {
				return err
			}
		}
		for retry.ReceiveAsync(nil) {
		}
		if t, err = step(ctx, steps.AttemptTransfer, t); err != nil {
			return err
		}
	}
	return nil
}
