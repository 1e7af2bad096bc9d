package tournament

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
)

// Conditions returns those of a merchant's tournaments in a currency that can still be entered by betting.
func (ts *Tournaments) Conditions(ctx context.Context, merchant ids.Merchant, currency string) (all []promo.Condition, _ error) {
	rows, err := recent(ctx, ts.DB, merchant, currency)
	for _, t := range rows {
		if phase := t.phase(); (phase == Scheduled || phase == Running) && t.plan.Scoring != Events {
			all = append(all, promo.Condition{Of: "the tournament “" + t.plan.Name + "”", Games: t.plan.Games, LeastBet: t.plan.LeastBet})
		}
	}
	return all, err
}
