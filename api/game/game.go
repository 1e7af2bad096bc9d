// Package game is Centrifugo's publish proxy, through which every command
// arrives. Its answer replaces the publication, so a reply costs no further call.
package game

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/base/throttle"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Game is the game role.
type Game struct {
	Dealer   *play.Dealer
	Throttle *throttle.Throttle[ids.Player]
	// DemoThrottle limits the commands of all demos together, so that they cannot crowd real ones out.
	DemoThrottle *throttle.Throttle[struct{}]
	Log          *zap.Logger
}

// Mount adds the game's route.
func (g *Game) Mount(proxy gin.IRoutes) {
	proxy.POST("/publish", g.publish)
}

type response = centrifugo.ProxyResponse[centrifugo.PublishResult]

func (g *Game) publish(c *gin.Context) {
	start := time.Now()
	request, err := g.read(c)
	var reply protocol.Payload
	ctx, span := c.Request.Context(), tracing.None
	command, outcome := "unread", "answered"
	if err == nil {
		command = request.Command.CommandCode().Type()
		ctx, span = startSpan(ctx, command, request)
		reply, err = g.Dealer.Serve(ctx, request)
	}

	if refusal, ok := errors.AsType[protocol.Error](err); ok {
		outcome, _, _ = strings.Cut(refusal.Message, ":")
		api.Reply(c, http.StatusOK, response{Error: &refusal})
	} else if err != nil {
		// The client sees Centrifugo's internal error, which tells it that the outcome is unknown.
		outcome = "failed"
		g.Log.Error("command failed", zap.Error(err))
		api.Fail(c, api.Unavailable)
	} else {
		api.Reply(c, http.StatusOK, response{Result: &centrifugo.PublishResult{Data: protocol.Wrap(reply)}})
	}
	metrics.CommandSeconds.WithLabelValues(command, outcome).Observe(time.Since(start).Seconds())
	tracing.End(span, outcome, outcome == "failed")
}

// startSpan begins a trace for a command that may call a seamless wallet. Any other would be one span, and its histogram says as much.
func startSpan(ctx context.Context, command string, r play.Request) (context.Context, trace.Span) {
	if r.Seamless == nil || !tracing.On() {
		return ctx, tracing.None
	}
	return tracing.Start(ctx, command, trace.WithSpanKind(trace.SpanKindServer),
		trace.WithAttributes(tracing.Merchant(r.Merchant), tracing.Player(r.Player), tracing.Game(r.Game)))
}

// read returns a command that its sender may send now, or a protocol.Error.
func (g *Game) read(c *gin.Context) (play.Request, error) {
	call, err := api.ReadProxyCall[centrifugo.PublishRequest](c)
	if err != nil {
		return play.Request{}, protocol.BadRequest(err)
	}
	player, ok := ids.Parse[ids.Player](call.User)
	if ok && !g.Throttle.Allow(player, time.Now()) {
		return play.Request{}, protocol.ErrBusy
	}
	if call.Meta.Demo && !g.DemoThrottle.Allow(struct{}{}, time.Now()) {
		return play.Request{}, protocol.ErrBusy
	}
	// Centrifugo lets a client publish to any channel of the namespace.
	if !ok || call.Meta.NoRounds || call.Channel != protocol.UserChannel(call.Meta.Game, player) {
		return play.Request{}, protocol.ErrForbidden
	}
	command, err := protocol.ParseCommand(call.Data)
	request := play.Request{
		Player: player, Merchant: call.Meta.Merchant, Currency: call.Meta.Currency, Game: call.Meta.Game,
		Client: call.Client, Command: command, AutoSettle: call.Meta.AutoSettle, Demo: call.Meta.Demo,
	}
	if s := call.Meta.Seamless; s != nil {
		request.Seamless = &cashier.Customer{
			Player: player, Merchant: request.Merchant, MerchantUID: s.MerchantUID, Currency: request.Currency, Game: request.Game, LaunchReqID: s.LaunchReqID,
		}
	}
	return request, err
}
