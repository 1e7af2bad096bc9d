package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/ids"
)

// CreditID is the id of a deposit's Credit workflow.
func CreditID(transfer ids.Transfer) string { return "credit-" + string(transfer) }

// Credit debits the merchant and credits the wallet, while the player's connection waits.
func Credit(ctx workflow.Context, deposit cashier.Transfer) error {
	return send(ctx, deposit, startRetry)
}

// Credits is Credit for deposits of one merchant that have arrived together.
func Credits(ctx workflow.Context, deposits []cashier.Transfer) error {
	return sideBySide(ctx, deposits, func(ctx workflow.Context, b *batch, deposit cashier.Transfer) error {
		return send(ctx, deposit, b.startRetry)
	})
}

// retryStarter leaves an unfinished transfer to TransferRetry.
type retryStarter func(workflow.Context, cashier.Transfer) error

// send makes a transfer's first attempt.
func send(ctx workflow.Context, t cashier.Transfer, retry retryStarter) error {
	t, err := step(ctx, steps.AttemptTransfer, t)
	if err != nil || t.Finished() {
		return err
	}
	return retry(ctx, t)
}

func startRetry(ctx workflow.Context, t cashier.Transfer) error {
	return handOver(workflow.WithWorkflowPriority(ctx, RetryPriority.For(t.Merchant)), TransferRetryID(t.ID), TransferRetry, t)
}
