package lobby

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/wire"
)

// maxClientLength is far above the length of Centrifugo's ids.
const maxClientLength = 64

type connectionRequest struct {
	Client ids.Client `json:"client"`
}

type leaveResponse struct {
	Left bool `json:"left"`
}

// forConnection makes a route about one of a player's connections. It takes a token that has expired or was revoked too, since
// a connection outlasts its token.
func forConnection[Out any](l *Lobby, serve func(context.Context, playerCall, ids.Client) (Out, error)) gin.HandlerFunc {
	return withBody(l, func(ctx context.Context, call playerCall, in connectionRequest) (out Out, err error) {
		if err := wire.CheckLength("client", string(in.Client), 1, maxClientLength); err != nil {
			return out, api.BadRequest(err)
		}
		return serve(ctx, call, in.Client)
	})
}

// withBody is forPlayer for a post. It does not wait among the actions: a rush for a prize must not keep anybody from their money or their game.
func withBody[In, Out any](l *Lobby, serve func(context.Context, playerCall, In) (Out, error)) gin.HandlerFunc {
	return respond(l, func(r *http.Request) (out Out, err error) {
		body, err := api.ReadBody(r, maxActionBytes)
		if err != nil {
			return out, err
		}
		return authenticate(l, func(ctx context.Context, call playerCall) (out Out, err error) {
			in, err := wire.Decode[In](body)
			if err != nil {
				return out, api.BadRequest(err)
			}
			return serve(ctx, call, in)
		})(r)
	})
}

func (l *Lobby) leave(ctx context.Context, call playerCall, client ids.Client) (out leaveResponse, err error) {
	out.Left, err = l.Cashier.Leave(ctx, call.Player, client, l.Dispatcher)
	return out, err
}
