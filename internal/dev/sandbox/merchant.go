// Package sandbox is a small merchant: a casino site that holds play money in a
// MySQL database of its own, launches games, and answers the platform's wallet
// calls.
//
// It imports nothing of slotd, so it also shows all that an integration takes:
// wallet.go speaks the wallet protocol, transfer.go moves each transfer's money
// exactly once, seamless.go adds the other kind of wallet, platform.go signs our own calls, and launch.go asks for a game.
//
// The /api routes stand in for a casino's own site. They have no login, so serve
// them on loopback only.
package sandbox

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const launchTimeout = 10 * time.Second

// Config is what a merchant is given by the platform, and where it keeps its books.
type Config struct {
	DSN           string // of the merchant's own MySQL database
	PlatformURL   string
	MerchantID    string
	RequestSecret string       // signs our calls to the platform
	WalletSecret  string       // signs the platform's calls to us
	Currency      string       // of a player whose first top-up names none
	Log           *slog.Logger // may be nil
}

// Merchant is the site's HTTP handler. Its wallet URL is its address plus /wallet.
type Merchant struct {
	config   Config
	log      *slog.Logger
	db       *sql.DB
	signer   *webhooks.Webhook
	verifier *webhooks.Webhook
	platform *http.Client
	handler  http.Handler
}

// Open connects to the database and creates the tables that are missing.
func Open(ctx context.Context, c Config) (*Merchant, error) {
	if c.Currency == "" {
		return nil, errors.New("open the sandbox: no currency was given")
	}
	signer, err := webhooks.NewWebhook(c.RequestSecret)
	if err != nil {
		return nil, fmt.Errorf("read the request secret: %w", err)
	}
	verifier, err := webhooks.NewWebhook(c.WalletSecret)
	if err != nil {
		return nil, fmt.Errorf("read the wallet secret: %w", err)
	}
	db, err := openDatabase(ctx, c.DSN)
	if err != nil {
		return nil, fmt.Errorf("open the sandbox's database: %w", err)
	}
	m := &Merchant{
		config:   c,
		log:      cmp.Or(c.Log, slog.New(slog.DiscardHandler)),
		db:       db,
		signer:   signer,
		verifier: verifier,
		platform: &http.Client{Timeout: launchTimeout},
	}
	m.handler = m.routes()
	return m, nil
}

func (m *Merchant) routes() http.Handler {
	mux := http.NewServeMux()
	for _, route := range []action{actionDebit, actionCredit, actionQuery, actionBalance, actionBet, actionWin, actionRollback} {
		mux.Handle("POST /wallet/"+string(route), m.handle(m.serveWallet(route)))
	}
	mux.Handle("POST /wallet/award", m.handle(m.serveAward))

	mux.Handle("POST /api/topup", m.handle(m.serveTopUp))
	mux.Handle("POST /api/bar", m.handle(m.serveBar))
	mux.Handle("GET /api/account", m.handle(m.serveAccount))
	mux.Handle("POST /api/launch", m.handle(m.serveLaunch))
	mux.Handle("GET /api/games", m.handle(m.serveGames))
	mux.Handle("POST /api/announce_topup", m.handle(m.serveAnnounceTopUp))
	mux.Handle("POST /api/free_rounds", m.handle(m.serveFreeRounds))

	// Loopback does not keep out the other sites open in the user's browser.
	return http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(mux, maxBodyBytes))
}

// ServeHTTP implements [http.Handler].
func (m *Merchant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.handler.ServeHTTP(w, r)
}

// Close closes the database.
func (m *Merchant) Close() error {
	return m.db.Close()
}
