// Package floor gives a test the real cashier and dealer, a merchant and
// players, on MySQL and Redis alone. The test takes the steps that workflows would, and
// Centrifugo is down throughout, which may cost time but never money.
package floor

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/books/audit"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/realtime/presence"
	"github.com/slotd/slotd/internal/slots/play"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/breaker"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// Floor is one test's platform, with a merchant of its own.
type Floor struct {
	DB       *db.DB
	Redis    *redis.Client
	Catalog  *catalog.Catalog
	Cashier  *cashier.Cashier
	Dealer   *play.Dealer // Its Water is nil until a game needs it.
	Merchant ids.Merchant
	Wallet   *Wallet

	t testing.TB
}

// New opens a floor. Its grace period and its round timeout are an hour, so a test ages rows instead of waiting.
func New(t testing.TB, database *db.DB) *Floor {
	t.Helper()
	f := &Floor{DB: database, Catalog: testbed.Catalog(database), t: t}
	f.Wallet = f.newWallet()
	owner, err := f.Catalog.AddMerchant(t.Context(), testbed.Author, testbed.Name(), f.Wallet.URL)
	require.NoError(t, err)
	f.Merchant = owner.ID

	hub, log := centrifugo.New(serve(t, http.NotFoundHandler()), ""), zap.NewNop()
	f.Redis = testbed.Redis(t)
	f.Cashier = &cashier.Cashier{
		DB: database, Catalog: f.Catalog, Merchants: merchant.NewClient(false), Hub: hub, Log: log, Grace: time.Hour,
		Breaker: breaker.New(f.Redis, time.Hour, log), Presence: presence.New(hub, f.Redis),
	}
	f.Dealer = &play.Dealer{DB: database, Catalog: f.Catalog, Hub: hub, Log: log, RoundTimeout: time.Hour}
	return f
}

func serve(t testing.TB, handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// Game adds a game in fixed mode, with the default bet levels and jackpot seed.
func (f *Floor) Game(template testbed.Template) ids.Game {
	f.t.Helper()
	return f.GameWith(template, catalog.GameOptions{Mode: catalog.Fixed})
}

// GameWith adds a game with the given options.
func (f *Floor) GameWith(template testbed.Template, options catalog.GameOptions) ids.Game {
	f.t.Helper()
	added, err := f.Catalog.AddGame(f.t.Context(), testbed.Author, template.Files(f.t, ids.Game(testbed.Name())), options)
	require.NoError(f.t, err)
	return added.ID
}

// StatedGame adds a Blank game in water mode whose tables claim 94%, 96% and 98%.
func (f *Floor) StatedGame() ids.Game {
	f.t.Helper()
	files := testbed.Stating(testbed.Blank.Files(f.t, ids.Game(testbed.Name())), 9400, 9600, 9800)
	added, err := f.Catalog.AddGame(f.t.Context(), testbed.Author, files, catalog.GameOptions{})
	require.NoError(f.t, err)
	f.Dealer.Water = water.New(f.DB, f.Redis)
	return added.ID
}

// CashOut implements cashier.Dispatcher, and Retry and Wake the rest of office.Workflows. Temporal is down too.
func (*Floor) CashOut(context.Context, cashier.SessionRef) error { return errNoTemporal }

// Retry is as CashOut.
func (*Floor) Retry(context.Context, cashier.Transfer) error { return errNoTemporal }

// Wake is as CashOut.
func (*Floor) Wake(context.Context, cashier.Transfer) error { return errNoTemporal }

var errNoTemporal = errors.New("a floor has no Temporal")

// Office returns a back office in which one person may move up to 1000.
func (f *Floor) Office() *office.Office {
	return &office.Office{DB: f.DB, Catalog: f.Catalog, Cashier: f.Cashier, Workflows: f, Log: zap.NewNop(), ApprovalLimit: 1000}
}

// EditTerms changes the merchant's terms, for the next spin.
func (f *Floor) EditTerms(change func(*catalog.Terms)) {
	f.t.Helper()
	require.NoError(f.t, f.Catalog.EditMerchant(f.t.Context(), testbed.Author, f.Merchant, func(t *catalog.Terms) error { change(t); return nil }))
	f.Dealer.Catalog = testbed.Catalog(f.DB)
}

// Configure changes a game's settings for the merchant, for the next spin.
func (f *Floor) Configure(game ids.Game, change func(*catalog.Config)) {
	f.t.Helper()
	require.NoError(f.t, f.Catalog.Configure(f.t.Context(), testbed.Author, f.Merchant, game, func(c *catalog.Config) error { change(c); return nil }))
	f.Dealer.Catalog = testbed.Catalog(f.DB)
}

// At stops the floor's clock at a time, by moving all of its parts to connections on which MySQL's has stopped there.
func (f *Floor) At(dsn string, now time.Time) {
	f.t.Helper()
	f.DB.SetMaxIdleConns(0) // A test may move the clock more often than MySQL has connections.
	f.DB = testbed.Open(f.t, testbed.WithClock(f.t, dsn, now))
	f.Catalog = testbed.Catalog(f.DB)
	f.Cashier.DB, f.Cashier.Catalog, f.Dealer.DB, f.Dealer.Catalog = f.DB, f.Catalog, f.DB, f.Catalog
}

// Follow brings the reports up to date, and returns them.
func (f *Floor) Follow() report.Reports {
	f.t.Helper()
	reports := report.Reports{DB: f.DB, Catalog: f.Catalog, Currency: testbed.Currency}
	require.NoError(f.t, reports.Follow(f.t.Context()))
	return reports
}

// RequireCleanAudit audits the whole database.
func (f *Floor) RequireCleanAudit() {
	f.t.Helper()
	found, err := audit.Run(f.t.Context(), f.DB, func(string) {})
	require.NoError(f.t, err)
	require.Empty(f.t, found.Violations)
}
