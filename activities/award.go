package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
)

// AttemptDelivery is the stage that gets an award to its player.
func (a *Activities) AttemptDelivery(ctx context.Context, id ids.Award) (time.Duration, error) {
	return result(a.Campaigns.Deliver(ctx, id))
}
