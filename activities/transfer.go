package activities

import (
	"context"

	"github.com/slotd/slotd/internal/cashier"
)

// AttemptTransfer calls the merchant, and books the answer if there is one.
func (a *Activities) AttemptTransfer(ctx context.Context, t cashier.Transfer) (cashier.Transfer, error) {
	return result(a.Cashier.Attempt(ctx, t))
}
