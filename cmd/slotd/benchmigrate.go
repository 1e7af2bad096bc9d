package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/dev/bench/migration"
)

func benchMigrateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "migrate",
		Short: "Time each migration since version 1 on a large database, and find how long it holds up a write",
		Long:  "It uses none of your servers or settings. Its MySQL lies in the temporary folder, and is deleted afterwards.",
		Args:  cobra.NoArgs,
	}
	rounds := command.Flags().Int("rounds", 2_000_000, "how many rounds the database holds")
	output := newReporter(command)
	command.PreRunE = func(*cobra.Command, []string) error { return checkWithin("--rounds", *rounds, 1, 1_000_000_000) }
	command.RunE = action(func(ctx context.Context, out, progress io.Writer, _ []string) error {
		dir, err := os.MkdirTemp("", "slotd-bench")
		if err != nil {
			return err
		}
		result, err := migration.Run(ctx, dir, *rounds, progress)
		if err == nil {
			err = report(output, out, result, result.Text())
		}
		return errors.Join(err, os.RemoveAll(dir))
	})
	return command
}
