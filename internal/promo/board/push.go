package board

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Push says that a day's boards have changed. It is for all of the merchant's players in their currency, and names none.
type Push struct {
	Date       string `json:"date"`
	Generation int64  `json:"generation"`
	Changed    []Kind `json:"changed"`
	Frozen     bool   `json:"frozen"`
}

// Code implements protocol.Payload.
func (Push) Code() protocol.Code { return CodePush }

// Type implements protocol.FeaturePush.
func (Push) Type() string { return "boards" }

// Progress says that one of a player's own attempts has changed.
type Progress struct {
	Date string `json:"date"`
	Attempt
}

// Code implements protocol.Payload.
func (Progress) Code() protocol.Code { return CodeProgress }

// Type implements protocol.FeaturePush.
func (Progress) Type() string { return "board_attempt" }

// change is a transaction that holds a day, and the news that it makes.
type change struct {
	*day
	tx *db.Tx

	// announce says that there is news for all, even if no board has other rows.
	announce bool
	changed  []Kind
	touched  []attempt
}

func (c *change) notify(ctx context.Context, notifier promo.Notifier) {
	if c.announce || len(c.changed) > 0 {
		notifier.NotifyAll(ctx, c.window.Merchant, c.window.Currency, Push{c.date(), c.generation, c.changed, c.frozen()})
	}
	own := map[ids.Player]protocol.Payload{}
	for _, a := range c.touched {
		own[a.player] = Progress{c.date(), a.show(c.now)}
	}
	notifier.NotifyEach(ctx, own)
}
