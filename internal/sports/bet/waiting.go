package bet

import (
	"context"
	"fmt"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// PayWaiting pays the returns and stakes that waited for their players' money to arrive, here or at the merchant.
func (bs *Bets) PayWaiting(ctx context.Context) error {
	for began := time.Now(); ; {
		found, err := db.All(ctx, bs.DB, cursorFields, `
			SELECT b.uid, b.id FROM bet b FORCE INDEX (bet_owed) LEFT JOIN session s FORCE INDEX (session_one_open) ON s.open_uid = b.uid
			WHERE b.owed_since IS NOT NULL AND (s.id IS NULL OR s.status = 'credited') AND`+cashier.Payable("b.uid")+`ORDER BY b.owed_since LIMIT ?`, betsPerBatch)
		if err == nil && len(found) > 0 {
			err = bs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error { return bs.settleAll(ctx, tx, found) })
		}
		if err != nil {
			return fmt.Errorf("pay the bets that wait: %w", err)
		}
		// A second is all that it takes of its loop's lease.
		if len(found) < betsPerBatch || time.Since(began) > time.Second {
			return nil
		}
	}
}
