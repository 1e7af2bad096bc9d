package offer

import (
	"context"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature"
)

// Feature returns what the offer gives the core.
func (o *Offer) Feature() feature.Feature {
	return feature.Feature{
		Loops:      []feature.Loop{{Name: "old_messages", Interval: 2 * time.Second, Work: o.Prune}},
		Workflows:  []feature.Workflow{SettleWorkflow},
		AppendOnly: []string{"sport_claim"},
		Approvals:  []feature.Approval{{Kind: resultKind, New: func() feature.Change { return &Resulting{offer: o} }}},
		Gauges: []feature.Gauge{
			{Name: "slotd_sports_producers_down", Help: "Producers of the odds feed that are silent or recovering, and have markets that wait for them.", Read: asGauge(o.countDown)},
			{Name: "slotd_sports_disputed_markets", Help: "Markets whose confirmed results disagree, and wait for staff.", Read: asGauge(o.countDisputed)},
			{Name: "slotd_sports_oldest_unsettled_seconds", Help: "The age of the oldest result whose bets are not all settled.", Read: o.oldestUnsettled},
		},
		Attention:         []feature.Count{{Field: "producersDown", Read: o.countDown}, {Field: "disputedMarkets", Read: o.countDisputed}},
		UnfinishedQueries: []string{`SELECT 1 FROM sport_settlement`},
	}
}

func asGauge(count func(context.Context) (int, error)) func(context.Context) (float64, error) {
	return func(ctx context.Context) (float64, error) {
		n, err := count(ctx)
		return float64(n), err
	}
}

func (o *Offer) countDown(ctx context.Context) (int, error) {
	all, err := o.Producers(ctx)
	return len(slices.DeleteFunc(all, func(p Producer) bool { return !p.Waiting })), err
}

func (o *Offer) countDisputed(ctx context.Context) (int, error) {
	return db.One(ctx, o.DB, db.Value[int], `SELECT COUNT(*) FROM sport_market FORCE INDEX (sport_market_disputed) WHERE disputed = TRUE`)
}

func (o *Offer) oldestUnsettled(ctx context.Context) (seconds float64, _ error) {
	return db.One(ctx, o.DB, db.Value[float64], `SELECT IFNULL(TIMESTAMPDIFF(MICROSECOND, MIN(since), NOW(6)) / 1e6, 0) FROM sport_unsettled`)
}
