package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// CreditID is the id of a deposit's Credit workflow.
func CreditID(transfer ids.Transfer) string { return "credit-" + string(transfer) }

// Credit debits the merchant and credits the wallet, while the player waits: to come in, or for a top-up.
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
	if err != nil {
		return err
	}
	if t.Finished() {
		return startNext(ctx, t)
	}
	return retry(ctx, t)
}

// startNext sends the top-up that was asked for while a deposit was with the merchant.
// It needs no version, since no step of an earlier release gave a Next.
func startNext(ctx workflow.Context, finished cashier.Transfer) error {
	if finished.Next == nil {
		return nil
	}
	ctx = workflow.WithWorkflowPriority(ctx, DepositPriority.For(finished.Merchant))
	return startDetached(ctx, CreditID(finished.Next.ID), Credit, *finished.Next)
}

func startRetry(ctx workflow.Context, t cashier.Transfer) error {
	return startDetached(workflow.WithWorkflowPriority(ctx, RetryPriority.For(t.Merchant)), TransferRetryID(t.ID), TransferRetry, t)
}
