// Package game is Centrifugo's publish proxy, through which every command
// arrives. Its answer replaces the publication, so a reply costs no further call.
package game

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/ids"
	"github.com/slotd/slotd/internal/play"
	"github.com/slotd/slotd/internal/protocol"
	"github.com/slotd/slotd/internal/throttle"
)

// Game is the game role.
type Game struct {
	Dealer   *play.Dealer
	Throttle *throttle.Throttle
	Log      *zap.Logger
}

// Mount adds the game's route.
func (g *Game) Mount(proxy gin.IRoutes) {
	proxy.POST("/publish", g.publish)
}

type response = centrifugo.ProxyResponse[centrifugo.PublishResult]

func (g *Game) publish(c *gin.Context) {
	call, err := api.ReadProxyCall[centrifugo.PublishRequest](c)
	if err != nil {
		api.Reply(c, http.StatusOK, response{Error: new(protocol.BadRequest(err))})
		return
	}
	reply, err := g.serve(c.Request.Context(), call)
	if refusal, ok := errors.AsType[protocol.Error](err); ok {
		api.Reply(c, http.StatusOK, response{Error: &refusal})
	} else if err != nil {
		// The client sees Centrifugo's internal error, which tells it that the outcome is unknown.
		g.Log.Error("command failed", zap.Error(err))
		api.Fail(c, api.Unavailable)
	} else {
		api.Reply(c, http.StatusOK, response{Result: &centrifugo.PublishResult{Data: protocol.Wrap(reply)}})
	}
}

func (g *Game) serve(ctx context.Context, call centrifugo.PublishRequest) (protocol.Payload, error) {
	player, ok := ids.Parse[ids.Player](call.User)
	if !ok {
		return nil, protocol.ErrForbidden
	}
	if !g.Throttle.Allow(player, time.Now()) {
		return nil, protocol.ErrBusy
	}
	// Centrifugo lets a client publish to any channel of the namespace.
	if call.Channel != protocol.UserChannel(call.Meta.Game, player) {
		return nil, protocol.ErrForbidden
	}
	command, err := protocol.ParseCommand(call.Data)
	if err != nil {
		return nil, err
	}
	return g.Dealer.Serve(ctx, play.Request{
		Player: player, Merchant: call.Meta.Merchant, Game: call.Meta.Game, Client: call.Client, Command: command,
	})
}
