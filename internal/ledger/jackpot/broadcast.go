package jackpot

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Announce tells a game's players what the pool holds.
func Announce(ctx context.Context, hub *centrifugo.Client, game ids.Game, amount money.Amount) error {
	if err := hub.Publish(ctx, protocol.GameChannel(game), protocol.Jackpot{Jackpot: amount}); err != nil {
		return fmt.Errorf("announce the jackpot of %s: %w", game, err)
	}
	return nil
}

// Broadcaster announces the pools that have changed. Its caller sets the pace.
type Broadcaster struct {
	db        *db.DB
	hub       *centrifugo.Client
	announced map[ids.Game]money.SubUnits
}

// NewBroadcaster returns a Broadcaster, which one goroutine may use.
func NewBroadcaster(database *db.DB, hub *centrifugo.Client) *Broadcaster {
	return &Broadcaster{database, hub, map[ids.Game]money.SubUnits{}}
}

// Broadcast announces each pool that differs from the last time.
func (b *Broadcaster) Broadcast(ctx context.Context) error {
	games, err := db.All(ctx, b.db, db.Value[ids.Game], `SELECT DISTINCT game_id FROM jackpot_pool`)
	if err != nil {
		return fmt.Errorf("list jackpot pools: %w", err)
	}
	if len(games) == 0 {
		return nil
	}
	pools, err := Read(ctx, b.db, games)
	if err != nil {
		return err
	}
	for game, pool := range pools {
		if b.announced[game] == pool.read {
			continue
		}
		if err := Announce(ctx, b.hub, game, pool.Amount()); err != nil {
			return err
		}
		b.announced[game] = pool.read
	}
	return nil
}
