package admin

import (
	"context"
	"errors"

	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/workflows"
)

func (a *Admin) tournamentRoutes() []Route {
	return []Route{
		{get, "/tournaments", staff.Viewer, noBody(a.tournaments)},
		{post, "/tournaments", staff.Operator, withBody(a.createTournament)},
		{get, "/tournaments/:id", staff.Viewer, noBody(a.tournament)},
		{post, "/tournaments/:id/settle", staff.Operator, withBody(a.settleTournament)},
		{post, "/tournaments/:id/cancel", staff.Operator, withBody(a.cancelTournament)},
	}
}

func (a *Admin) tournaments(ctx context.Context, c call) (page tournament.Page, err error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	return a.Tournaments.List(ctx, start)
}

type tournamentResponse struct {
	tournament.Standings
	WorkflowURL string `json:"workflowUrl,omitzero"`
	// EarlyEnd is the request to settle it now that waits for a second person.
	EarlyEnd *office.Request `json:"earlyEnd,omitzero"`
}

func (a *Admin) tournament(ctx context.Context, c call) (tournamentResponse, error) {
	s, err := a.Tournaments.Results(ctx, id[tournament.ID](c), tournament.AnyMerchant)
	if err != nil {
		return tournamentResponse{}, err
	}
	waiting, err := a.Office.WaitingJointly(ctx, tournament.Target(s.ID))
	return tournamentResponse{s, a.WorkflowURL(workflows.TournamentID(s.ID)), waiting}, err
}

type tournamentRequest struct {
	withKey
	tournament.Plan
}

func (a *Admin) createTournament(ctx context.Context, c call, r tournamentRequest) (office.Request, error) {
	var err error
	if r.Currency, err = a.promotionCurrency(ctx, r.Merchant, r.Currency); err != nil {
		return office.Request{}, err
	}
	w, err := a.warnOfLeastBet(ctx, r.Merchant, r.Currency, r.LeastBet, "games", r.Games...)
	if err != nil {
		return office.Request{}, err
	}
	return a.ask(ctx, c, r.withKey, r.Plan, w)
}

type settleRequest struct {
	withReason
	// MayWait has a request that waits answered with 200. Other callers take a 200 to mean that the tournament has closed.
	MayWait bool `json:"mayWait"`
	// Approves is the request that such a caller has seen. One that a colleague has made meanwhile goes on waiting.
	Approves int64 `json:"approves"`
}

type settleResponse struct {
	Request *office.Request `json:"request,omitzero"`
}

func (a *Admin) settleTournament(ctx context.Context, c call, r settleRequest) (settleResponse, error) {
	by := c.author(r.withReason)
	refused := a.Tournaments.AskToSettle(ctx, by, id[tournament.ID](c), a.Office.ApprovalLimit)
	large, ok := errors.AsType[tournament.NeedsSecondError](refused)
	if !ok {
		return settleResponse{}, refused
	}
	request, err := a.Office.AskJointly(ctx, by, tournament.Target(large.Tournament), large.EarlyEnd,
		func(waiting int64) bool { return !r.MayWait || r.Approves == waiting })
	if err == nil && request.Status != office.Done && !r.MayWait {
		err = refused
	}
	return settleResponse{&request}, err
}

func (a *Admin) cancelTournament(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Tournaments.Cancel(ctx, c.author(r), id[tournament.ID](c))
}
