package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/promo/tournament"
)

// TournamentID is the id of a tournament's workflow.
func TournamentID(id tournament.ID) string { return tournament.Workflow.ID(int64(id)) }

// Tournament takes one from its start to its last prize.
func Tournament(ctx workflow.Context, id tournament.ID) error {
	return runStages(ctx, Tournament, id,
		steps.OpenTournament,
		steps.CloseTournament,
		steps.RankTournament,
		steps.PayPrizes,
	)
}
