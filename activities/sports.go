package activities

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
)

// AttemptBet ends a live bet's delay or calls its provider, if that is due.
func (a *Activities) AttemptBet(ctx context.Context, id bet.ID) (bet.Progress, error) {
	return result(a.Bets.Decide(ctx, id, false))
}

// ForceBet is AttemptBet at an operator's word: the provider is called now.
func (a *Activities) ForceBet(ctx context.Context, id bet.ID) (bet.Progress, error) {
	return result(a.Bets.Decide(ctx, id, true))
}

// ResolveBet books a decision that an operator has confirmed with the provider, or says why not.
func (a *Activities) ResolveBet(ctx context.Context, s bet.Signal) (note string, _ error) {
	var ask bet.Asker
	if a.Approvals != nil {
		ask = a.Approvals.AskSignalled
	}
	return result(a.Bets.Resolve(ctx, s, ask))
}

// SettleBets is the stage that holds an event's bets against its results.
func (a *Activities) SettleBets(ctx context.Context, id offer.EventID) (time.Duration, error) {
	done, err := a.Bets.SettleEvent(ctx, id)
	if done {
		return promo.Done, nil
	}
	return result(promo.Again, err)
}
