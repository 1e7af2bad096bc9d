package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

func examples(merchant ids.Merchant, now time.Time) []Plan {
	games := []ids.Game{"fortune_ox", "lantern_reef"}
	return []Plan{
		{
			Merchant: merchant, Name: "Big Win Week", EndsAt: now.AddDate(0, 0, 7), Games: games, GraceSeconds: 300,
			Scoring: BestMultiple, Prizes: []Band{{Places: 1, Amount: 50_000}, {Places: 2, Amount: 20_000}, {Places: 7, Amount: 5000}},
		},
		{
			// Not in the game of `slotd bench`, whose bots would take a prize for a wrong balance.
			Merchant: merchant, Name: "Reef Sprint", EndsAt: now.Add(10 * time.Minute), Games: games[1:], GraceSeconds: 30,
			Scoring: SumOfMultiples, Rounds: 30, Prizes: []Band{{Places: 1, Amount: 2500}, {Places: 2, Amount: 1000}},
		},
	}
}

// renewExamples starts each example again once it is over.
func (ts *Tournaments) renewExamples(ctx context.Context, by auditlog.Author, merchant ids.Merchant) error {
	shown, err := ts.Shown(ctx, merchant, AnyCurrency, promo.Viewer{})
	for _, plan := range examples(merchant, time.Now()) {
		underWay := func(t Standings) bool {
			return t.Name == plan.Name && t.Status != Settled && t.Status != Cancelled
		}
		if err == nil && !slices.ContainsFunc(shown, underWay) {
			err = ts.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return plan.Execute(ctx, tx, by) })
		}
	}
	return err
}
