package suite

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/dev/cluster"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// memoryWallet answers in a sandbox merchant's place, so that a run measures slotd and not that merchant's MySQL.
type memoryWallet struct {
	database string
	delay    atomic.Int64

	mu       sync.Mutex
	balances map[string]money.Amount
	booked   map[ids.Transfer]bool
}

// answerFromMemory takes over a merchant's balances, until store gives them back.
func (t *trial) answerFromMemory(ctx context.Context, m *cluster.Merchant) (*memoryWallet, error) {
	w := &memoryWallet{database: m.Name, balances: map[string]money.Amount{}, booked: map[ids.Transfer]bool{}}
	var balance money.Amount
	if err := db.Each(ctx, t.cluster.DB, func(player *string) []any { return []any{player, &balance} },
		func(player *string) error { w.balances[*player] = balance; return nil }, `SELECT player, balance FROM `+w.database+`.account`); err != nil {
		return nil, fmt.Errorf("read the merchant's balances: %w", err)
	}
	m.SetFault(func(c cluster.Call) {
		time.Sleep(time.Duration(w.delay.Load()))
		c.Answer(fmt.Appendf(nil, `{"req_id":%q,"status":"done","amount":%d,"currency":%q,"balance":%d}`, c.ReqID, c.Amount, c.Currency, w.apply(c.Request)))
	})
	return w, nil
}

// apply refuses nothing, since bots never run out. A rollback is an error in a benchmark, and its bot reports that.
func (w *memoryWallet) apply(r merchant.Request) (balance money.Amount) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.booked[r.ReqID] {
		if w.booked[r.ReqID] = true; r.Action == merchant.Bet {
			r.Amount = -r.Amount
		}
		w.balances[r.MerchantUID] += r.Amount
	}
	return w.balances[r.MerchantUID]
}

func (w *memoryWallet) store(ctx context.Context, database *db.DB) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return database.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		rows := db.NewChanges(w.database+".account", "player", "balance")
		for player, balance := range w.balances {
			rows.Add(player, balance)
		}
		tx.Update(rows, "")
		return nil
	})
}
