package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/tools/walletcheck"
)

const maxSecretFileBytes = 1 << 10

func merchantCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check --player UID (--wallet-url URL --currency CODE | --merchant NAME [--currency CODE])",
		Short: "Test a merchant's wallet against the contract, on a test account whose balance is then restored",
		Long: `Test a merchant's wallet against the contract. This moves the test account's
money and then restores its balance, so nobody else may use the account meanwhile.

A seamless wallet must pay a win to a player who was blocked after their bet.
To test that, name a second account, not yet blocked, with --blocked-player.
The run opens two rounds for it, and then asks you to block it, or runs
--block-command.

With --wallet-url no database is needed, and the wallet secret is read from
--secret-file or else SLOTD_WALLET_SECRET.`,
		Args: cobra.NoArgs,
	}
	var o walletcheck.Options
	flags := command.Flags()
	flags.StringVar(&o.Player, "player", "", fmt.Sprintf("the merchant_uid of a test account with at least %d minor units", walletcheck.MinBalance))
	flags.StringVar(&o.Wallet.URL, "wallet-url", "", "where the wallet's routes are")
	flags.StringVar((*string)(&o.Kind), "kind", "", "transfer or seamless (default transfer, or with --merchant its kind)")
	flags.StringVar(&o.Currency, "currency", "", "the account's currency, such as USD (default with --merchant: the player's, or else the merchant's first)")
	flags.StringVar((*string)(&o.Game), "game", "fortune_ox", "the gameId to send")
	flags.StringVar(&o.LaunchReqID, "launch-req-id", "merchant-check", "the launch_req_id to send")
	flags.BoolVar(&o.TopUps, "top-ups", false, "also check what top-ups need (default with --merchant: whether it has a cashier URL)")
	flags.StringVar(&o.AwardCode, "award", "", "also check /award, by giving the test account one of the goods with this `code`")
	flags.Int64Var(&o.Campaign, "campaign", 1, "the campaignId to send with --award")
	flags.StringVar(&o.BlockedPlayer, "blocked-player", "", "seamless: the merchant_uid of a second test account, which you block when the run asks")
	blockCommand := flags.String("block-command", "", "seamless: a shell command that blocks that account, so that the run need not ask")
	secretFile := flags.String("secret-file", "", "a file that holds the wallet secret")
	name := flags.String("merchant", "", "take the URL and the secret from the database, by `name` or id")
	cobra.CheckErr(command.MarkFlagRequired("player"))
	command.MarkFlagsOneRequired("wallet-url", "merchant")
	command.MarkFlagsMutuallyExclusive("merchant", "wallet-url")
	command.MarkFlagsMutuallyExclusive("merchant", "secret-file")
	output := newReporter(command)

	command.PreRunE = func(*cobra.Command, []string) error {
		if flags.Changed("wallet-url") && !flags.Changed("merchant") && !flags.Changed("currency") {
			return errors.New("--wallet-url needs --currency")
		}
		return nil
	}
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		s, err := app.ReadSettings()
		if err != nil {
			return err
		}
		o.AllowHTTP, o.Progress = s.AllowHTTPWallets, progress
		if *blockCommand != "" {
			o.Block = func(ctx context.Context) error { return runShell(ctx, *blockCommand, progress) }
		}
		if flags.Changed("merchant") {
			err = app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
				m, err := st.FindMerchant(ctx, *name)
				if err != nil {
					return err
				}
				o.Wallet, o.Kind = m.Wallet, cmp.Or(o.Kind, m.WalletKind)
				if !flags.Changed("top-ups") {
					o.TopUps = m.CashierURL != "" && o.Kind == merchant.TransferWallet
				}
				o.Currency, err = currencyToCheck(ctx, st.Catalog, m, o.Player, o.Currency)
				return err
			})
		} else {
			o.Wallet.Secret, err = readWalletSecret(*secretFile, s.WalletSecret)
		}
		if err != nil {
			return err
		}
		// Neither a closed terminal nor a closed pipe may end the run while it holds the account's money.
		signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
		result, err := walletcheck.Run(ctx, o)
		if err != nil {
			return err
		}
		return errors.Join(report(output, out, result, result.Text()), checkFailure(result))
	})
	return command
}

func runShell(ctx context.Context, line string, output io.Writer) error {
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.Stdout, command.Stderr = output, output // Standard output is the report's.
	command.WaitDelay = time.Second                 // A child that outlives the shell must not hold up the run.
	return command.Run()
}

func currencyToCheck(ctx context.Context, c *catalog.Catalog, m catalog.Merchant, player, named string) (string, error) {
	known, err := c.PlayerNamed(ctx, m.ID, player)
	if err != nil && !errors.Is(err, catalog.ErrNotFound) {
		return "", err
	}
	return m.ChooseCurrency(cmp.Or(named, known.Currency))
}

func readWalletSecret(path, fromEnvironment string) (merchant.Secret, error) {
	text := fromEnvironment
	if path != "" {
		content, err := readSecretFile(path)
		if failure, ok := errors.AsType[*os.PathError](err); ok {
			err = failure.Err // Without the path, in case the secret itself was given for it.
		}
		if err != nil {
			return "", fmt.Errorf("--secret-file: %w", err)
		}
		text = strings.TrimPrefix(string(content), "\uFEFF")
	}
	if text = strings.TrimSpace(text); text == "" {
		return "", errors.New("there is no wallet secret: put it in SLOTD_WALLET_SECRET, or in the file that --secret-file names")
	}
	return merchant.Secret(text), nil
}

func readSecretFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return wire.ReadBody(file, maxSecretFileBytes)
}

func checkFailure(result walletcheck.Report) error {
	switch {
	case result.OK:
		return nil
	case !result.Restored():
		return errors.New("the test account's balance may not be as it was")
	case result.Interrupted:
		return errors.New("the check was interrupted")
	}
	return errors.New("the wallet did not pass")
}
