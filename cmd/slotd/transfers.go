package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

func holdCommand() *cobra.Command {
	return setHoldCommand(true, "hold", "Send no transfer and admit no player, for any merchant", "held")
}

func releaseCommand() *cobra.Command {
	return setHoldCommand(false, "release", "End that hold, but not the one of a restore", "running")
}

func setHoldCommand(held bool, name, short, state string) *cobra.Command {
	command := &cobra.Command{Use: name + " --by NAME --reason TEXT", Short: short, Args: cobra.NoArgs}
	author := askAuthor(command)
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			changed, err := walletcall.SetHold(ctx, st.DB, held, *author)
			if err != nil {
				return err
			}
			when := "already"
			if changed {
				when = "now"
			}
			fmt.Fprintf(out, "Transfers are %s %s.\n", when, state)
			restoring, err := cashier.Restoring(ctx, st.DB)
			if restoring {
				fmt.Fprintln(out, `A restore has a hold of its own on some merchants: see "slotd restore status".`)
			}
			return err
		})
	})
	return command
}
