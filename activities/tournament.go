package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/tournament"
)

// OpenTournament is a stage: it returns how long to wait before it is run again, or zero when it is done.
func (a *Activities) OpenTournament(ctx context.Context, id tournament.ID) (time.Duration, error) {
	return result(a.Tournaments.Open(ctx, id))
}

// CloseTournament is the stage that waits out the window and counts its last rounds.
func (a *Activities) CloseTournament(ctx context.Context, id tournament.ID) (time.Duration, error) {
	return result(a.Tournaments.Close(ctx, id))
}

// RankTournament is the stage that settles it.
func (a *Activities) RankTournament(ctx context.Context, id tournament.ID) (time.Duration, error) {
	return result(promo.Done, a.Tournaments.Settle(ctx, id))
}

// PayPrizes is the stage that pays its winners.
func (a *Activities) PayPrizes(ctx context.Context, id tournament.ID) (time.Duration, error) {
	return result(a.Tournaments.Pay(ctx, id))
}
