package audit

import (
	"context"
	"errors"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

var errEnough = errors.New("the rule has all the violations that it can report")

// playersPerPass bounds the audit's memory, which holds a balance for each of them.
const playersPerPass = 1_000_000

// followBalances walks the ledger, keeping only each player's last balance. A window
// function would do the same, but MySQL sorts a copy of the whole ledger for it.
func followBalances(ctx context.Context, a Books) ([]string, error) {
	players, err := db.One(ctx, a.Snapshot, db.Value[int], `SELECT COUNT(*) FROM wallet`)
	if err != nil {
		return nil, err
	}
	return followBalancesIn(ctx, a.Snapshot, 1+players/playersPerPass)
}

// followBalancesIn deals the players out to the passes by their ids.
func followBalancesIn(ctx context.Context, snapshot db.Reader, passes int) (details []string, err error) {
	type entry struct {
		id            int64
		player        ids.Player
		amount, after money.Amount
	}
	for pass := 0; pass < passes && err == nil; pass++ {
		balances := map[ids.Player]money.Amount{}
		err = db.Each(ctx, snapshot,
			func(e *entry) []any { return []any{&e.id, &e.player, &e.amount, &e.after} },
			func(e *entry) error {
				if expected := balances[e.player] + e.amount; e.after != expected {
					details = append(details, fmt.Sprintf("entry %d of player %d ends at %d, not %d", e.id, e.player, e.after, expected))
				}
				balances[e.player] = e.after
				if len(details) == maxPerRule {
					return errEnough
				}
				return nil
			}, `SELECT id, uid, amount, balance_after FROM wallet_log FORCE INDEX (PRIMARY) WHERE ABS(uid) % ? = ? ORDER BY id`, passes, pass)
	}
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return details, nil
}
