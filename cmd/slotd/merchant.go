package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/office/staff"
	"github.com/slotd/slotd/internal/tenant/auditlog"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

func merchantAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add --name NAME --wallet-url URL",
		Short: "Register a merchant, and print its id and its two secrets",
		Args:  cobra.NoArgs,
	}
	var asked catalog.NewMerchant
	command.Flags().StringVar(&asked.Name, "name", "", "a unique name, of up to 64 characters")
	command.Flags().StringVar(&asked.WalletURL, "wallet-url", "", "where its wallet's routes are")
	command.Flags().StringVar((*string)(&asked.WalletKind), "wallet-kind", string(merchant.TransferWallet), "transfer, which hands over a player's balance, or seamless, which takes each bet and win")
	command.Flags().StringVar(&asked.Currency, "currency", "", "its first currency, which cannot change (default: the platform's first)")
	command.Flags().BoolVar(&asked.Test, "test", false, "make it a test merchant, which shares no jackpot or water level and is never invoiced")
	cobra.CheckErr(command.MarkFlagRequired("name"))
	cobra.CheckErr(command.MarkFlagRequired("wallet-url"))
	output := newReporter(command)

	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(s app.Settings, st app.Store) error {
			if err := merchant.CheckURL(asked.WalletURL, s.AllowHTTPWallets); err != nil {
				return err
			}
			m, err := st.Catalog.AddMerchant(ctx, auditlog.CommandLine("merchant add"), asked)
			if err != nil {
				return err
			}
			result := struct {
				ID            ids.Merchant `json:"id"`
				RequestSecret string       `json:"requestSecret"`
				WalletSecret  string       `json:"walletSecret"`
			}{m.ID, string(m.RequestSecret), string(m.Wallet.Secret)}
			return report(output, out, result, fmt.Sprintf(
				"Merchant id     %d\nRequest secret  %s  (signs their calls to us)\nWallet secret   %s  (signs our calls to them)\n",
				result.ID, result.RequestSecret, result.WalletSecret))
		})
	})
	return command
}

func merchantResealCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "reseal",
		Short: "Encrypt every merchant's secrets and key for erased names, every unrevealed seed and staff's second factors under the first key of SLOTD_SECRETS_KEY, so that the others can go",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
			return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
				count, err := st.Catalog.Reseal(ctx)
				if err != nil {
					return err
				}
				fmt.Fprintf(out, "Merchants sealed under the first key: %d.\n", count)
				count, seedsErr := st.Seeds().Reseal(ctx) // One that fails must not leave the factors under the old key.
				if count > 0 {
					fmt.Fprintf(out, "Seeds sealed under the first key: %d.\n", count)
				}
				if count, err = (staff.Roster{DB: st.DB, Vault: st.Catalog.Vault()}).Reseal(ctx); count > 0 {
					fmt.Fprintf(out, "Second factors sealed under the first key: %d.\n", count)
				}
				return errors.Join(seedsErr, err)
			})
		}),
	}
}
