package bet

import (
	"context"

	"github.com/slotd/slotd/internal/sports/offer"
)

// SettleNext settles one batch.
func (bs *Bets) SettleNext(ctx context.Context, u *offer.Unsettled) error {
	return bs.settleNext(ctx, u)
}
