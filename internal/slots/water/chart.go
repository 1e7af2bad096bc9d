package water

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
)

const chartPoints = 360

// Point is a level at some time, in minor units.
type Point struct {
	At    time.Time    `json:"at"`
	Level money.Amount `json:"level"`
}

// Chart returns a level over the given period, oldest first. Each point is the mean of
// the snapshots near it, and the last is the running copy if Redis has that.
func (l *Levels) Chart(ctx context.Context, key Key, period time.Duration) ([]Point, error) {
	points, err := db.All(ctx, l.db, func(p *Point) []any { return []any{&p.At, &p.Level} }, `
		SELECT MAX(taken_at), AVG(level) DIV 10000 FROM water_snapshot FORCE INDEX (water_snapshot_level)
		WHERE owner = ? AND game_id = ? AND currency = ? AND taken_at > NOW(6) - INTERVAL ? SECOND
		GROUP BY TO_SECONDS(taken_at) DIV ? ORDER BY 1`,
		key.Owner, key.Game, key.Currency, int64(period.Seconds()), max(1, int64(period.Seconds())/chartPoints))
	if err != nil {
		return nil, fmt.Errorf("read the water snapshots: %w", err)
	}
	if level, known := l.Read(ctx, key); known {
		points = append(points, Point{time.Now().UTC(), level.Amount()})
	}
	return points, nil
}
