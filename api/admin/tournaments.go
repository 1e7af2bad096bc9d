package admin

import (
	"context"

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
}

func (a *Admin) tournament(ctx context.Context, c call) (tournamentResponse, error) {
	s, err := a.Tournaments.Results(ctx, id[tournament.ID](c), tournament.AnyMerchant)
	return tournamentResponse{s, a.WorkflowURL(workflows.TournamentID(s.ID))}, err
}

type tournamentRequest struct {
	withKey
	tournament.Plan
}

func (a *Admin) createTournament(ctx context.Context, c call, r tournamentRequest) (office.Request, error) {
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, r.Plan)
}

func (a *Admin) settleTournament(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Tournaments.AskToSettle(ctx, c.author(r), id[tournament.ID](c), a.Office.ApprovalLimit)
}

func (a *Admin) cancelTournament(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Tournaments.Cancel(ctx, c.author(r), id[tournament.ID](c))
}
