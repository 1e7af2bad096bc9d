package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/money"
)

var errEnough = errors.New("the rule has all the violations that it can report")

// followBalances walks the ledger player by player, keeping only the entry before.
// A window function would do the same, but MySQL sorts a copy of the whole ledger for it.
func followBalances(ctx context.Context, a auditor) (details []string, _ error) {
	type entry struct {
		id            int64
		player        ids.Player
		amount, after money.Amount
	}
	var previous entry
	err := db.Each(ctx, a.snapshot,
		func(e *entry) []any { return []any{&e.id, &e.player, &e.amount, &e.after} },
		func(e *entry) error {
			expected := e.amount
			if e.player == previous.player {
				expected += previous.after
			}
			if previous = *e; e.after != expected {
				details = append(details, fmt.Sprintf("entry %d of player %d ends at %d, not %d", e.id, e.player, e.after, expected))
			}
			if len(details) == maxPerRule {
				return errEnough
			}
			return nil
		}, `SELECT id, uid, amount, balance_after FROM wallet_log FORCE INDEX (wallet_log_player) ORDER BY uid, id`)
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return details, nil
}
