package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// playerCall is a player's HTTP request, with a token that we signed.
type playerCall struct {
	token.Claims
	player catalog.Player
	// ended is why the token no longer opens anything private, or nil.
	ended error
	query url.Values
}

// frozen reports that the player is to be offered nothing.
func (call playerCall) frozen() bool { return call.player.Freeze.Frozen() }

func (call playerCall) customer() cashier.Customer {
	return cashier.Customer{
		Player: call.Player, Merchant: call.Merchant, MerchantUID: call.MerchantUID, Currency: call.player.Currency, Game: call.Game, LaunchReqID: call.LaunchReqID,
	}
}

// forPlayer makes a player's route out of a function. The token comes in a header, and so stays out of access logs.
func forPlayer[Out any](l *Lobby, serve func(context.Context, playerCall) (Out, error)) gin.HandlerFunc {
	return respond(l, authenticate(l, serve))
}

func authenticate[Out any](l *Lobby, serve func(context.Context, playerCall) (Out, error)) func(*http.Request) (Out, error) {
	return func(r *http.Request) (out Out, err error) {
		claims, err := l.Tokens.Check(bearer(r))
		call := playerCall{Claims: claims, ended: err, query: r.URL.Query()}
		if err != nil && !errors.Is(err, token.ErrExpired) {
			return out, badToken(err)
		}
		if !l.Throttle.Allow(claims.Player, time.Now()) {
			return out, errBusy
		}
		if claims.IsDemo() {
			if err := l.limitDemo(r); err != nil {
				return out, err
			}
		}
		ctx, span := startPlayerSpan(r, claims)
		defer func() { endRequest(span, err) }()
		if call.player, err = l.tokenPlayer(ctx, claims); errors.Is(err, catalog.ErrNotFound) && claims.IsDemo() {
			return out, badToken(errDemoEnded)
		} else if errors.Is(err, catalog.ErrNotFound) {
			return out, badToken(token.ErrInvalid)
		} else if err != nil {
			return out, err
		}
		if claims.Epoch != call.player.TokenEpoch {
			call.ended = token.ErrRevoked
		}
		return serve(ctx, call)
	}
}

// forLiveToken is forPlayer for what only a live token may read.
func forLiveToken[Out any](l *Lobby, serve func(context.Context, playerCall) (Out, error)) gin.HandlerFunc {
	return forPlayer(l, func(ctx context.Context, call playerCall) (out Out, err error) {
		if call.ended != nil {
			return out, badToken(call.ended)
		}
		return serve(ctx, call)
	})
}

var errBusy = refusal.TooMany.Errorf("too many requests")

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func badToken(cause error) api.Error {
	return api.Error{Status: http.StatusUnauthorized, Code: "denied", Message: cause.Error()}
}

// tokenPlayer returns the player whom a token names, by both of their ids.
func (l *Lobby) tokenPlayer(ctx context.Context, claims token.Claims) (catalog.Player, error) {
	lookUp := l.Catalog.Player
	if claims.IsDemo() {
		lookUp = l.Catalog.DemoPlayer
	}
	player, err := lookUp(ctx, claims.Player)
	if err == nil && (player.Merchant != claims.Merchant || player.MerchantUID != claims.MerchantUID) {
		err = catalog.ErrNotFound
	}
	return player, err
}

// privateID is queryID for what only a live token may read.
func privateID[T ~int64](call playerCall, parameter string) (T, error) {
	if call.ended != nil {
		return 0, badToken(call.ended)
	}
	return queryID[T](call, parameter)
}

// queryID returns the positive integer in a query parameter, or 0 without one.
func queryID[T ~int64](call playerCall, parameter string) (T, error) {
	id, ok := ids.Parse[T](call.query.Get(parameter))
	if !ok && call.query.Has(parameter) {
		return 0, api.BadRequest(fmt.Errorf("%s must be a positive integer", parameter))
	}
	return id, nil
}

func paged[T any](list func(context.Context, ids.Player, history.Cursor) (history.Page[T], error)) func(context.Context, playerCall) (history.Page[T], error) {
	return func(ctx context.Context, call playerCall) (history.Page[T], error) {
		before, err := privateID[history.Cursor](call, "before")
		if err != nil {
			return history.Page[T]{}, err
		}
		return list(ctx, call.Player, before)
	}
}
