package main

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/activities"
	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/api/admin"
	"github.com/slotd/slotd/api/game"
	"github.com/slotd/slotd/api/lobby"
	"github.com/slotd/slotd/internal/breaker"
	"github.com/slotd/slotd/internal/cashier"
	"github.com/slotd/slotd/internal/centrifugo"
	"github.com/slotd/slotd/internal/history"
	"github.com/slotd/slotd/internal/jackpot"
	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/play"
	"github.com/slotd/slotd/internal/presence"
	"github.com/slotd/slotd/internal/throttle"
	"github.com/slotd/slotd/internal/token"
	"github.com/slotd/slotd/internal/water"
	"github.com/slotd/slotd/web"
	"github.com/slotd/slotd/workers"
)

// platform is every part of slotd, wired together. Only MySQL has to be up for that.
type platform struct {
	store
	settings settings
	log      *zap.Logger
	redis    *redis.Client
	temporal *workers.Temporal
	hub      *centrifugo.Client
	cashier  *cashier.Cashier
	dealer   *play.Dealer
}

func openPlatform(ctx context.Context, s settings, log *zap.Logger) (*platform, error) {
	if err := s.checkForServing(); err != nil {
		return nil, err
	}
	p := &platform{settings: s, log: log}
	if err := p.connect(ctx); err != nil {
		return nil, err
	}
	p.cashier = &cashier.Cashier{
		DB: p.db, Catalog: p.catalog, Merchants: merchant.NewClient(s.AllowHTTPWallets), Hub: p.hub, Log: log, Grace: s.CashoutGrace,
		Breaker: breaker.New(p.redis, s.BreakerOpenFor, log), Presence: presence.New(p.hub, p.redis),
	}
	p.dealer = &play.Dealer{
		DB: p.db, Catalog: p.catalog, Water: water.New(p.db, p.redis), Hub: p.hub, Log: log, RoundTimeout: s.RoundTimeout,
	}
	return p, nil
}

// connect checks the settings of every server before it calls MySQL. If it fails, it leaves nothing open.
func (p *platform) connect(ctx context.Context) (err error) {
	temporal, err := p.settings.temporalOptions()
	if err != nil {
		return err
	}
	if p.hub, err = p.settings.openCentrifugo(); err != nil {
		return err
	}
	if p.redis, err = p.settings.openRedis(); err != nil {
		return err
	}
	if p.store, err = openStore(ctx, p.settings); err != nil {
		return errors.Join(err, p.redis.Close())
	}
	if p.temporal, err = workers.NewTemporal(temporal, p.log); err != nil {
		p.store.close()
		return errors.Join(err, p.redis.Close())
	}
	return nil
}

func (p *platform) close() {
	p.temporal.Close()
	_ = p.redis.Close()
	p.store.close()
}

func (p *platform) lobby() *lobby.Lobby {
	return &lobby.Lobby{
		Catalog: p.catalog, Cashier: p.cashier, Courier: p.temporal, Log: p.log,
		Tokens:    token.Issuer{Secret: p.settings.TokenSecret, Lifetime: p.settings.TokenLifetime},
		Throttle:  throttle.New(p.settings.CommandsPerSecond),
		PublicURL: p.settings.PublicURL, WSURL: p.settings.WSURL, Currency: p.currency, RoundTimeout: p.settings.RoundTimeout,
		History: history.History{DB: p.db}, Site: web.Embedded(),
	}
}

func (p *platform) game() *game.Game {
	return &game.Game{Dealer: p.dealer, Throttle: throttle.New(p.settings.CommandsPerSecond), Log: p.log}
}

func (p *platform) workers() *workers.Workers {
	return &workers.Workers{
		Activities: &activities.Activities{Cashier: p.cashier, Dealer: p.dealer, Searchable: p.temporal.Searchable},
		Temporal:   p.temporal, Redis: p.redis, Log: p.log,
		Jackpots: jackpot.NewBroadcaster(p.db, p.hub), Water: p.dealer.Water,
	}
}

func (p *platform) admin() *admin.Admin {
	return &admin.Admin{Catalog: p.catalog, Cashier: p.cashier, Water: p.dealer.Water, Log: p.log}
}

// health makes only MySQL vital: without any of the others, some players can still be served.
func (p *platform) health() *api.Health {
	return &api.Health{Dependencies: []api.Dependency{
		{Name: "mysql", Probe: p.db.PingContext, Vital: true},
		{Name: "redis", Probe: func(ctx context.Context) error { return p.redis.Ping(ctx).Err() }},
		{Name: "centrifugo", Probe: p.hub.Ping},
		{Name: "temporal", Probe: p.temporal.Ping},
	}}
}
