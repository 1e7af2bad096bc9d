package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/workflows"
)

type transferResponse struct {
	cashier.Transfer
	// SentTo is the wallet URL that it was sent to, and stays with.
	SentTo string `json:"sentTo,omitzero"`
	// WorkflowURL is there while the transfer is unfinished, if the Temporal UI's address is known.
	WorkflowURL string `json:"workflowUrl,omitzero"`
	// Requests ask to resolve it, and wait for a second person.
	Requests []office.Request `json:"requests,omitzero"`
	Dispute  *cashier.Dispute `json:"dispute,omitzero"`
	// Calls are a seamless wallet's bet and the call that ends it, if this is one of the two.
	Calls []cashier.Transfer `json:"calls,omitempty"`
}

func (a *Admin) describe(ctx context.Context, transfers ...cashier.Transfer) (described []transferResponse, _ error) {
	waiting, err := a.Office.WaitingResolutions(ctx)
	for _, t := range transfers {
		response := transferResponse{Transfer: t, SentTo: t.WalletURL}
		if !t.Finished() {
			response.WorkflowURL, response.Requests = a.WorkflowURL(workflows.TransferRetryID(t.ID)), waiting[t.ID]
		}
		described = append(described, response)
	}
	return described, err
}

func (a *Admin) stuckTransfers(ctx context.Context, _ call) ([]transferResponse, error) {
	stuck, err := a.Cashier.StuckTransfers(ctx)
	if err != nil {
		return nil, err
	}
	return a.describe(ctx, stuck...)
}

func (a *Admin) transfer(ctx context.Context, c call) (transferResponse, error) {
	t, err := a.Cashier.Transfer(ctx, ids.Transfer(c.Param("id")))
	if err != nil {
		return transferResponse{}, err
	}
	described, err := a.describe(ctx, t)
	if err == nil {
		described[0].Dispute, err = a.Cashier.DisputeOver(ctx, t.ID)
	}
	if err == nil && t.Round != 0 {
		described[0].Calls, err = cashier.CallsOfRound(ctx, a.Office.DB, t.Session, t.Round)
	}
	return described[0], err
}

func (a *Admin) settleDispute(ctx context.Context, c call, r withReason) (done, error) {
	t, err := a.Cashier.Transfer(ctx, ids.Transfer(c.Param("id")))
	if err != nil {
		return done{}, err
	}
	return done{}, a.Cashier.SettleDispute(ctx, c.author(r), t)
}

func (a *Admin) retry(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Office.Retry(ctx, c.author(r), ids.Transfer(c.Param("id")))
}

type resolveRequest struct {
	withKey
	cashier.Booking
}

func (a *Admin) resolve(ctx context.Context, c call, r resolveRequest) (office.Request, error) {
	t, err := a.Cashier.Transfer(ctx, ids.Transfer(c.Param("id")))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Resolve(ctx, c.author(r.withReason), r.Key, office.Resolution{Transfer: t.ID, Booking: r.Booking})
}
