package workers

import (
	"context"

	"github.com/slotd/slotd/internal/promo/luckydraw"
)

// Deliver implements luckydraw.Dispatcher.
func (t *Temporal) Deliver(ctx context.Context, award luckydraw.AwardID) error {
	_, err := featureJob(luckydraw.Workflow, int64(award)).start(ctx, t)
	return err
}
