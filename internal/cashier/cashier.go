// Package cashier moves money between merchants and wallets. It owns the two
// state machines that do so, sessions and transfers.
//
// It is safe because every step takes the player's wallet lock, decides from
// what it reads under that lock, and may be repeated; and because a transfer
// is committed, whole, before its merchant hears of it.
package cashier

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/breaker"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/presence"
)

// Cashier runs the steps. Set its exported fields before use.
type Cashier struct {
	DB        *db.DB
	Catalog   *catalog.Catalog
	Merchants *merchant.Client
	Breaker   *breaker.Breaker
	Hub       *centrifugo.Client
	Presence  *presence.Watch
	Log       *zap.Logger
	// Grace is how long a player may be away before their money goes back.
	Grace time.Duration
}

// locked is a transaction that holds one player's wallet.
type locked struct {
	tx *db.Tx
	*ledger.Wallet
}

// withWallet runs one step under a player's lock, and commits it with the entries that it posted.
func (c *Cashier) withWallet(ctx context.Context, player ids.Player, step func(context.Context, locked) error) error {
	return c.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		wallet, err := ledger.Lock(ctx, tx, player)
		if err != nil {
			return err
		}
		if err := step(ctx, locked{tx, wallet}); err != nil {
			return err
		}
		ledger.Write(tx, wallet)
		return nil
	})
}
