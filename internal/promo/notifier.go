package promo

import (
	"context"
	"maps"
	"slices"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Notifier pushes news to players. A push that fails is only logged: all that it says can be read over HTTP.
type Notifier struct {
	DB  *db.DB
	Hub *centrifugo.Client
	Log *zap.Logger
	// Products are what a player can be in besides the games.
	Products []ids.Game
}

// NotifyAll tells a merchant's connected players in a currency, all but the frozen, whom ApplyFreeze has muted, and reports whether that worked.
func (n Notifier) NotifyAll(ctx context.Context, merchant ids.Merchant, currency string, news protocol.Payload) bool {
	return n.note(n.Hub.Publish(ctx, n.Hub.Channels.Merchant(merchant, currency), news))
}

// NotifyEach gives each player who is in a game their own news, unless they are frozen, and reports whether that worked.
func (n Notifier) NotifyEach(ctx context.Context, news map[ids.Player]protocol.Payload) bool {
	found, err := n.listenersAmong(ctx, slices.Collect(maps.Keys(news)))
	byChannel := map[string]protocol.Payload{}
	for _, l := range found {
		if !l.frozen {
			byChannel[protocol.UserChannel(l.Game, l.Player)] = news[l.Player]
		}
	}
	return n.note(err) && n.note(n.Hub.PublishEach(ctx, byChannel))
}

func (n Notifier) note(err error) (fine bool) {
	if err != nil {
		n.Log.Warn("news not pushed", zap.Error(err))
	}
	return err == nil
}
