package promo

import (
	"context"
	"maps"
	"slices"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/db"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/protocol"
)

// Herald pushes news to players. A push that fails is only logged: all that it says can be read over HTTP.
type Herald struct {
	DB  *db.DB
	Hub *centrifugo.Client
	Log *zap.Logger
}

// TellAll tells all of a merchant's connected players, and reports whether that worked.
func (h Herald) TellAll(ctx context.Context, merchant ids.Merchant, news protocol.Payload) bool {
	return h.note(h.Hub.Publish(ctx, protocol.MerchantChannel(merchant), news))
}

// TellEach gives each player who is in a game their own news.
func (h Herald) TellEach(ctx context.Context, news map[ids.Player]protocol.Payload) {
	if len(news) == 0 {
		return
	}
	type seat struct {
		player ids.Player
		game   ids.Game
	}
	byChannel := map[string]protocol.Payload{}
	list, args := db.List(slices.Collect(maps.Keys(news)))
	err := db.Each(ctx, h.DB, func(s *seat) []any { return []any{&s.player, &s.game} },
		func(s *seat) error { byChannel[protocol.UserChannel(s.game, s.player)] = news[s.player]; return nil },
		`SELECT uid, game_id FROM session FORCE INDEX (session_one_open) WHERE status = 'credited' AND open_uid IN `+list, args...)
	if h.note(err) {
		h.note(h.Hub.PublishEach(ctx, byChannel))
	}
}

func (h Herald) note(err error) (fine bool) {
	if err != nil {
		h.Log.Warn("news not pushed", zap.Error(err))
	}
	return err == nil
}
