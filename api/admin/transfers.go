package admin

import (
	"context"

	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/workflows"
)

type transferResponse struct {
	cashier.Transfer
	// WorkflowURL is there while the transfer is unfinished, if the Temporal UI's address is known.
	WorkflowURL string `json:"workflowUrl,omitzero"`
}

func (a *Admin) describe(t cashier.Transfer) transferResponse {
	if t.Finished() {
		return transferResponse{Transfer: t}
	}
	return transferResponse{t, a.WorkflowURL(workflows.TransferRetryID(t.ID))}
}

func (a *Admin) stuckTransfers(ctx context.Context, _ call) (described []transferResponse, _ error) {
	stuck, err := a.Cashier.StuckTransfers(ctx)
	for _, t := range stuck {
		described = append(described, a.describe(t))
	}
	return described, err
}

func (a *Admin) transfer(ctx context.Context, c call) (transferResponse, error) {
	t, err := a.Cashier.Transfer(ctx, ids.Transfer(c.Param("id")))
	return a.describe(t), err
}

func (a *Admin) retry(ctx context.Context, c call, r reasoned) (done, error) {
	return done{}, a.Office.Retry(ctx, c.author(r), ids.Transfer(c.Param("id")))
}

type resolveRequest struct {
	keyed
	cashier.Booking
}

func (a *Admin) resolve(ctx context.Context, c call, r resolveRequest) (office.Request, error) {
	t, err := a.Cashier.Transfer(ctx, ids.Transfer(c.Param("id")))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Resolve(ctx, c.author(r.reasoned), r.Key, office.Resolution{Transfer: t.ID, Booking: r.Booking})
}
