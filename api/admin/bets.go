package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/workflows"
)

func (a *Admin) bets(ctx context.Context, c call) (page db.Page[bet.Listed], _ error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	player, ok := ids.Parse[ids.Player](c.Query("uid"))
	if !ok && c.Query("uid") != "" {
		return page, refusal.Invalid.Errorf("uid must be a positive integer")
	}
	return a.Bets.List(ctx, bet.Search{TicketID: queryText(c, "ticketId"), Player: player, InDebt: c.Query("debt") == "true"}, start)
}

// pendingBet has WorkflowURL if the Temporal UI's address is known.
type pendingBet struct {
	bet.Progress
	WorkflowURL string `json:"workflowUrl,omitzero"`
}

func (a *Admin) describePending(p bet.Progress) pendingBet {
	return pendingBet{p, a.WorkflowURL(workflows.DecideBetID(p.Bet))}
}

func (a *Admin) lateBets(ctx context.Context, _ call) (described []pendingBet, _ error) {
	late, err := a.Bets.Late(ctx)
	for _, p := range late {
		described = append(described, a.describePending(p))
	}
	return described, err
}

type betResponse struct {
	bet.Dossier
	Pending *pendingBet `json:"pending,omitzero"`
}

func (a *Admin) bet(ctx context.Context, c call) (r betResponse, err error) {
	if r.Dossier, err = a.Bets.Dossier(ctx, id[bet.ID](c)); err != nil || r.Placement != bet.Pending {
		return r, err
	}
	progress, err := a.Bets.Progress(ctx, r.ID)
	r.Pending = new(a.describePending(progress))
	return r, err
}

func (a *Admin) retryBet(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Bets.Retry(ctx, c.author(r), id[bet.ID](c))
}

type decisionRequest struct {
	withKey
	Outcome bet.Placement `json:"outcome"`
}

func (a *Admin) resolveBet(ctx context.Context, c call, r decisionRequest) (office.Request, error) {
	ref, err := a.Bets.Ref(ctx, id[bet.ID](c))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, &bet.Resolution{Ref: ref, Outcome: r.Outcome})
}

type debtRequest struct {
	withKey
	Kind   bet.Kind     `json:"kind"`
	Amount money.Amount `json:"amount"`
}

func (a *Admin) clearDebt(ctx context.Context, c call, r debtRequest) (office.Request, error) {
	ref, err := a.Bets.Ref(ctx, id[bet.ID](c))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, &bet.Clearing{Ref: ref, Kind: r.Kind, Amount: r.Amount})
}
