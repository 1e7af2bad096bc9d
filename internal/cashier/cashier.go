// Package cashier moves money between merchants and wallets. It owns the two
// state machines that do so, sessions and transfers.
//
// It is safe because every step takes the player's wallet lock, decides from
// what it reads under that lock, and may be repeated; and because a transfer
// is committed, whole, before its merchant hears of it.
package cashier

import (
	"time"

	"go.uber.org/zap"

	"github.com/google/uuid"

	"github.com/slotd/slotd/internal/breaker"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/group"
	"github.com/slotd/slotd/internal/ids"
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

	steps     group.Queue[*step]
	awaited   sharedRead[map[uuid.UUID]ids.Client]
	standings sharedRead[map[ids.Player]SessionStatus]
}
