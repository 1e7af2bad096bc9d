package luckydraw

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/promo"
)

const (
	// paymentKeyPrefix comes before an award's UUID in the key of its payment. It must never change.
	paymentKeyPrefix = "award:"
	// lateAfter is how long after a draw its player may still be watching. Until then the wheel has told them.
	lateAfter = 10 * time.Second
)

// tellIfLate follows the first attempt at money. It goes by the order, which the sweeper may have used for a player who had left.
func tellIfLate(ctx context.Context, tx *db.Tx, d *Delivery) error {
	orderedAt, err := db.One(ctx, tx, db.Value[time.Time], `SELECT created_at FROM draw_order WHERE id = ?`, d.ID)
	if err != nil {
		return fmt.Errorf("read order %d: %w", d.ID, err)
	}
	if d.Status != Delivered || d.now.Sub(orderedAt) > lateAfter {
		promo.TellWinner(tx, d.Player, paymentKeyPrefix+d.ReqID)
	}
	return nil
}

// Occasions is the promo.OccasionReader of AwardSubject. A campaign has the name that it had at the draw.
func Occasions(ctx context.Context, r db.Reader, keys []string) (map[string]promo.Occasion, error) {
	awards := make([]string, len(keys))
	for i, key := range keys {
		awards[i] = strings.TrimPrefix(key, paymentKeyPrefix)
	}
	return promo.ReadOccasions(ctx, r, func(o *promo.Occasion) []any { return []any{&o.Name, &o.Award} }, `
		SELECT CONCAT('`+paymentKeyPrefix+`', a.uuid), p.plan->>'$.name', a.name
		FROM draw_award a FORCE INDEX (draw_award_uuid) STRAIGHT_JOIN campaign_plan p FORCE INDEX (PRIMARY) USING (campaign_id, version)
		WHERE a.uuid IN `, awards)
}
