package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// CashoutID is the id of a session's Cashout workflow.
func CashoutID(session ids.Session) string { return fmt.Sprintf("cashout-%d", session) }

// Cashout sends a session's money, and then its rebate, to the merchant, unless its player returns in time.
func Cashout(ctx workflow.Context, session cashier.SessionRef) error {
	closed, err := closeAfterGrace(ctx, session)
	if err != nil || !closed {
		return err
	}
	return payOut(ctx, session, startRetry)
}

// Cashouts is Cashout for players of one merchant who have left together. They share one timer.
func Cashouts(ctx workflow.Context, sessions []cashier.SessionRef) error {
	grace, err := step(ctx, steps.GraceLeft, sessions)
	if err != nil {
		return err
	}
	if err := workflow.Sleep(ctx, grace); err != nil {
		return err
	}
	return concurrently(ctx, sessions, func(ctx workflow.Context, b *batch, session cashier.SessionRef) error {
		absence, err := step(ctx, steps.CloseIfGone, session)
		switch {
		case absence.Closed:
			return payOut(ctx, session, b.startRetry)
		case absence.Wait > 0: // They came back, and have left again.
			b.inBackground(ctx, func(ctx workflow.Context) error { return startDetached(ctx, CashoutID(session.ID), Cashout, session) })
		}
		return err
	})
}

// payOut takes a session that is closed to its end.
func payOut(ctx workflow.Context, session cashier.SessionRef, retry retryStarter) error {
	if _, err := step(ctx, steps.Disconnect, session); err != nil {
		return err
	}
	drained, err := step(ctx, steps.DrainWallet, session)
	if err != nil {
		return err
	}
	for _, transfer := range drained.Transfers() {
		if err := send(ctx, transfer, retry); err != nil {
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
