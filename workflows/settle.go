package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/slots/play"
)

// SettleRoundID is the id of a round's SettleRound workflow.
func SettleRoundID(round ids.Round) string { return fmt.Sprintf("settle-%d", round) }

// SettleRound pays the rest of a round that was left open, and sends the money
// to the merchant if the player is away.
func SettleRound(ctx workflow.Context, round play.RoundRef) error {
	session, err := step(ctx, steps.PayRestOfRound, round)
	if err != nil || session == nil {
		return err
	}
	return startDetached(ctx, CashoutID(session.ID), Cashout, *session)
}
