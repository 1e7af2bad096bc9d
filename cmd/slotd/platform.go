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
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/throttle"
	reports "github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/waitroom"
	"github.com/slotd/slotd/internal/wallet/walletcall"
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
	breaker  *breaker.Breaker
	presence *presence.Watch
	cashier  *cashier.Cashier
	dealer   *play.Dealer

	features all.Features
}

func openPlatform(ctx context.Context, s settings, log *zap.Logger) (*platform, error) {
	if err := s.checkForServing(); err != nil {
		return nil, err
	}
	s.serving = true
	p := &platform{settings: s, log: log}
	if err := p.connect(ctx); err != nil {
		return nil, err
	}
	// With the wrong key no transfer could be signed, so that is found out now.
	if _, err := p.catalog.Merchants(ctx); err != nil {
		p.close()
		return nil, err
	}
	p.breaker, p.presence = breaker.New(p.redis, s.BreakerOpenFor, log), presence.New(p.hub, p.redis)
	calls := &walletcall.Caller{Catalog: p.catalog, Client: merchant.NewClient(s.AllowHTTPWallets), Breaker: p.breaker}
	p.cashier = &cashier.Cashier{
		DB: p.db, Catalog: p.catalog, Calls: calls, Breaker: p.breaker, Hub: p.hub, Presence: p.presence, Log: log, Grace: s.CashoutGrace,
	}
	p.dealer = &play.Dealer{
		DB: p.db, Catalog: p.catalog, Water: water.New(p.db, p.redis), Hub: p.hub, Log: log, RoundTimeout: s.RoundTimeout,
	}
	p.catalog.OnFreeze = promo.Notifier{DB: p.db, Hub: p.hub, Log: log}.ApplyFreeze
	p.features = all.New(all.Core{
		DB: p.db, Redis: p.redis, Catalog: p.catalog, Cashier: p.cashier, Calls: calls, Hub: p.hub, Starter: p.temporal, Log: log, CommitMargin: s.CommitMargin,
	})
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

func (p *platform) tokens() token.Issuer {
	return token.Issuer{Secret: p.settings.TokenSecret, Lifetime: p.settings.TokenLifetime}
}

func (p *platform) reports() reports.Reports {
	return reports.Reports{DB: p.db, Catalog: p.catalog, Currency: p.currency, Lines: p.features.Joined.StatementLines}
}

func (p *platform) lobby() *lobby.Lobby {
	return &lobby.Lobby{
		Catalog: p.catalog, Cashier: p.cashier, Courier: p.temporal, Dispatcher: p.temporal, Reports: p.reports(), Tokens: p.tokens(), Log: p.log,
		KitThrottle:    throttle.New[ids.Merchant](lobby.KitCallsPerSecond),
		LaunchThrottle: throttle.New[ids.Merchant](p.settings.LaunchesPerSecond),
		ReplayThrottle: throttle.New[ids.Round](p.settings.CommandsPerSecond),
		Throttle:       throttle.New[ids.Player](p.settings.CommandsPerSecond),
		PublicURL:      p.settings.PublicURL, WSURL: p.settings.WSURL, Currency: p.currency, RoundTimeout: p.settings.RoundTimeout,
		Room: waitroom.New(p.settings.AdmissionsAtOnce), History: history.History{DB: p.db}, Site: web.Embedded(), Features: p.features,
	}
}

func (p *platform) game() *game.Game {
	return &game.Game{Dealer: p.dealer, Throttle: throttle.New[ids.Player](p.settings.CommandsPerSecond), Log: p.log}
}

func (p *platform) office() *office.Office {
	return &office.Office{
		DB: p.db, Catalog: p.catalog, Cashier: p.cashier, Workflows: p.temporal, Features: p.features.Joined, Log: p.log, ApprovalLimit: p.settings.ApprovalLimit,
	}
}

func (p *platform) workers() *workers.Workers {
	steps := &activities.Activities{
		Cashier: p.cashier, Dealer: p.dealer, Features: p.features, Searchable: p.temporal.Searchable,
	}
	if p.settings.SignalsNeedApproval {
		steps.Approvals = p.office()
	}
	return &workers.Workers{
		Activities: steps, Office: p.office(), Features: p.features.Joined, Temporal: p.temporal, DB: p.db, Redis: p.redis, Log: p.log,
		Jackpots: jackpot.NewBroadcaster(p.db, p.hub), Water: p.dealer.Water,
		Reports: p.reports(), Uploads: office.Studies{DB: p.db, Rounds: p.settings.UploadRounds},
	}
}

func (p *platform) admin() *admin.Admin {
	return &admin.Admin{
		Catalog: p.catalog, Cashier: p.cashier, Breaker: p.breaker, Presence: p.presence, Water: p.dealer.Water, Reports: p.reports(), Tokens: p.tokens(), Log: p.log,
		History: history.History{DB: p.db}, Roster: staff.Roster{DB: p.db}, Site: web.Embedded(), Office: p.office(),
		URL: p.settings.AdminURL, PublicURL: p.settings.PublicURL, AllowHTTPWallets: p.settings.AllowHTTPWallets,
		WorkflowURL: p.settings.workflowURL, Features: p.features,
	}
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
