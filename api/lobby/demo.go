package lobby

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/token"
)

const (
	// DemoStartsPerSecond is how many demos of one merchant may start, on each server.
	DemoStartsPerSecond = 10
	// demosAtOnce is all of the pool's connections that demos can hold while they start and connect.
	demosAtOnce = 2
	demoWait    = 2 * time.Second
)

// demoRoutes are all that a demo's token opens. Whatever is added for players is closed to demos until it is listed.
var demoRoutes = []string{"/rules", "/history", "/statement", "/replay", "/leave"}

var errDemoEnded = errors.New("this demo has ended")

// limitDemo holds a demo to its routes, and to the allowance that all demos share.
func (l *Lobby) limitDemo(r *http.Request) error {
	if !slices.Contains(demoRoutes, r.URL.Path) {
		return refusal.Forbidden.Errorf("this is not part of demo play")
	}
	if !l.DemoThrottle.Allow(struct{}{}, time.Now()) {
		return errBusy
	}
	return nil
}

// limitDemoConnections is a demo's way past the waiting room, in which it would take a real player's place.
func (l *Lobby) limitDemoConnections() (done func(), err error) {
	if !l.DemoThrottle.Allow(struct{}{}, time.Now()) {
		return nil, errBusy
	}
	select {
	case l.demoConnections <- struct{}{}:
		return func() { <-l.demoConnections }, nil
	case <-time.After(demoWait):
		return nil, errBusy
	}
}

// limitDemoStarts stands in for limitLaunches, so that no rush of demos can use up a merchant's real launches.
func (l *Lobby) limitDemoStarts(who *signer) (done func(), err error) {
	if !l.DemoStartThrottle.Allow(who.id, time.Now()) {
		return nil, errBusy
	}
	return l.limitDemoConnections()
}

// startDemo returns a token for a new demo of a game whose entrance has let the merchant through.
func (l *Lobby) startDemo(ctx context.Context, owner catalog.Merchant, game entrance, claims token.Claims, lang string) (*launchResponse, error) {
	if game.isProduct {
		return nil, denied("only slot games have demo play")
	}
	player, err := l.Demos.Start(ctx, owner.ID, game.settings, claims.Visitor, lang)
	if err != nil {
		return nil, err
	}
	claims.DemoCurrency = player.Currency
	return l.issue(ctx, owner, player, game, claims)
}

type demoRequest struct {
	Lang string `json:"lang"`
}

// demo starts a demo for whoever has a demo link, or the token of an earlier demo, even one that has ended.
func (l *Lobby) demo(r *http.Request) (*launchResponse, error) {
	body, err := api.ReadBody(r, maxActionBytes)
	if err != nil {
		return nil, err
	}
	claims, err := l.demoClaims(bearer(r))
	if err != nil {
		return nil, badToken(err)
	}
	in, err := wire.Decode[demoRequest](body)
	if err := cmp.Or(err, wire.CheckLength("lang", in.Lang, 0, maxLangLength)); err != nil {
		return nil, api.BadRequest(err)
	}
	done, err := l.limitDemoStarts(&signer{id: claims.Merchant})
	if err != nil {
		return nil, err
	}
	defer done()
	ctx := r.Context()
	owner, err := l.Catalog.Merchant(ctx, claims.Merchant)
	if err != nil {
		return nil, err
	}
	game, err := l.entrance(ctx, owner.ID, claims.DemoCurrency, claims.Game)
	if err != nil {
		return nil, err
	}
	visitor, err := l.visitor(ctx, claims)
	if err != nil {
		return nil, err
	}
	if cause := game.denial(owner, visitor); cause != "" {
		return nil, denied(cause)
	}
	return l.startDemo(ctx, owner, game, claims, in.Lang)
}

func (l *Lobby) demoClaims(bearer string) (token.Claims, error) {
	if link, err := l.Tokens.CheckDemo(bearer); err == nil {
		return token.Claims{Merchant: link.Merchant, Game: link.Game, DemoCurrency: link.Currency}, nil
	}
	claims, err := l.Tokens.Check(bearer)
	if err == nil && !claims.IsDemo() {
		err = token.ErrInvalid
	}
	if claims.LaunchReqID == "" {
		// It came from a link, which never expires. A launch's must, or it would become such a link.
		claims.Expires = time.Time{}
	}
	return claims, err
}

// visitor returns the real player for whom a demo was launched, or a zero one.
func (l *Lobby) visitor(ctx context.Context, claims token.Claims) (catalog.Player, error) {
	if claims.Visitor == "" {
		return catalog.Player{}, nil
	}
	player, err := l.Catalog.PlayerNamed(ctx, claims.Merchant, claims.Visitor)
	if errors.Is(err, catalog.ErrNotFound) {
		return catalog.Player{}, nil
	}
	return player, err
}

func (l *Lobby) admitDemo(ctx context.Context, who connectCall) (connectResponse, error) {
	done, err := l.limitDemoConnections()
	if err != nil {
		return retry, nil
	}
	defer done()
	claims := who.claims
	access, cause, err := l.checkAccess(ctx, claims)
	if errors.Is(err, catalog.ErrNotFound) {
		return closeWith(demoplay.Ended), nil
	}
	if err != nil || cause != "" {
		return closeWith(protocol.Denied(cause)), err
	}
	if admitted, err := l.Demos.Admit(ctx, claims.Player, who.client); err != nil || !admitted {
		return closeWith(demoplay.Ended), err
	}
	currency := access.currency
	meta := centrifugo.Meta{Merchant: claims.Merchant, Currency: currency.Code, Game: claims.Game, AutoSettle: who.AutoSettle, Demo: true}
	return connectResponse{Result: centrifugo.AdmitAlone(meta, protocol.Welcome{
		Player: claims.Player, Game: claims.Game, Channel: protocol.UserChannel(claims.Game, claims.Player),
		Currency: currency.Code, Decimals: currency.Decimals, BetLevels: access.betLevels,
	})}, nil
}

// historyOf reads the ledger that a player's entries are in.
func (l *Lobby) historyOf(player catalog.Player) history.History {
	h := l.History
	h.Demo = player.Realm == catalog.Demo
	return h
}
