package jackpot

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Announce tells a pool's players what it holds.
func Announce(ctx context.Context, hub *centrifugo.Client, key Key, amount money.Amount) error {
	if err := hub.Publish(ctx, hub.Channels.Jackpot(key.Game, key.Currency, key.Owner), protocol.Jackpot{Jackpot: amount}); err != nil {
		return fmt.Errorf("announce the jackpot of %s: %w", key.Game, err)
	}
	return nil
}

// Broadcaster announces the pools that have changed. Its caller sets the pace.
type Broadcaster struct {
	db        *db.DB
	hub       *centrifugo.Client
	announced map[Key]money.SubUnits
}

// NewBroadcaster returns a Broadcaster, which one goroutine may use.
func NewBroadcaster(database *db.DB, hub *centrifugo.Client) *Broadcaster {
	return &Broadcaster{database, hub, map[Key]money.SubUnits{}}
}

// Broadcast announces each pool that differs from the last time.
func (b *Broadcaster) Broadcast(ctx context.Context) error {
	pools, err := readWhere(ctx, b.db, false, "")
	if err != nil {
		return err
	}
	for key, pool := range pools {
		if b.announced[key] == pool.read {
			continue
		}
		if err := Announce(ctx, b.hub, key, pool.Amount()); err != nil {
			return err
		}
		b.announced[key] = pool.read
	}
	return nil
}
