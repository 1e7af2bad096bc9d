package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/demo"
)

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "serve [lobby] [game] [admin] [worker]",
		Short:     "Run the given roles, or all of them, against servers that exist",
		ValidArgs: app.AllRoles,
		Args:      cobra.OnlyValidArgs,
		RunE: action(func(ctx context.Context, _, logs io.Writer, roles []string) error {
			return app.Run(ctx, roles, logs)
		}),
	}
}

func migrateCommand() *cobra.Command {
	var account string
	command := &cobra.Command{
		Use:   "migrate",
		Short: "Apply the schema, and load the shipped games that are missing",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, _, progress io.Writer, _ []string) error {
			s, err := app.ReadSettings()
			if err != nil {
				return err
			}
			if err := app.Migrate(ctx, s, progress); err != nil {
				return err
			}
			fmt.Fprintln(progress, "The database is up to date.")
			if account == "" {
				return nil
			}
			return app.Grant(ctx, s, account, progress)
		}),
	}
	command.Flags().StringVar(&account, "grant-to", "", "a MySQL account, NAME or NAME@HOST, to give the rights that all other commands need")
	return command
}

func demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Run everything on this machine, with a sandbox merchant",
		Long: `Installs MySQL, Redis, Temporal and Centrifugo if need be, and runs them and slotd on loopback until interrupted.
A server that dies is reported and started again. Once ready, the demo writes its settings to the file env in its folder.`,
		Args: cobra.NoArgs,
	}
	dir := command.Flags().String("dir", "", "the folder that keeps its data (default: demo, in slotd's cache folder)")
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		return demo.Run(ctx, *dir, out, progress)
	})
	return command
}

func sandboxCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sandbox",
		Short: "Run the sandbox merchant, with play money, beside `slotd serve`",
		Long:  "It registers itself as a merchant. Anyone who reaches it can make money, so keep it away from production.",
		Args:  cobra.NoArgs,
		RunE: action(func(ctx context.Context, _, logs io.Writer, _ []string) error {
			return demo.RunSandbox(ctx, logs)
		}),
	}
}
