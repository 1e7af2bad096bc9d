package lobby

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/metrics"
	"github.com/slotd/slotd/internal/base/tracing"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// connectBudget ends before Centrifugo's 4 s, which ends before the SDKs' 5 s.
const connectBudget = 3650 * time.Millisecond

type connectResponse = centrifugo.ProxyResponse[centrifugo.ConnectResult]

var retry = connectResponse{Error: &protocol.ErrRetry}

var errBlocked = errors.New("the merchant refused the player")

func closeWith(why protocol.Disconnect) connectResponse { return connectResponse{Disconnect: &why} }

func (l *Lobby) connect(c *gin.Context) {
	start := time.Now()
	response := l.decide(c)
	api.Reply(c, http.StatusOK, response)
	metrics.ConnectSeconds.WithLabelValues(outcome(response)).Observe(time.Since(start).Seconds())
}

func outcome(response connectResponse) string {
	switch {
	case response.Result != nil:
		return "admitted"
	case response.Error != nil:
		name, _, _ := strings.Cut(response.Error.Message, ":")
		return name
	}
	name, _, _ := strings.Cut(response.Disconnect.Reason, ":")
	return name
}

// decide returns within the budget, even while a transaction that cannot be cancelled runs on.
func (l *Lobby) decide(c *gin.Context) (response connectResponse) {
	who, err := l.readConnect(c)
	if err != nil {
		return closeWith(protocol.Denied(err.Error()))
	}
	if !l.Throttle.Allow(who.claims.Player, time.Now()) {
		return retry
	}
	ctx, span := startConnectSpan(c.Request.Context(), who.claims)
	defer func() { tracing.End(span, outcome(response), false) }()
	ctx, cancel := context.WithTimeout(ctx, connectBudget)
	defer cancel()
	decided := make(chan connectResponse, 1)
	go func() {
		defer func() { // The router's own guard does not reach this goroutine.
			if cause := recover(); cause != nil {
				l.Log.Error("panic", zap.Any("cause", cause), zap.Stack("stack"))
			}
		}()
		response, err := l.admitInTurn(ctx, who)
		if err != nil {
			l.Log.Warn("connect failed", zap.Stringer("uid", who.claims.Player), zap.Error(err))
			response = retry
		}
		decided <- response
	}()
	select {
	case response = <-decided:
		return response
	case <-ctx.Done():
		return retry
	}
}

// connectCall is who is connecting, and why.
type connectCall struct {
	client ids.Client
	claims token.Claims
	press  protocol.Press
	protocol.Abilities
}

// readConnect returns who is connecting. Its errors are short enough for a close frame.
func (l *Lobby) readConnect(c *gin.Context) (connectCall, error) {
	call, err := api.ReadProxyCall[centrifugo.ConnectRequest](c)
	if err != nil || call.Client == "" {
		return connectCall{}, errors.New("malformed connect data")
	}
	hello, err := protocol.ParseHello(call.Data)
	if err != nil {
		return connectCall{}, err
	}
	claims, err := l.Tokens.Check(hello.Token)
	return connectCall{call.Client, claims, hello.Press, hello.Abilities}, err
}

func (l *Lobby) admit(ctx context.Context, who connectCall) (connectResponse, error) {
	claims := who.claims
	access, cause, err := l.checkAccess(ctx, claims)
	if errors.Is(err, catalog.ErrNotFound) {
		cause, err = "token names no player or game here", nil
	}
	if err != nil || cause != "" {
		return closeWith(protocol.Denied(cause)), err
	}
	verdict, err := l.Cashier.Connect(ctx, cashier.Arrival{
		Player: claims.Player, Merchant: claims.Merchant, Game: claims.Game, Client: who.client,
		TokenID: claims.ID, TokenEpoch: claims.Epoch, LaunchReqID: claims.LaunchReqID,
		Press: who.press, Break: access.market.Break(), HasCashier: claims.CashierURL != "", Seamless: access.walletKind == merchant.SeamlessWallet,
	}, l.Courier)
	switch verdict {
	case cashier.Admitted, cashier.AdmittedSeamless:
		currency := access.currency.Code
		meta := centrifugo.Meta{Merchant: claims.Merchant, Currency: currency, Game: claims.Game, AutoSettle: who.AutoSettle, NoRounds: access.isProduct}
		if verdict == cashier.AdmittedSeamless {
			meta.Seamless = &centrifugo.SeamlessMeta{MerchantUID: claims.MerchantUID, LaunchReqID: claims.LaunchReqID}
		}
		counted, others := l.Channels.Shared(protocol.Audience{
			Game: claims.Game, Merchant: claims.Merchant, Currency: currency, PoolOwner: access.realm.PoolOwner(claims.Merchant),
		})
		return connectResponse{Result: centrifugo.Admit(meta, protocol.Welcome{
			Player: claims.Player, Game: claims.Game, Channel: protocol.UserChannel(claims.Game, claims.Player),
			Currency: currency, Decimals: access.currency.Decimals, BetLevels: access.betLevels, Seamless: meta.Seamless != nil,
		}, counted, others)}, nil
	case cashier.NoBalance:
		return closeWith(protocol.NoBalance), nil
	case cashier.Denied:
		return closeWith(protocol.Denied("the merchant refused the debit")), nil
	case cashier.Blocked:
		return closeWith(protocol.Denied(errBlocked.Error())), nil
	case cashier.Overtaken:
		return closeWith(protocol.Kicked), nil
	case cashier.SentAway:
		return closeWith(protocol.StaysAway), nil
	default:
		return retry, err
	}
}

// access is what a token opens.
type access struct {
	entrance
	market     catalog.Market
	currency   catalog.Currency
	realm      catalog.Realm
	walletKind merchant.Kind
}

// checkAccess holds a token against the catalog as it is now.
func (l *Lobby) checkAccess(ctx context.Context, claims token.Claims) (a access, cause string, err error) {
	player, err := l.tokenPlayer(ctx, claims)
	if err != nil {
		return a, "", err
	}
	if claims.Epoch != player.TokenEpoch {
		return a, token.ErrRevoked.Error(), nil
	}
	owner, err := l.Catalog.Merchant(ctx, claims.Merchant)
	if err != nil {
		return a, "", err
	}
	a.market, a.realm, a.walletKind = owner.MarketIn(player.Currency), player.Realm, owner.WalletKind
	if a.currency, err = l.Catalog.Currency(ctx, player.Currency); err != nil {
		return a, "", err
	}
	if a.entrance, err = l.entrance(ctx, claims.Merchant, player.Currency, claims.Game); err != nil {
		return a, "", err
	}
	if claims.IsDemo() {
		player, err = l.visitor(ctx, claims)
	}
	return a, a.denial(owner, player), err
}
