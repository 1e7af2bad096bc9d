// Package cashier moves money between merchants and wallets. It owns the two
// state machines that do so, sessions and transfers.
//
// It is safe because every step takes the player's wallet lock, decides from
// what it reads under that lock, and may be repeated; and because a transfer
// is committed, whole, before its merchant hears of it.
//
// A seamless wallet's bets, wins and rollbacks are transfers too; see seamless.go.
package cashier

import (
	"time"

	"github.com/google/uuid"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/wallet/group"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Cashier runs the steps. Set its exported fields before use.
type Cashier struct {
	DB       *db.DB
	Catalog  *catalog.Catalog
	Calls    *walletcall.Caller
	Breaker  *breaker.Breaker
	Hub      *centrifugo.Client
	Presence *presence.Watch
	Log      *zap.Logger
	// Grace is how long a player may be away before their money goes back.
	Grace time.Duration
	// Products are what a player can be in besides the games. One needs no money to stay there.
	Products []ids.Game
	// DebtCollectors get their turn when a deposit reaches a wallet that has a debt.
	DebtCollectors []DebtCollector

	roundIDs RoundIDs
	wins     confirmedWins
	steps    group.Queue[*step]
	awaited  sharedRead[map[uuid.UUID]ids.Client]
	statuses sharedRead[map[ids.Player]SessionStatus]
}
