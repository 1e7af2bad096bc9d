// Package app reads the settings, and wires the parts of slotd together.
package app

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
	"github.com/slotd/slotd/internal/books/prune"
	reports "github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/slots/demoplay"
	"github.com/slotd/slotd/internal/slots/history"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tenant/token"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/waitroom"
	"github.com/slotd/slotd/internal/wallet/walletcall"
	"github.com/slotd/slotd/workers"
)

// Platform is every part of slotd, wired together. Only MySQL has to be up for that.
type Platform struct {
	Store
	Settings Settings
	Features all.Features
	Log      *zap.Logger
	redis    *redis.Client
	temporal *workers.Temporal
	hub      *centrifugo.Client
	breaker  *breaker.Breaker
	presence *presence.Watch
	cashier  *cashier.Cashier
	dealer   *play.Dealer

	stopTraces func()
}

// Open checks the settings, and wires the parts together.
func Open(ctx context.Context, s Settings, log *zap.Logger) (*Platform, error) {
	if err := s.checkForServing(); err != nil {
		return nil, err
	}
	if s.CommitMargin < promo.CommitMargin {
		log.Warn("SLOTD_COMMIT_MARGIN is below its default, so a round that is slow to commit can miss its competition's ranking")
	}
	s.serving = true
	p := &Platform{Settings: s, Log: log, stopTraces: startTraces(ctx, s.traces, log)}
	if err := p.connect(ctx); err != nil {
		p.stopTraces()
		return nil, err
	}
	// With the wrong key no transfer could be signed, so that is found out now.
	if _, err := p.Catalog.Merchants(ctx); err != nil {
		p.Close()
		return nil, err
	}
	p.hub.Channels.FirstCurrency = p.Currency
	p.breaker, p.presence = breaker.New(p.redis, s.BreakerOpenFor, log), presence.New(p.hub, p.redis)
	calls := &walletcall.Caller{DB: p.DB, Catalog: p.Catalog, Client: merchant.NewClient(s.AllowHTTPWallets), Breaker: p.breaker}
	p.cashier = &cashier.Cashier{
		DB: p.DB, Catalog: p.Catalog, Calls: calls, Breaker: p.breaker, Hub: p.hub, Presence: p.presence, Log: log, Grace: s.CashoutGrace,
	}
	p.dealer = &play.Dealer{
		DB: p.DB, Catalog: p.Catalog, Water: water.New(p.DB, p.redis), Hub: p.hub, Cashier: p.cashier, Log: log, RoundTimeout: s.RoundTimeout,
	}
	p.Features = all.New(all.Core{
		DB: p.DB, Redis: p.redis, Catalog: p.Catalog, Cashier: p.cashier, Calls: calls, Hub: p.hub, Starter: p.temporal, Log: log, CommitMargin: s.CommitMargin,
		TicketProvider: merchant.Wallet{URL: s.SportsTicketURL, Secret: merchant.Secret(s.SportsTicketSecret)},
	})
	p.Features.Joined.AddTo(p.cashier)
	p.Catalog.OnFreeze = p.Features.Notifier.ApplyFreeze
	return p, nil
}

// connect checks the settings of every server before it calls MySQL. If it fails, it leaves nothing open.
func (p *Platform) connect(ctx context.Context) (err error) {
	temporal, err := p.Settings.temporalOptions()
	if err != nil {
		return err
	}
	if p.hub, err = p.Settings.openCentrifugo(); err != nil {
		return err
	}
	if p.redis, err = p.Settings.openRedis(); err != nil {
		return err
	}
	if p.Store, err = openStore(ctx, p.Settings); err != nil {
		return errors.Join(err, p.redis.Close())
	}
	if p.temporal, err = workers.NewTemporal(temporal, p.Log); err != nil {
		_ = p.DB.Close()
		return errors.Join(err, p.redis.Close())
	}
	return nil
}

// Close ends its connections, and sends the last spans.
func (p *Platform) Close() {
	p.temporal.Close()
	_ = p.redis.Close()
	_ = p.DB.Close()
	p.stopTraces()
}

func (p *Platform) tokens() token.Issuer {
	return token.Issuer{Secret: p.Settings.TokenSecret, Lifetime: p.Settings.TokenLifetime}
}

func (p *Platform) reports() reports.Reports {
	return reports.Reports{DB: p.DB, Catalog: p.Catalog, Lines: p.Features.Joined.StatementLines}
}

// Demos returns the keeper of demo play.
func (p *Platform) Demos() *demoplay.Demos {
	return &demoplay.Demos{DB: p.DB, Hub: p.hub, Log: p.Log, PerMerchant: p.Settings.DemosPerMerchant}
}

func (p *Platform) demoThrottle() *throttle.Throttle[struct{}] {
	return throttle.New[struct{}](p.Settings.DemoCallsPerSecond)
}

func (p *Platform) lobby() *lobby.Lobby {
	var feedSecrets merchant.Secrets
	for _, secret := range p.Settings.SportsFeedSecrets {
		feedSecrets = append(feedSecrets, merchant.Secret(secret))
	}
	return &lobby.Lobby{
		Eraser:      p.Eraser(),
		FeedSecrets: feedSecrets,
		Demos:       p.Demos(), DemoThrottle: p.demoThrottle(), DemoStartThrottle: throttle.New[ids.Merchant](lobby.DemoStartsPerSecond),
		Catalog: p.Catalog, Cashier: p.cashier, Courier: p.temporal, Dispatcher: p.temporal, Reports: p.reports(), Tokens: p.tokens(), Log: p.Log,
		KitThrottle:    throttle.New[ids.Merchant](lobby.KitCallsPerSecond),
		LaunchThrottle: throttle.New[ids.Merchant](p.Settings.LaunchesPerSecond),
		ReplayThrottle: throttle.New[ids.Round](p.Settings.CommandsPerSecond),
		Throttle:       throttle.New[ids.Player](p.Settings.CommandsPerSecond),
		PublicURL:      p.Settings.PublicURL, WSURL: p.Settings.WSURL, Channels: p.hub.Channels, RoundTimeout: p.Settings.RoundTimeout,
		Room: waitroom.New(p.Settings.AdmissionsAtOnce), History: history.History{DB: p.DB, Catalog: p.Catalog}, Seeds: p.Seeds(), Restorer: p.Restorer(), Site: p.site(), Features: p.Features,
	}
}

func (p *Platform) game() *game.Game {
	return &game.Game{Dealer: p.dealer, Throttle: throttle.New[ids.Player](p.Settings.CommandsPerSecond), DemoThrottle: p.demoThrottle(), Log: p.Log}
}

func (p *Platform) office() *office.Office {
	return &office.Office{
		DB: p.DB, Catalog: p.Catalog, Cashier: p.cashier, Workflows: p.temporal, Features: p.Features.Joined, Log: p.Log, ApprovalLimit: p.Settings.ApprovalLimit,
	}
}

func (p *Platform) workers() *workers.Workers {
	steps := &activities.Activities{
		Cashier: p.cashier, Dealer: p.dealer, Features: p.Features, Searchable: p.temporal.Searchable,
	}
	if p.Settings.SignalsNeedApproval {
		steps.Approvals = p.office()
	}
	return &workers.Workers{
		Activities: steps, Office: p.office(), Features: p.Features.Joined, Temporal: p.temporal, DB: p.DB, Redis: p.redis, Log: p.Log,
		Jackpots: jackpot.NewBroadcaster(p.DB, p.hub), Water: p.dealer.Water, PayoutsPerSecond: p.Settings.PayoutsPerSecond,
		Demos: p.Demos(), Reports: p.reports(), Uploads: office.Studies{DB: p.DB, Rounds: p.Settings.UploadRounds},
		OldSteps: prune.Steps{DB: p.DB, Catalog: p.Catalog, Log: p.Log, After: p.Settings.DropStepsAfter}, Eraser: p.Eraser(),
	}
}

func (p *Platform) admin() *admin.Admin {
	return &admin.Admin{
		Eraser:        p.Eraser(),
		FirstCurrency: p.Currency,
		Catalog:       p.Catalog, Cashier: p.cashier, Breaker: p.breaker, Presence: p.presence, Water: p.dealer.Water, Reports: p.reports(), Tokens: p.tokens(), Log: p.Log,
		History: history.History{DB: p.DB, Catalog: p.Catalog}, Roster: p.roster(), Site: p.site(), Office: p.office(),
		URL: p.Settings.AdminURL, PublicURL: p.Settings.PublicURL, AllowHTTPWallets: p.Settings.AllowHTTPWallets,
		WorkflowURL: p.Settings.WorkflowURL, Features: p.Features, Version: Version(),
		SSO: p.Settings.ssoProvider(), SignOnThrottle: throttle.New[string](admin.SignOnCallsPerSecond),
	}
}

// health makes only MySQL vital: without any of the others, some players can still be served.
func (p *Platform) health() *api.Health {
	return &api.Health{Dependencies: []api.Dependency{
		{Name: "mysql", Probe: p.DB.PingContext, Vital: true},
		{Name: "redis", Probe: func(ctx context.Context) error { return p.redis.Ping(ctx).Err() }},
		{Name: "centrifugo", Probe: p.hub.Ping},
		{Name: "temporal", Probe: p.temporal.Ping},
	}}
}
