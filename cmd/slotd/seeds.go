package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/slotd/slotd/internal/app"
)

func seedsRetireCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "retire --by NAME --reason TEXT",
		Short: "Stop every unrevealed seed from drawing rounds, as after a leak of SLOTD_SECRETS_KEY",
		Args:  cobra.NoArgs,
	}
	author := askAuthor(command)
	command.RunE = action(func(ctx context.Context, out, _ io.Writer, _ []string) error {
		return app.WithStore(ctx, func(_ app.Settings, st app.Store) error {
			count, err := st.Seeds().Retire(ctx, *author)
			if err == nil {
				fmt.Fprintf(out, "Seeds retired: %d. Their players get new ones with their next spins.\n", count)
			}
			return err
		})
	})
	return command
}
