package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"

	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/playground"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/feature/all"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/web"
	"github.com/slotd/slotd/workflows"
)

const sandboxName = "sandbox"

// RunSandbox runs the sandbox merchant, and its odds provider if the settings ask for one, beside a platform that is served elsewhere, until ctx ends.
func RunSandbox(ctx context.Context, logs io.Writer) error {
	return app.WithStore(ctx, func(s app.Settings, st app.Store) error {
		listener, err := app.Listen(ctx, "SLOTD_SANDBOX_ADDR", s.SandboxAddr)
		if err != nil {
			return err
		}
		// Anybody can make its money, and this platform may have real players.
		return serveSandbox(ctx, s, st, catalog.Test, listener, app.NewLogger(logs, s.LogLevel))
	})
}

func serveSandbox(ctx context.Context, s app.Settings, st app.Store, realm catalog.Realm, listener net.Listener, log *zap.Logger) error {
	if err := s.CheckForSandbox(); err != nil {
		return err
	}
	registered, err := registerSandbox(ctx, s, st.Catalog, realm)
	if err != nil {
		return err
	}
	plainLog := slog.New(zapslog.NewHandler(log.Core(), zapslog.WithName(sandboxName)))
	site, err := sandbox.Open(ctx, sandbox.Config{
		DSN: s.SandboxDSN, PlatformURL: cmp.Or(s.SandboxPlatformURL, s.PublicURL),
		Currency: st.Currency, MerchantID: fmt.Sprint(registered.ID),
		RequestSecret: string(registered.RequestSecret), WalletSecret: string(registered.Wallet.Secret),
		Log: plainLog,
	})
	if err != nil {
		return err
	}
	oddsProvider, stopProvider, err := startProvider(ctx, s, plainLog)
	if err != nil {
		return errors.Join(err, site.Close())
	}
	handler, err := playground.New(playground.Config{
		Sandbox: site, Merchant: registered.ID, Currency: st.Currency, DB: st.DB, Catalog: st.Catalog,
		Products: all.New(all.Core{DB: st.DB, Catalog: st.Catalog}).Joined.Products, Provider: oddsProvider,
		Pages: web.Embedded(), PublicURL: s.PublicURL, Workflows: workflowLinks(s), Log: log.Named(sandboxName),
	})
	if err != nil {
		return errors.Join(err, stopProvider(), site.Close())
	}
	return errors.Join(app.ServeListener(ctx, listener, handler, log), stopProvider(), site.Close())
}

func workflowLinks(s app.Settings) playground.Workflows {
	return playground.Workflows{
		UIURL: s.TemporalUIURL, URL: s.WorkflowURL,
		CreditID: workflows.CreditID, CashoutID: workflows.CashoutID, TransferRetryID: workflows.TransferRetryID,
	}
}

// registerSandbox finds or makes the sandbox's merchant row. The realm is for a new one. Its address may differ from the last run's.
func registerSandbox(ctx context.Context, s app.Settings, merchants *catalog.Catalog, realm catalog.Realm) (catalog.Merchant, error) {
	walletURL := strings.TrimRight(s.SandboxURL, "/") + "/wallet"
	if err := merchant.CheckURL(walletURL, s.AllowHTTPWallets); err != nil {
		return catalog.Merchant{}, fmt.Errorf("SLOTD_SANDBOX_URL: %w", err)
	}
	by := auditlog.CommandLine("sandbox")
	found, err := merchants.MerchantNamed(ctx, sandboxName)
	if errors.Is(err, catalog.ErrNotFound) {
		found, err = merchants.AddMerchant(ctx, by, catalog.NewMerchant{Name: sandboxName, WalletURL: walletURL, Test: realm == catalog.Test})
	}
	// A demo link has no launch, so it goes by the default return URL: to lead back, and to trust its frame.
	if err != nil || (found.WalletURL == walletURL && found.ReturnURL != "") {
		return found, err
	}
	return found, merchants.EditMerchant(ctx, by, found.ID, func(t *catalog.Terms) error {
		t.WalletURL, t.ReturnURL = walletURL, s.SandboxURL
		return nil
	})
}
