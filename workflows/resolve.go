package workflows

import (
	"errors"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/wallet/cashier"
)

// ResolveUpdate is ResolveSignal with an answer: its result is the note that the memo gets, and a refusal is its error.
const ResolveUpdate = "resolve"

func (r *retrier) acceptUpdates(ctx workflow.Context) error {
	return workflow.SetUpdateHandlerWithOptions(ctx, ResolveUpdate, r.resolveUpdate, workflow.UpdateHandlerOptions{
		Description: "Book an outcome that the merchant has confirmed: {by, reason, outcome, amount, merchant_tx_id}",
		Validator:   r.validate,
	})
}

func (r *retrier) validate(resolution converter.RawValue) error {
	//workflowcheck:ignore Decoding JSON is pure, though it uses reflection, and a replay runs no validator.
	return refusal(r.order(resolution).Check())
}

func (r *retrier) resolveUpdate(ctx workflow.Context, resolution converter.RawValue) (string, error) {
	receipt, err := r.book(ctx, resolution)
	if err == nil && receipt.Refused() {
		return "", refusal(errors.New(receipt.Note))
	}
	return receipt.Note, err
}

// refusal tells Temporal's tools that the same input would be refused again.
func refusal(cause error) error {
	if cause == nil {
		return nil
	}
	return temporal.NewNonRetryableApplicationError(cause.Error(), "Refused", nil)
}

// order takes the input as raw text. The SDK would drop a signal that it could not decode, and tell nobody.
func (r *retrier) order(resolution converter.RawValue) cashier.Order {
	text := resolution.Payload().GetData()
	return cashier.Order{Transfer: r.transfer, JSON: string(text[:min(len(text), cashier.MaxResolutionBytes+1)])}
}

func (r *retrier) book(ctx workflow.Context, resolution converter.RawValue) (cashier.Receipt, error) {
	receipt, err := retryForADay(ctx, steps.ResolveTransfer, r.order(resolution))
	if err != nil {
		return receipt, err
	}
	r.update(receipt.Transfer)
	return receipt, showNote(ctx, receipt.Note)
}
