package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"github.com/slotd/slotd/internal/dev/playground"
	"github.com/slotd/slotd/internal/dev/sandbox"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/web"
	"github.com/slotd/slotd/workflows"
)

const sandboxName = "sandbox"

func sandboxCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sandbox",
		Short: "Run the sandbox merchant, with play money, beside `slotd serve`",
		Long:  "It registers itself as a merchant. Anyone who reaches it can make money, so keep it away from production.",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, _, logs io.Writer, _ []string) error {
			return withStore(ctx, func(s settings, st store) error {
				listener, err := listen(ctx, "SLOTD_SANDBOX_ADDR", s.SandboxAddr)
				if err != nil {
					return err
				}
				return serveSandbox(ctx, s, st, listener, newLogger(logs, s.LogLevel))
			})
		}),
	}
}

func serveSandbox(ctx context.Context, s settings, st store, listener net.Listener, log *zap.Logger) error {
	if err := s.checkForSandbox(); err != nil {
		return err
	}
	registered, err := registerSandbox(ctx, s, st.catalog)
	if err != nil {
		return err
	}
	site, err := sandbox.Open(ctx, sandbox.Config{
		DSN: s.SandboxDSN, PlatformURL: cmp.Or(s.SandboxPlatformURL, s.PublicURL),
		Currency: st.currency, MerchantID: fmt.Sprint(registered.ID),
		RequestSecret: string(registered.RequestSecret), WalletSecret: string(registered.Wallet.Secret),
		Log: slog.New(zapslog.NewHandler(log.Core(), zapslog.WithName(sandboxName))),
	})
	if err != nil {
		return err
	}
	handler, err := playground.New(playground.Config{
		Sandbox: site, Merchant: registered.ID, Currency: st.currency, DB: st.db, Catalog: st.catalog,
		Pages: web.Embedded(), PublicURL: s.PublicURL, Workflows: workflowLinks(s), Log: log.Named(sandboxName),
	})
	if err != nil {
		return errors.Join(err, site.Close())
	}
	return errors.Join(serveHTTP(ctx, listener, handler, log), site.Close())
}

func workflowLinks(s settings) playground.Workflows {
	return playground.Workflows{
		UIURL: s.TemporalUIURL, URL: s.workflowURL,
		CreditID: workflows.CreditID, CashoutID: workflows.CashoutID, TransferRetryID: workflows.TransferRetryID,
	}
}

// registerSandbox finds or makes the sandbox's merchant row. Its address may differ from the last run's.
func registerSandbox(ctx context.Context, s settings, merchants *catalog.Catalog) (catalog.Merchant, error) {
	walletURL := strings.TrimRight(s.SandboxURL, "/") + "/wallet"
	if err := merchant.CheckURL(walletURL, s.AllowHTTPWallets); err != nil {
		return catalog.Merchant{}, fmt.Errorf("SLOTD_SANDBOX_URL: %w", err)
	}
	by := auditlog.CommandLine("sandbox")
	found, err := merchants.MerchantNamed(ctx, sandboxName)
	if errors.Is(err, catalog.ErrNotFound) {
		return merchants.AddMerchant(ctx, by, sandboxName, walletURL)
	}
	if err != nil || found.WalletURL == walletURL {
		return found, err
	}
	return found, merchants.EditMerchant(ctx, by, found.ID, func(t *catalog.Terms) error { t.WalletURL = walletURL; return nil })
}
