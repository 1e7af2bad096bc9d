package demoplay

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// EndVisits takes a player's name from the demos that were launched for them, and has Tidy remove those.
// They take no more commands, since the player's freeze could no longer stop them.
func EndVisits(ctx context.Context, tx *db.Tx, visitor catalog.Player) error {
	demos, err := db.All(ctx, tx, db.Value[ids.Player],
		`SELECT uid FROM demo FORCE INDEX (demo_merchant) WHERE merchant_id = ? AND visitor = ? ORDER BY uid`, visitor.Merchant, visitor.MerchantUID)
	for _, demo := range demos {
		if _, err := lock(ctx, tx, demo); err != nil {
			return err
		}
		tx.Write(`UPDATE demo SET visitor = '', client = '', active_at = NOW(6) - INTERVAL ? MICROSECOND WHERE uid = ?`, Life.Microseconds(), demo)
	}
	return err
}
