package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/promo/luckydraw"
)

// AttemptDelivery is the stage that gets an award to its player.
func (a *Activities) AttemptDelivery(ctx context.Context, id luckydraw.AwardID) (time.Duration, error) {
	return result(a.Campaigns.Deliver(ctx, id))
}
