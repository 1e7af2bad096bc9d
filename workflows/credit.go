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
	return send(ctx, deposit)
}

// send makes a transfer's first attempt, and leaves any others to TransferRetry.
func send(ctx workflow.Context, t cashier.Transfer) error {
	t, err := step(ctx, steps.AttemptTransfer, t)
	if err != nil || t.Finished() {
		return err
	}
	return handOver(ctx, TransferRetryID(t.ID), TransferRetry, t)
}
