package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
)

// DeliverAwardID is the id of an award's workflow.
func DeliverAwardID(id ids.Award) string { return fmt.Sprintf("award-%d", id) }

// DeliverAward tries until an award of the lucky draw has arrived. It never gives up.
func DeliverAward(ctx workflow.Context, id ids.Award) error {
	return runStages(ctx, DeliverAward, id, steps.AttemptDelivery)
}
