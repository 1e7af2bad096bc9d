package promo

import (
	"context"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/feature"
)

// Feature returns the part that all promotions share.
func (n Notifier) Feature() feature.Feature {
	return feature.Feature{Loops: []feature.Loop{{Name: "freezes", Interval: time.Second, Work: n.FollowFreezes}}}
}

// Feature returns the loop that tells winners.
func (ps Prizes) Feature() feature.Feature {
	return feature.Feature{Loops: []feature.Loop{{Name: "prizes", Interval: time.Second, Work: ps.PushPaid}}}
}

// OverdueGauge counts one kind of competition, up to a hundred, into the gauge that they share.
func OverdueGauge(database *db.DB, w feature.Workflow) feature.Gauge {
	return feature.Gauge{
		Name: "slotd_competitions_overdue", Help: "Tournaments and days of boards whose workflows should have acted by now.",
		Read: func(ctx context.Context) (float64, error) {
			due, err := feature.Due[int64](ctx, database, w, feature.Overdue, 100)
			return float64(len(due)), err
		},
	}
}
