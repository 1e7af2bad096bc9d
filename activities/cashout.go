package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/wallet/cashier"
)

// GraceLeft says how long the last of these sessions must still wait for its player.
func (a *Activities) GraceLeft(ctx context.Context, sessions []cashier.SessionRef) (time.Duration, error) {
	return result(a.Cashier.GraceLeft(ctx, sessions))
}

// CloseIfGone closes a session whose player has been away long enough.
func (a *Activities) CloseIfGone(ctx context.Context, s cashier.SessionRef) (cashier.Absence, error) {
	return result(a.Cashier.CloseIfGone(ctx, s))
}

// Disconnect closes the connection of a closed session.
func (a *Activities) Disconnect(ctx context.Context, s cashier.SessionRef) (struct{}, error) {
	return result(struct{}{}, a.Cashier.Disconnect(ctx, s))
}

// DrainWallet turns a closed session's balance and rebate into transfers, if there is any of either.
func (a *Activities) DrainWallet(ctx context.Context, s cashier.SessionRef) (cashier.Drained, error) {
	return result(a.Cashier.Drain(ctx, s))
}
