package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/promo/luckydraw"
)

// DeliverAwardID is the id of an award's workflow.
func DeliverAwardID(id luckydraw.AwardID) string { return luckydraw.Workflow.ID(int64(id)) }

// DeliverAward tries until an award of the lucky draw has arrived. It never gives up.
func DeliverAward(ctx workflow.Context, id luckydraw.AwardID) error {
	return runStages(ctx, DeliverAward, id, steps.AttemptDelivery)
}
