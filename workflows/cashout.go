package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/ids"
)

// CashoutID is the id of a session's Cashout workflow.
func CashoutID(session ids.Session) string { return fmt.Sprintf("cashout-%d", session) }

// Cashout sends a session's money, and then its rebate, to the merchant, unless its player returns in time.
func Cashout(ctx workflow.Context, session cashier.SessionRef) error {
	closed, err := closeAfterGrace(ctx, session)
	if err != nil || !closed {
		return err
	}
	if _, err := step(ctx, steps.Disconnect, session); err != nil {
		return err
	}
	drained, err := step(ctx, steps.DrainWallet, session)
	if err != nil {
		return err
	}
	for _, transfer := range drained.Transfers() {
		if err := send(ctx, transfer); err != nil {
			return err
		}
	}
	return nil
}

// closeAfterGrace sleeps out an absence, and any that follows it at once.
func closeAfterGrace(ctx workflow.Context, session cashier.SessionRef) (closed bool, err error) {
	for !workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
		absence, err := step(ctx, steps.CloseIfGone, session)
		if err != nil || absence.Wait == 0 {
			return absence.Closed, err
		}
		if err := workflow.Sleep(ctx, absence.Wait); err != nil {
			return false, err
		}
	}
	return false, workflow.NewContinueAsNewError(ctx, Cashout, session)
}
