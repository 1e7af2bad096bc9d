package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// CreditID is the id of a deposit's Credit workflow.
func CreditID(transfer ids.Transfer) string { return "credit-" + string(transfer) }

// Credit debits the merchant and credits the wallet, while the player's connection waits.
func Credit(ctx workflow.Context, deposit cashier.Transfer) error {
	return send(ctx, deposit, startRetry)
}

// Transfers makes one attempt at each of a merchant's transfers that are due together: new deposits, or part of a backlog.
func Transfers(ctx workflow.Context, transfers []cashier.Transfer) error {
	return concurrently(ctx, transfers, func(ctx workflow.Context, b *batch, t cashier.Transfer) error {
		return send(ctx, t, b.startRetry)
	})
}

// retryStarter leaves an unfinished transfer to TransferRetry.
type retryStarter func(workflow.Context, cashier.Transfer) error

// send makes one attempt.
func send(ctx workflow.Context, t cashier.Transfer, retry retryStarter) error {
	t, err := step(ctx, steps.AttemptTransfer, t)
	if err != nil || t.Finished() {
		return err
	}
	return retry(ctx, t)
}

func startRetry(ctx workflow.Context, t cashier.Transfer) error {
	return startDetached(workflow.WithWorkflowPriority(ctx, RetryPriority.For(t.Merchant)), TransferRetryID(t.ID), TransferRetry, t)
}
