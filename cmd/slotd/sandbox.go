package main

import (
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

	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/merchant"
	"github.com/slotd/slotd/internal/sandbox"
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
	if s.SandboxDSN == "" {
		return errors.New("SLOTD_SANDBOX_DSN is not set: the sandbox merchant needs a database of its own")
	}
	registered, err := registerSandbox(ctx, s, st.catalog)
	if err != nil {
		return err
	}
	site, err := sandbox.Open(ctx, sandbox.Config{
		DSN: s.SandboxDSN, PlatformURL: s.PublicURL, Currency: st.currency, MerchantID: fmt.Sprint(registered.ID),
		RequestSecret: string(registered.RequestSecret), WalletSecret: string(registered.Wallet.Secret),
		Log: slog.New(zapslog.NewHandler(log.Core(), zapslog.WithName(sandboxName))),
	})
	if err != nil {
		return err
	}
	return errors.Join(serveHTTP(ctx, listener, site, log), site.Close())
}

// registerSandbox finds or makes the sandbox's merchant row. Its address may differ from the last run's.
func registerSandbox(ctx context.Context, s settings, merchants *catalog.Catalog) (catalog.Merchant, error) {
	walletURL := strings.TrimRight(s.SandboxURL, "/") + "/wallet"
	if err := merchant.CheckURL(walletURL, s.AllowHTTPWallets); err != nil {
		return catalog.Merchant{}, fmt.Errorf("SLOTD_SANDBOX_URL: %w", err)
	}
	found, err := merchants.MerchantNamed(ctx, sandboxName)
	if errors.Is(err, catalog.ErrNotFound) {
		return merchants.AddMerchant(ctx, sandboxName, walletURL)
	}
	if err != nil {
		return found, err
	}
	return found, merchants.MoveWallet(ctx, found.ID, walletURL)
}
