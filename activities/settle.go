package activities

import (
	"context"

	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// PayRestOfRound settles a round that is due, and returns the session to cash out, if any.
func (a *Activities) PayRestOfRound(ctx context.Context, r play.RoundRef) (*cashier.SessionRef, error) {
	return result(a.Dealer.SettleRound(ctx, r))
}
