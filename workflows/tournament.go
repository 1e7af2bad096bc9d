package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/slotd/slotd/internal/base/ids"
)

// TournamentID is the id of a tournament's workflow.
func TournamentID(id ids.Tournament) string { return fmt.Sprintf("tournament-%d", id) }

// Tournament takes one from its start to its last prize.
func Tournament(ctx workflow.Context, id ids.Tournament) error {
	return runStages(ctx, Tournament, id,
		steps.OpenTournament,
		steps.CloseTournament,
		steps.RankTournament,
		steps.PayPrizes,
	)
}
