package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"go.opentelemetry.io/otel/trace"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

const (
	// launchesAtOnce leaves connections in the pool for play and for other merchants, however slow one merchant's launches are.
	launchesAtOnce = 4
	launchWait     = 2 * time.Second

	maxLangLength = 35
)

type launchRequest struct {
	ReqID       wire.ID                   `json:"req_id"`
	MerchantUID wire.ID                   `json:"merchant_uid"`
	Game        ids.Game                  `json:"gameId"`
	Nickname    *string                   `json:"nickname"`
	Avatar      *string                   `json:"avatar"`
	Lang        *string                   `json:"lang"`
	VIPLevel    *int                      `json:"vip_level"`
	ReturnURL   string                    `json:"return_url"`
	CashierURL  string                    `json:"cashier_url"`
	Others      map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // It knows only encoding/json's options.
}

type launchResponse struct {
	GameURL     string    `json:"gameUrl"`
	Token       string    `json:"token"`
	WSURL       string    `json:"wsUrl"`
	ExpiresAt   time.Time `json:"expiresAt"`
	Orientation string    `json:"orientation"`
	Currency    string    `json:"currency"`
	Mode        string    `json:"mode,omitzero"`
}

func (r launchRequest) isDemo() bool {
	demo, _ := namedMode(r.Others)
	return demo
}

func (r launchRequest) check(caller catalog.Merchant, demo bool) error {
	shortestUID := 1
	if demo {
		shortestUID = 0
	}
	optional := func(text *string) string { return *cmp.Or(text, new("")) }
	return cmp.Or(
		wire.CheckLength("req_id", r.ReqID, 1, 64),
		wire.CheckLength("merchant_uid", r.MerchantUID, shortestUID, 64),
		wire.CheckLength("gameId", r.Game, 1, 32),
		wire.CheckLength("nickname", optional(r.Nickname), 0, 64),
		wire.CheckLength("avatar", optional(r.Avatar), 0, 512),
		wire.CheckLength("lang", optional(r.Lang), 0, maxLangLength),
		wire.CheckRange("vip_level", *cmp.Or(r.VIPLevel, new(0)), 0, catalog.MaxVIPLevel),
		caller.CheckLink("return_url", r.ReturnURL), caller.CheckLink("cashier_url", r.CashierURL),
	)
}

// limitLaunches is apart from the limit of the merchant's other calls, so that a rush of players cannot hold up a freeze.
func (l *Lobby) limitLaunches(who *signer) (done func(), err error) {
	if l.LaunchThrottle != nil && !l.LaunchThrottle.Allow(who.id, time.Now()) {
		return nil, errBusy
	}
	select {
	case who.launches <- struct{}{}:
		return func() { <-who.launches }, nil
	case <-time.After(launchWait):
		return nil, errBusy
	}
}

// launch returns a game URL. It moves no money, and may be repeated freely.
func (l *Lobby) launch(ctx context.Context, caller catalog.Merchant, r launchRequest) (*launchResponse, error) {
	demo, modeErr := namedMode(r.Others)
	currency, err := namedCurrency(r.Others, caller)
	if err := cmp.Or(modeErr, r.check(caller, demo), err); err != nil {
		return nil, api.BadRequest(err)
	}
	if caller.RestoreAwaits != "" && r.MerchantUID != "" { // They may have excluded themselves since the backup.
		return nil, l.refuseForRestore(ctx, caller)
	}
	var known catalog.Player
	if r.MerchantUID != "" && (demo || (currency == "" && len(caller.OtherCurrencies) > 0)) {
		if known, err = l.Catalog.PlayerNamed(ctx, caller.ID, string(r.MerchantUID)); err != nil && !errors.Is(err, catalog.ErrNotFound) {
			return nil, err
		}
		currency = cmp.Or(currency, known.Currency)
	}
	game, err := l.entrance(ctx, caller.ID, cmp.Or(currency, caller.Currency), r.Game)
	if errors.Is(err, catalog.ErrNotFound) {
		return nil, api.Error{Status: http.StatusNotFound, Code: "unknown_game", Message: fmt.Sprintf("there is no game %q", r.Game)}
	}
	if err != nil {
		return nil, err
	}
	// Before the player is saved, so that a refusal changes nothing. Whoever is frozen is offered no demo either.
	if cause := game.denial(caller, known); cause != "" {
		return nil, denied(cause)
	}
	claims := token.Claims{Game: r.Game, LaunchReqID: string(r.ReqID), ReturnURL: r.ReturnURL}
	if demo {
		claims.Visitor = string(r.MerchantUID)
		return l.startDemo(ctx, caller, game, claims, *cmp.Or(r.Lang, &known.Lang))
	}
	profile := catalog.Profile{Nickname: r.Nickname, Avatar: r.Avatar, Lang: r.Lang, VIPLevel: r.VIPLevel, Currency: currency}
	player, err := l.Catalog.SavePlayer(ctx, caller.ID, string(r.MerchantUID), profile)
	if errors.Is(err, catalog.ErrOtherCurrency) {
		other, _ := errors.AsType[refusal.Error](err)
		return nil, api.Error{Status: http.StatusConflict, Code: "other_currency", Message: other.Error()}
	}
	if err != nil {
		return nil, err
	}
	if cause := game.denial(caller, player); cause != "" {
		return nil, denied(cause)
	}
	claims.CashierURL = cmp.Or(r.CashierURL, caller.CashierURL) // A demo has none.
	return l.issue(ctx, caller, player, game, claims)
}

// issue adds the player, and the merchant's defaults, to what a launch has said, and signs it.
func (l *Lobby) issue(ctx context.Context, owner catalog.Merchant, player catalog.Player, game entrance, claims token.Claims) (*launchResponse, error) {
	claims.Player, claims.Merchant, claims.MerchantUID, claims.Epoch = player.ID, owner.ID, player.MerchantUID, player.TokenEpoch
	claims.ReturnURL = cmp.Or(claims.ReturnURL, owner.ReturnURL)
	claims.Trace = tracing.ParentOf(ctx)
	trace.SpanFromContext(ctx).SetAttributes(tracing.Player(player.ID), tracing.Game(claims.Game))
	issuer, now := l.Tokens, time.Now()
	issuer.Lifetime = cmp.Or(time.Duration(owner.TokenSeconds)*time.Second, issuer.Lifetime)
	if !claims.Expires.IsZero() { // It takes the place of an earlier token.
		issuer.Lifetime = claims.Expires.Sub(now)
	}
	jwt, expires, err := issuer.Issue(claims, now)
	if err != nil {
		return nil, err
	}
	// A browser sends the fragment to no server, so the token stays out of access logs.
	gameURL := fmt.Sprintf("%s%s#token=%s", strings.TrimRight(l.PublicURL, "/"), game.path, jwt)
	response := &launchResponse{GameURL: gameURL, Token: jwt, WSURL: l.WSURL, ExpiresAt: expires, Orientation: game.orientation, Currency: player.Currency}
	if claims.IsDemo() {
		response.Mode = "demo"
	}
	return response, nil
}

func denied(cause string) api.Error {
	return api.Error{Status: http.StatusForbidden, Code: "denied", Message: cause}
}
