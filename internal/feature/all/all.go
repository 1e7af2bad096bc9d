// Package all is the list of features. A new one gets a field in Features, and its lines in New.
package all

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/ledger"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

// Starter starts the features' workflows sooner than the sweeper would.
type Starter interface {
	luckydraw.DeliveryStarter
	feature.Waker
}

// Core is what features are built from.
type Core struct {
	DB      *db.DB
	Redis   *redis.Client
	Catalog *catalog.Catalog
	Cashier *cashier.Cashier
	Calls   *walletcall.Caller
	Hub     *centrifugo.Client
	Starter Starter
	Log     *zap.Logger
	// TicketProvider is where bets go for acceptance, if its URL is set.
	TicketProvider merchant.Wallet
	// CommitMargin is how long a competition waits, after its end, for rounds that are still being committed.
	CommitMargin time.Duration
}

// Features has each feature for its own routes and activities, and all of them as one for the core.
type Features struct {
	Tournaments *tournament.Tournaments
	Boards      *board.Boards
	Campaigns   *luckydraw.Campaigns
	Offer       *offer.Offer
	Bets        *bet.Bets

	FreeRounds freeround.Grants
	Notifier   promo.Notifier
	Prizes     promo.Prizes
	Joined     feature.Feature
}

// New builds the features. It calls nothing, so the zero Core will do for their rules, lines and tables.
func New(c Core) Features {
	notifier := promo.Notifier{DB: c.DB, Hub: c.Hub, Log: c.Log, Products: []ids.Game{bet.Game}}
	grants := freeround.Grants{DB: c.DB, Catalog: c.Catalog, Hub: c.Hub, Log: c.Log}
	f := Features{
		Notifier:    notifier,
		FreeRounds:  grants,
		Tournaments: &tournament.Tournaments{DB: c.DB, Redis: c.Redis, Cashier: c.Cashier, Notifier: notifier, CommitMargin: c.CommitMargin},
		Boards:      &board.Boards{DB: c.DB, Catalog: c.Catalog, Notifier: notifier, Log: c.Log, CommitMargin: c.CommitMargin},
		Campaigns:   &luckydraw.Campaigns{DB: c.DB, Catalog: c.Catalog, Cashier: c.Cashier, Calls: c.Calls, DeliveryStarter: c.Starter, Grants: grants, Notifier: notifier, Log: c.Log},
		Offer:       &offer.Offer{DB: c.DB, Waker: c.Starter},
	}
	f.Bets = &bet.Bets{DB: c.DB, Offer: f.Offer, Cashier: c.Cashier, Calls: c.Calls, Hub: c.Hub, Waker: c.Starter, Log: c.Log, Provider: c.TicketProvider}
	f.Prizes = promo.Prizes{DB: c.DB, Notifier: notifier, Readers: map[ledger.Subject]promo.OccasionReader{
		tournament.PrizeSubject: tournament.Occasions, board.RewardSubject: board.Occasions, luckydraw.AwardSubject: luckydraw.Occasions,
	}}
	f.Joined = feature.Join(notifier.Feature(), f.Prizes.Feature(), f.Tournaments.Feature(), f.Boards.Feature(), f.Campaigns.Feature(), f.Offer.Feature(), f.Bets.Feature())
	return f
}

// Audit checks the books by the core's rules and every feature's.
func Audit(ctx context.Context, database *db.DB, progress func(rule string)) (audit.Report, error) {
	return audit.Run(ctx, database, New(Core{}).Joined.AuditRules, progress)
}

// Restorer returns one with every feature's part.
func Restorer(database *db.DB, books *catalog.Catalog, log *zap.Logger) restore.Restorer {
	return restore.Restorer{DB: database, Catalog: books, Cashier: &cashier.Cashier{DB: database, Log: log}, Parts: New(Core{}).Joined.RestoreParts}
}
