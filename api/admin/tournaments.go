package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/workflows"
)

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
	s, err := a.Tournaments.Results(ctx, id[ids.Tournament](c), tournament.AnyMerchant)
	return tournamentResponse{s, a.WorkflowURL(workflows.TournamentID(s.ID))}, err
}

type tournamentRequest struct {
	withKey
	tournament.Plan
}

func (a *Admin) createTournament(ctx context.Context, c call, r tournamentRequest) (office.Request, error) {
	return a.Office.CreateTournament(ctx, c.author(r.withReason), r.Key, r.Plan)
}

func (a *Admin) settleTournament(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Tournaments.AskToSettle(ctx, c.author(r), id[ids.Tournament](c), a.Office.ApprovalLimit)
}

func (a *Admin) cancelTournament(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Tournaments.Cancel(ctx, c.author(r), id[ids.Tournament](c))
}
