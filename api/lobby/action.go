package lobby

import (
	"context"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const (
	maxActionBytes = 4 << 10
	// actionsAtOnce leaves connections in the pool for play and transfers, however many players rush for one prize.
	actionsAtOnce = 8
	actionWait    = 10 * time.Second
)

// forAction makes a route by which a player takes part in something. Whoever may not play may not do that either.
func forAction[In, Out any](l *Lobby, serve func(context.Context, catalog.Player, In) (Out, error)) gin.HandlerFunc {
	return forRequest(l, func(ctx context.Context, call playerCall, in In) (out Out, err error) {
		_, cause, err := l.checkAccess(ctx, call.Claims)
		if err != nil {
			return out, err
		}
		if cause != "" {
			return out, refusal.Forbidden.Errorf("%s", cause)
		}
		return serve(ctx, call.player, in)
	})
}

// forRequest makes a route to which a player with a live token posts a body.
func forRequest[In, Out any](l *Lobby, serve func(context.Context, playerCall, In) (Out, error)) gin.HandlerFunc {
	return respond(l, func(r *http.Request) (out Out, err error) {
		// The body comes before any wait, which could outlast the time allowed for reading it.
		body, err := api.ReadBody(r, maxActionBytes)
		if err != nil {
			return out, err
		}
		select {
		case l.actions <- struct{}{}:
			defer func() { <-l.actions }()
		case <-time.After(actionWait):
			return out, errBusy
		}
		return authenticate(l, func(ctx context.Context, call playerCall) (out Out, err error) {
			if call.ended != nil {
				return out, badToken(call.ended)
			}
			in, err := wire.Decode[In](body)
			if err != nil {
				return out, api.BadRequest(err)
			}
			return serve(ctx, call, in)
		})(r)
	})
}
