package activities

import (
	"context"

	"github.com/slotd/slotd/internal/wallet/cashier"
)

// AttemptTransfer calls the merchant if the transfer is due, and books the answer if there is one.
func (a *Activities) AttemptTransfer(ctx context.Context, t cashier.Transfer) (cashier.Transfer, error) {
	return result(a.Cashier.Attempt(ctx, t))
}

// ForceTransfer is AttemptTransfer at an operator's word: now, whatever the breaker says.
func (a *Activities) ForceTransfer(ctx context.Context, t cashier.Transfer) (cashier.Transfer, error) {
	return result(a.Cashier.Force(ctx, t))
}

// ResolveTransfer books an outcome that an operator has confirmed with the merchant, or says why not.
func (a *Activities) ResolveTransfer(ctx context.Context, order cashier.Order) (cashier.Receipt, error) {
	if a.Approvals != nil {
		return result(a.Approvals.ResolveSignalled(ctx, order))
	}
	return result(a.Cashier.Resolve(ctx, order))
}
